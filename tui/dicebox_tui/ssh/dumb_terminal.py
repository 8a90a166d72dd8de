"""The line mode on a connection's terminal, with the server's messages between the lines."""

import os
import re
import signal
import termios
import tty
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from selectors import EVENT_READ, DefaultSelector
from typing import TextIO

from dicebox.core.errors import DiceboxError
from dicebox.core.language import explained
from dicebox.lines.tables import ServedPlay
from dicebox.profile import Profile
from dicebox.server.processes.jobs import Visitor
from dicebox.server.processes.link import Link

HUNG_UP = 129  # the status for which the server says why the visit ends
IUTF8 = 0x4000  # Backspace erases a whole character; `termios` names it from Python 3.13
LONGEST_READ = 1 << 16


class _HungUp(BaseException):
    pass


def in_lines(visitor: Visitor, profile: Profile, link: Link, terminal: TextIO) -> int:
    def end(number: int, _frame: object) -> None:
        _on_signals(signal.SIG_IGN)  # a second one must not cut the saving short
        raise KeyboardInterrupt if number == signal.SIGINT else _HungUp

    say, status = partial(print, file=terminal, flush=True), 0
    play = ServedPlay(profile, say, visitor.name, link.send, visitor.limits, visitor.guest_code)
    try:
        _on_signals(end)
        _edit_lines(terminal)
        with suppress(KeyboardInterrupt):
            play.run(_typed(play, link, terminal), in_person=True)
    except (_HungUp, OSError):
        status = HUNG_UP
    except DiceboxError as error:
        say(explained(error))
    _on_signals(signal.SIG_IGN)
    with suppress(OSError):
        play.say(*play.parting())
    return status


def _on_signals(handler: Callable[[int, object], None] | signal.Handlers) -> None:
    for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
        signal.signal(number, handler)


def _edit_lines(terminal: TextIO) -> None:
    """The server leaves it raw, for the app. Here it must echo, erase, and end a line on Enter."""
    modes = termios.tcgetattr(terminal)
    modes[tty.LFLAG] |= termios.ECHO | termios.ICANON | termios.ISIG
    modes[tty.IFLAG] |= termios.ICRNL | IUTF8
    for key in (termios.VQUIT, termios.VSUSP):  # nobody could wake the process
        modes[tty.CC][key] = os.fpathconf(terminal.fileno(), "PC_VDISABLE")
    termios.tcsetattr(terminal, termios.TCSANOW, modes)


def _typed(play: ServedPlay, link: Link, terminal: TextIO) -> Iterator[str]:
    """A line that was typed ahead waits for the referee's answer to the one before."""
    lines, unfinished = deque[bytes](), b""
    with DefaultSelector() as selector:
        selector.register(link.socket, EVENT_READ)
        selector.register(terminal, EVENT_READ)
        while not play.is_another:
            waits = not (lines and play.is_settled)
            ready = [key.fileobj for key, _events in selector.select(None if waits else 0)]
            if link.socket in ready or not play.is_settled:
                if (message := link.receive()) is None:
                    raise _HungUp
                play.hear(message)
            elif lines:
                yield lines.popleft().decode(errors="replace")
            elif data := os.read(terminal.fileno(), LONGEST_READ):
                *whole, unfinished = re.split(rb"\r\n?|\n", unfinished[-LONGEST_READ:] + data)
                lines += whole
            else:
                return
