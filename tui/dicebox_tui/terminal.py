"""Running the app on a real terminal, and leaving that terminal as it was found."""

import asyncio
import codecs
import locale
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Timer

from dicebox_tui.app import DiceboxApp

GRACE_SECONDS = 3


def _as_latin_1(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("latin-1"), error.end


@contextmanager
def _any_bytes_as_input() -> Iterator[None]:
    """Textual reads keys as strict UTF-8, and one Latin-1 byte would crash it."""
    if sys.platform == "win32":
        yield
        return
    from textual.drivers import linux_driver

    codecs.register_error("dicebox-latin-1", _as_latin_1)
    encoding = locale.getencoding() if "8859" in locale.getencoding() else "utf-8"
    names = vars(linux_driver)
    strict = names["getincrementaldecoder"]
    names["getincrementaldecoder"] = lambda _name: lambda: strict(encoding)("dicebox-latin-1")
    try:
        yield
    finally:
        names["getincrementaldecoder"] = strict


@contextmanager
def _ending_on_signals(app: DiceboxApp) -> Iterator[None]:
    loop = asyncio.get_running_loop()

    def give_up(number: int) -> None:
        app.release()
        os._exit(128 + number)

    def end(number: int, _frame: object) -> None:
        loop.call_soon_threadsafe(lambda: app.exit(return_code=128 + number))
        # Writing to a terminal that has hung up can block for ever.
        deadline = Timer(GRACE_SECONDS, give_up, [number])
        deadline.daemon = True
        deadline.start()

    names = ("SIGTERM", "SIGHUP", "SIGINT")
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    before = {number: signal.signal(number, end) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def run_on_terminal(app: DiceboxApp) -> None:
    """If the app crashes, its error is raised once the terminal is restored."""

    async def run() -> None:
        with _any_bytes_as_input(), _ending_on_signals(app):
            await app.run_async()

    try:
        asyncio.run(run())
    finally:
        app.release()
    if app.crash is not None:
        raise app.crash
