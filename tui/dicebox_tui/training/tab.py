"""The training tab. It shows one page at a time."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING

from textual.app import ComposeResult

from dicebox.core.errors import Message
from dicebox.core.language import _
from dicebox_tui.screens.saved.own_games import OwnGames
from dicebox_tui.tabs.tab import Tab
from dicebox_tui.ui.canvas import Canvas
from dicebox_tui.ui.keys import Command

if TYPE_CHECKING:
    from dicebox_tui.training.daily_card import Ranking
    from dicebox_tui.training.menu import TrainingMenu


class TrainingTab(Tab):
    key = "training"

    def __init__(self, own_games: OwnGames, day: date | None = None) -> None:
        super().__init__()
        self.own_games, self.first_day = own_games, day
        # A server sets these three.
        self.on_daily: Callable[[date, str, int], object] = lambda day, name, total: None
        self.ranking: Callable[[], Ranking] = tuple
        self.allows_guests = True
        self._opened: Tab | None = None

    @cached_property
    def menu(self) -> "TrainingMenu":
        from dicebox_tui.training.menu import TrainingMenu

        return TrainingMenu(self)

    @property
    def page(self) -> Tab:
        return self.menu if self._opened is None else self._opened

    def compose(self) -> ComposeResult:
        yield self.menu

    def turn_to(self, page: Tab | None) -> None:
        """Show a page in the menu's place, or with `None`, the menu again."""
        self.page.rest()
        if self._opened is not None:
            self._opened.display = False
            self._opened.remove()
        self._opened, self.menu.display = page, page is None
        if page is not None:
            self.base_app.before_next_key(self.mount(page))
        self.wake()
        self.base_app.redraw()

    def wake(self) -> None:
        self.page.wake()

    def commands(self) -> Sequence[Command]:
        back = Command("escape", _("Menu"), lambda: self.turn_to(None))
        return [*self.page.commands(), *([] if self._opened is None else [back])]

    def why_idle(self) -> Message | None:
        return self.page.why_idle()

    def topic(self) -> str | None:
        return self.page.topic()

    def paint_status(self, canvas: Canvas) -> None:
        self.page.paint_status(canvas)

    def settle(self) -> None:
        self.page.settle()

    def rest(self) -> None:
        self.page.rest()
