"""A pseudo-terminal between an SSH channel and the app's process."""

import asyncio
import os
import termios
import tty
from collections.abc import Callable
from contextlib import suppress

import asyncssh

from dicebox.tables.limits import KB, Limits, TokenBucket

BYTES_PER_KEY = 50  # generous: the mouse sends a dozen for each cell that it crosses
BURST_SECONDS = 4
RESIZE_SECONDS = 0.05
# Undoes what Textual set up, for an app that died before it could.
RESET = (
    b"\x1b[<u\x1b[?1000l\x1b[?1003l\x1b[?1015l\x1b[?1006l\x1b[?1016l\x1b[?1004l\x1b[?2004l"
    b"\x1b[?2048l\x1b[?2026l\x1b[?7h\x1b[0m\x1b[?1049l\x1b[?25h"
)


class PseudoTerminal:
    """It always drains the app's output, so that a stalled client cannot stall its own saving."""

    def __init__(self, channel: asyncssh.SSHServerChannel[bytes], limits: Limits) -> None:
        self._channel, self._limits = channel, limits
        self._loop = asyncio.get_running_loop()
        self._resizing: asyncio.TimerHandle | None = None
        self._ours, self.theirs = os.openpty()
        self.clogged = asyncio.Event()  # the client has left too much unread
        self.on_too_large: Callable[[], object] = lambda: None
        os.set_blocking(self._ours, False)
        # Keys typed before the app is up must be neither echoed nor turned into signals.
        modes = termios.tcgetattr(self.theirs)
        modes[tty.LFLAG] &= ~(termios.ECHO | termios.ICANON | termios.IEXTEN | termios.ISIG)
        modes[tty.IFLAG] &= ~(termios.IXON | termios.ICRNL)
        termios.tcsetattr(self.theirs, termios.TCSANOW, modes)
        self.resize()
        self._loop.add_reader(self._ours, self._forward_output)

    def resize(self) -> None:
        self._resizing = None
        asked = self._channel.get_terminal_size()[:2]
        columns, rows = self._limits.window(*asked)
        termios.tcsetwinsize(self._ours, (rows, columns))
        if asked[0] > columns or asked[1] > rows:
            self.on_too_large()

    async def forward_input(self, keys: asyncssh.SSHReader[bytes]) -> bool:
        """Pass keys on at a bounded rate. True if they stopped for too long, False at their end."""
        rate = self._limits.keys_per_second * BYTES_PER_KEY
        allowance = TokenBucket(rate, rate * BURST_SECONDS)
        deadline = self._loop.time() + self._limits.idle_seconds
        while True:
            try:
                async with asyncio.timeout_at(deadline):
                    data = await keys.read(1024)
                    if not data:
                        await self._channel.wait_closed()
                        return False
            except asyncssh.TerminalSizeChanged:
                self._resizing = self._resizing or self._loop.call_later(
                    RESIZE_SECONDS, self.resize
                )
            except (asyncssh.BreakReceived, asyncssh.SignalReceived):
                pass
            except TimeoutError:
                return True
            except (asyncssh.Error, OSError):
                return False
            else:
                deadline = self._loop.time() + self._limits.idle_seconds
                with suppress(OSError):  # an app that is this far behind loses the keys
                    os.write(self._ours, data)
                await asyncio.sleep(allowance.borrow(len(data)))

    def _forward_output(self) -> bool:
        try:
            data = os.read(self._ours, 1 << 16)
        except OSError:
            return False
        if self._channel.get_write_buffer_size() > self._limits.backlog_kb * KB:
            self.clogged.set()
        elif not self._channel.is_closing():
            self._channel.write(data)
        return bool(data)

    def close(self) -> None:
        """Send what the app wrote last, and hang up."""
        self._loop.remove_reader(self._ours)
        if self._resizing:
            self._resizing.cancel()
        while self._forward_output():
            pass
        os.close(self.theirs)
        os.close(self._ours)
