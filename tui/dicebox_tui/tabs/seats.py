"""Handing seats to bots in mid-game, and taking them back."""

from collections.abc import Iterable

from textual.widget import Widget

from dicebox.language import _
from dicebox_tui.tabs.match import Match
from dicebox_tui.tabs.setup import bot_choice
from dicebox_tui.ui.canvas import shorten_names
from dicebox_tui.ui.dialogs import Form
from dicebox_tui.ui.fields import Row

NAME_WIDTH = 32


class SeatsForm(Form):
    DEFAULT_CSS = f"SeatsForm Row #label {{ width: {NAME_WIDTH + 1}; }}"

    def __init__(self, match: Match) -> None:
        super().__init__(_("Who plays each seat"), _("Confirm"))
        self._match, game = match, match.game
        self._seats = {name: bot_choice(game.kind, game.bots.get(name)) for name in game.players}

    def rows(self) -> Iterable[Widget]:
        return map(Row, shorten_names(list(self._seats), NAME_WIDTH), self._seats.values())

    def submit(self) -> None:
        self._match.seat_bots({name: c.value for name, c in self._seats.items() if c.value})
        self.close()
