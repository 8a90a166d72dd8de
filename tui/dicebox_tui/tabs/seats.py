"""Handing seats to bots in mid-game, and taking them back."""

from collections.abc import Iterable
from functools import partial

from textual.widget import Widget

from dicebox.core.language import _
from dicebox.play.match import Match
from dicebox.saves.aids import OWN_BOT, own_bot_seats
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
        bots = game.bots | dict.fromkeys(own_bot_seats(game), OWN_BOT)
        self._seats = {name: bot_choice(game.kind, bots.get(name)) for name in game.players}

    def rows(self) -> Iterable[Widget]:
        for seat, (name, choice) in enumerate(self._seats.items()):
            label = Panel(partial(_paint_name, (name, f"bold {seat_ink(seat)}")))
            yield Row("" if seat else _("Players"), label, choice)

    def submit(self) -> None:
        chosen = {name: choice.value for name, choice in self._seats.items() if choice.value}
        own = [name for name, bot in chosen.items() if bot == OWN_BOT]
        self._match.seat_bots({name: bot for name, bot in chosen.items() if name not in own}, own)
        self.close()
