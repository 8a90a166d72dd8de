"""A game's moves, stepped through in both directions on the game's own tab."""

from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult

from dicebox import Game
from dicebox.analysis.results import Review
from dicebox.analysis.results.wording import figure
from dicebox.language import _
from dicebox.narration import narrator
from dicebox_tui.tabs.match import Match
from dicebox_tui.tabs.registry import GAME_TABS
from dicebox_tui.ui.canvas import Canvas
from dicebox_tui.ui.keys import Command, hidden
from dicebox_tui.ui.panel import Panel, status_line
from dicebox_tui.ui.screen import KeyScreen


class Recording(Match):
    runs_bots = False

    def controls(self, name: str) -> bool:
        return False


class Replay(KeyScreen):
    def __init__(self, game: Game, review: Review, start: int) -> None:
        super().__init__()
        self.game, self.review, self.at = game, review, start
        self.slips = {slip.index: slip for slip in review.mistakes}
        self.tab = GAME_TABS[game.kind](Recording(game.rewind(start)))

    def compose(self) -> ComposeResult:
        yield Panel(self._paint_heading, "tabs")
        yield self.tab
        yield status_line(self._paint_status)
        yield Panel(self.paint_keys, "keys")

    def on_mount(self) -> None:
        self._go(self.at)

    def _go(self, moves: int) -> None:
        self.at = max(0, min(len(self.game.history), moves))
        position = self.game.rewind(self.at)
        self.tab.match.publish(position)
        if self.at in self.slips:
            self.tab.coaching.ask_hint(position, self.tab.show_hint)

    def _next_mistake(self, by: int) -> None:
        ahead = [index for index in self.slips if (index - self.at) * by > 0]
        if ahead:
            self._go(min(ahead, key=lambda index: abs(index - self.at)))
        else:
            self.base_app.refuse(_("No more mistakes that way."))

    def commands(self) -> Sequence[Command]:
        return [
            Command("right enter space", _("Step"), partial(self._go, self.at + 1), "←→"),
            hidden("left backspace", partial(self._go, self.at - 1)),
            Command("down", _("Mistake"), partial(self._next_mistake, 1), "↑↓", bool(self.slips)),
            hidden("up", partial(self._next_mistake, -1)),
            Command("home", _("First move"), partial(self._go, 0), _("Home")),
            Command("end", _("Last move"), partial(self._go, len(self.game.history)), _("End")),
            Command("escape q", _("Close"), self.close),
        ]

    def _paint_heading(self, canvas: Canvas) -> None:
        count = len(self.game.history)
        text = _("Replay: after move {number} of {count}", number=self.at, count=count)
        x = canvas.write(1, 0, (f"{text:<34} ", "bold primary"))
        canvas.gauge(x, 0, canvas.width - x - 1, self.at / max(1, count), "primary")

    def _paint_status(self, canvas: Canvas) -> None:
        if not self.paint_notice(canvas) and (slip := self.slips.get(self.at)):
            played = narrator(self.game.kind).label(self.tab.game, slip.move)
            cost = figure(slip.cost, self.review.goal)
            text = _(
                "{name} chose “{move}”, which cost {cost}.",
                name=slip.player,
                move=played,
                cost=cost,
            )
            canvas.write(0, 0, (text, "warn"))
