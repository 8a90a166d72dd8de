"""Handing seats to bots in mid-game, and taking them back."""

from collections.abc import Iterable
from functools import partial

from textual.widget import Widget

from dicebox.core.language import _
from dicebox.play.match import Match
from dicebox_tui.tabs.setup import bot_choice
from dicebox_tui.ui.canvas import Canvas, Span
from dicebox_tui.ui.dialogs import Form
from dicebox_tui.ui.fields import Row
from dicebox_tui.ui.panel import Panel
from dicebox_tui.ui.themes import seat_ink


def _paint_name(name: Span, canvas: Canvas) -> None:
    canvas.write(0, 0, name)


class SeatsForm(Form):
    def __init__(self, match: Match) -> None:
        super().__init__(_("Who plays each seat"), _("Confirm"))
        self._match, game = match, match.game
        self._seats = {name: bot_choice(game.kind, game.bots.get(name)) for name in game.players}

    def rows(self) -> Iterable[Widget]:
        for seat, (name, choice) in enumerate(self._seats.items()):
            label = Panel(partial(_paint_name, (name, f"bold {seat_ink(seat)}")))
            yield Row("" if seat else _("Players"), label, choice)

    def submit(self) -> None:
        self._match.seat_bots({name: c.value for name, c in self._seats.items() if c.value})
        self.close()
