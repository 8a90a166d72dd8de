"""What the main screen asks of any tab."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.widget import Widget

from dicebox.core.errors import Message
from dicebox_tui.ui.base_app import BaseApp
from dicebox_tui.ui.canvas import Canvas
from dicebox_tui.ui.keys import Command
from dicebox_tui.ui.panel import app_of


class Tab(Widget):
    DEFAULT_CSS = "Tab { width: 1fr; height: 1fr; layout: horizontal; }"

    key: str

    @property
    def base_app(self) -> BaseApp:
        return app_of(self)

    def commands(self) -> Sequence[Command]:
        return ()

    def why_idle(self) -> Message | None:
        """What the tab is waiting for, if that explains any key that does nothing."""
        return None

    def paste(self, text: str) -> bool:
        """Use pasted text, and say whether it was used. A `DiceboxError` refuses it."""
        return False

    def topic(self) -> str | None:
        """The section of the rules that fits what is on show."""
        return None

    def paint_status(self, canvas: Canvas) -> None:
        """The line above the footer, when there is no message."""

    def settle(self) -> None:
        """A key has been pressed: end any animation."""

    def wake(self) -> None:
        """The tab has come to the front, or the language or a setting has changed."""

    def rest(self) -> None:
        """The tab is hidden or covered."""


class LateTab(NamedTuple):
    """A tab's place in the top bar. `load` gives the tab itself, and always the same one."""

    key: str
    title: Callable[[], str]
    load: Callable[[], Tab]
