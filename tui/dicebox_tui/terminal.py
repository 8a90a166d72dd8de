"""Running the app on a real terminal, and leaving that terminal as it was found."""

import asyncio
import codecs
import locale
import os
import re
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from threading import Timer
from typing import TYPE_CHECKING

from dicebox_tui.app import DiceboxApp
from dicebox_tui.internals import decoding_keys_with

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

GRACE_SECONDS = 3
HANG_UP = 1  # SIGHUP, which Windows does not name
# Alt with Backspace and with the arrows, and the Linux console's Shift+Tab.
_CHORDS = ("\x1b\x7f", "\x1bb", "\x1bf", "\x1b\t")
_AFTER_ESC = re.compile(r"(?<=\x1b)(?=[^\[O\x1b])")
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_FOCUS_REPORT = "\x1b[I"  # it does nothing, but ends the sequence before it


def _as_latin_1(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("latin-1"), error.end


codecs.register_error("dicebox-latin-1", _as_latin_1)


class _KeyDecoder(codecs.IncrementalDecoder):
    """Takes any bytes, and tells of the end of the input, at which Textual would spin."""

    def __init__(self, ended: Callable[[], object]) -> None:
        super().__init__()
        encoding = locale.getencoding() if "8859" in locale.getencoding() else "utf-8"
        self._decoder = codecs.getincrementaldecoder(encoding)("dicebox-latin-1")
        self._ended, self._last, self._open_paste = ended, "", ""

    def decode(self, input: "ReadableBuffer", final: bool = False) -> str:
        if not input:
            self._ended()
        last, text = self._last, self._clean_pastes(self._decoder.decode(input, final))
        self._last = text[-1:]
        if text in _CHORDS:
            return text
        # Textual would drop an Esc that another key follows closely, and Enter would then confirm.
        return _AFTER_ESC.sub(_FOCUS_REPORT, last + text)[len(last) :]

    def _clean_pastes(self, text: str) -> str:
        """Textual would take an Esc inside a paste, and what follows it, for keys."""
        text, self._open_paste, cleaned = self._open_paste + text, "", ""
        while _PASTE_START in text:
            before, _, rest = text.partition(_PASTE_START)
            pasted, end, text = rest.partition(_PASTE_END)
            if not end:
                self._open_paste = _PASTE_START + pasted
                return cleaned + before
            cleaned += before + _PASTE_START + pasted.replace("\x1b", "") + end
        return cleaned + text


@contextmanager
def _signals_restored() -> Iterator[None]:
    """Textual sets handlers too, for ctrl+z and for resizing, and leaves them behind."""
    before = {number: signal.getsignal(number) for number in signal.valid_signals()}
    try:
        yield
    finally:
        for number, handler in before.items():
            if handler is not None and signal.getsignal(number) is not handler:
                signal.signal(number, handler)


def _suspend_between_callbacks() -> None:
    """Textual's handlers for ctrl+z and `fg` hang if they interrupt one of its own writes."""
    if sys.platform != "win32":
        for number in (signal.SIGTSTP, signal.SIGCONT):
            if callable(handler := signal.getsignal(number)):
                asyncio.get_running_loop().add_signal_handler(number, handler, number, None)


async def _run(app: DiceboxApp) -> None:
    loop, ending = asyncio.get_running_loop(), False

    def give_up(number: int) -> None:
        app.release()
        os._exit(128 + number)

    def end(number: int, _frame: object = None) -> None:
        nonlocal ending
        if not ending:
            ending = True
            loop.call_soon_threadsafe(lambda: app.exit(return_code=128 + number))
            # Writing to a terminal that has hung up can block for ever.
            deadline = Timer(GRACE_SECONDS, give_up, [number])
            deadline.daemon = True
            deadline.start()

    for name in ("SIGTERM", "SIGHUP", "SIGINT"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), end)
    app.call_later(_suspend_between_callbacks)
    with decoding_keys_with(partial(_KeyDecoder, partial(end, HANG_UP))):
        await app.run_async()


def run_on_terminal(app: DiceboxApp) -> None:
    """If the app crashes, its error is raised once the terminal is restored."""
    try:
        with _signals_restored():
            asyncio.run(_run(app))
    finally:
        app.release()
    if app.crash is not None:
        raise app.crash
