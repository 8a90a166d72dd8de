"""A drill in one event: its strategy page, and then a few puzzles of it."""

from collections.abc import Callable, Sequence
from functools import partial

from dicebox.core.language import _
from dicebox.games.decathlon.strategy import Strategy, strategy
from dicebox.training.supply import DRILL, NO_DILEMMA, drill
from dicebox_tui.screens.reviewing.page_lines import page_lines
from dicebox_tui.screens.reviewing.puzzles import noting, open_puzzles
from dicebox_tui.ui.base_app import BaseApp
from dicebox_tui.ui.canvas import Canvas
from dicebox_tui.ui.keys import Command
from dicebox_tui.ui.list_screen import ListScreen

KEY = "i"


def drill_command(app: BaseApp, event: str | None, name: str) -> Command:
    """Without an `event`, there is nothing to improve."""

    def show(page: Strategy) -> None:
        app.open(StrategyScreen(page, name, app.size.width))

    def start() -> None:
        app.background.start("drill", partial(strategy, str(event)), show, app.refuse, awaited=True)

    return Command(KEY, _("Improve"), start, enabled=event is not None)


def paint_offer(frame: Canvas, label: str, press: Callable[[str], object]) -> None:
    """The drill's key, in a frame's lower border."""
    y = frame.height - 1
    x = frame.right(y, (f" {KEY}", "bold accent"), (f" {label} ", "text"), end=frame.width - 2)
    frame.target(x, y, frame.width - x, 1, partial(press, KEY))


class StrategyScreen(ListScreen):
    def __init__(self, plan: Strategy, name: str, width: int) -> None:
        page = plan.page(brief=True)
        lines = page_lines(page, width, "text", "muted")
        super().__init__(page.title, len(lines), lambda at: [lines[at]], closers=KEY)
        self.event, self.player = plan.event, name

    def commands(self) -> Sequence[Command]:
        if self.event == NO_DILEMMA:
            return super().commands()
        label = _("Try {count} puzzles", count=DRILL)
        return [Command("enter", label, partial(self.close_then, self._try)), *super().commands()]

    def _try(self) -> None:
        app = self.base_app
        open_puzzles(app, drill(self.event, self.player), "", noting(app, self.player), DRILL)
