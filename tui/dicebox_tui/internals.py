"""Every use of a private name of Textual or asyncio. Read it again before raising Textual's pin."""

import asyncio
import codecs
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TextIO

from textual.app import App
from textual.strip import Strip


class QuietApp(App[None], inherit_bindings=False):
    """Textual would print a traceback with every local. This keeps the error for the caller."""

    crash: Exception | None = None

    def _fatal_error(self) -> None:
        self.crash = self._exception
        self._close_messages_no_wait()


@contextmanager
def decoding_keys_with(decoder: Callable[[], codecs.IncrementalDecoder]) -> Iterator[None]:
    """Replace the strict UTF-8 decoder that Textual's driver passes each read through."""
    if sys.platform == "win32":
        yield
        return
    from textual.drivers import linux_driver

    names = vars(linux_driver)
    strict, names["getincrementaldecoder"] = names["getincrementaldecoder"], lambda _name: decoder
    try:
        yield
    finally:
        names["getincrementaldecoder"] = strict


def draw_on(terminal: TextIO) -> None:
    """Textual draws on `sys.__stderr__`, whatever `sys.stderr` is."""
    vars(sys)["__stderr__"] = terminal


@contextmanager
def outer_loop_paused() -> Iterator[None]:
    """Let the app run its own event loop inside another's, as in an `await` cell of IPython."""
    # A thread of its own would not do: Textual needs the main one, for signals.
    with ExitStack() as restore:
        if outer := asyncio._get_running_loop():
            if task := asyncio.current_task():
                asyncio._leave_task(outer, task)
                restore.callback(asyncio._enter_task, outer, task)
            asyncio._set_running_loop(None)
            restore.callback(asyncio._set_running_loop, outer)
        yield


def hold_mouse(app: App[None], held: bool) -> None:
    """While the app does not hold the mouse, the terminal selects text with it."""
    name = "_enable_mouse_support" if held else "_disable_mouse_support"
    if app.is_running and (switch := getattr(app._driver, name, None)):  # headless, there is none
        switch()


def screen_rows(app: App[None]) -> list[Strip]:
    """What the terminal shows, for tests and the manual's pictures."""
    return app.screen._compositor.render_strips()


def toasts(app: App[None]) -> list[str]:
    return [notification.message for notification in app._notifications]
