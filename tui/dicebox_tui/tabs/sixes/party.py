"""The game master's list of the party."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.cells import cell_len, set_cell_size

from dicebox import Sixes
from dicebox.core.language import _
from dicebox.games.sixes import text
from dicebox.games.sixes.forms import directions, pool_form
from dicebox.pages.forms import Form
from dicebox_tui.ui.canvas import Span
from dicebox_tui.ui.keys import Command
from dicebox_tui.ui.list_screen import ListScreen
from dicebox_tui.ui.themes import seat_ink

PlayMove = Callable[[str], object]


class PartyList(ListScreen):
    """The heroes, then a line to add one. Every choice is one move, and closes the list."""

    def __init__(self, game: Sixes, play: PlayMove) -> None:
        self.game, self.play = game, play
        count = len(game.players) + (len(game.players) < game.seats[-1])
        super().__init__(
            _("Party"), count, self._line, start=game.seat or 0, closers="c", commands=self._choices
        )

    def _line(self, seat: int) -> list[Span]:
        game = self.game
        if seat == len(game.players):
            return [(_("A new hero joins…"), "accent")]
        name, acted = game.players[seat], seat not in game.position.waiting
        state = text.hero_state(game, name)
        if name in game.present and (acted or seat == game.seat):
            state.insert(0, _("to play") if seat == game.seat else _("has played this round"))
        ink = f"bold {seat_ink(seat)}" if name in game.present else "muted"
        column = set_cell_size(name, max(map(cell_len, game.players)))
        return [
            (column, ink),
            (f" {text.pool_of(game, name).brief:>5}  {', '.join(state)}", "muted"),
        ]

    def _choices(self, seat: int) -> Sequence[Command]:
        if seat == len(self.game.players):
            return [
                Command("enter", _("Add a hero"), lambda: self._ask(directions(self.game)["hero"]))
            ]
        name = self.game.players[seat]
        pool = Command("p", _("Pool"), lambda: self._ask(pool_form(self.game, name)))
        if name not in self.game.present:
            join = f"join {name} {self.game.pools[name]}"
            return [Command("enter s", _("Come back"), partial(self._make, join)), pool]
        return [
            Command("enter", _("Call on"), partial(self._make, f"call {name}")),
            pool,
            Command("s", _("Sit out"), partial(self._make, f"leave {name}")),
        ]

    def _make(self, move: str) -> None:
        self.play(move)
        self.close()

    def _ask(self, form: Form) -> None:
        self.close()
        self.base_app.present(form._replace(work=lambda given: self.play(form.work(given))))
