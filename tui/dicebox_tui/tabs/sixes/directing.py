"""The game master's dialogs: the party, a hero, a pool, a throw and a foe."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from rich.cells import cell_len, set_cell_size
from textual.widget import Widget

from dicebox import Sixes
from dicebox.core.language import _
from dicebox.core.move import read_number
from dicebox.core.names import MAX_NAME_LENGTH, clean_name
from dicebox.games.sixes import text
from dicebox.games.sixes.rules.notation import MAX_NOTE_LENGTH, foe_move
from dicebox.games.sixes.rules.pool import DEFAULT_POOL, MAX_POOL_LENGTH, Pool, read_pool
from dicebox_tui.ui.canvas import Span
from dicebox_tui.ui.dialogs import Form
from dicebox_tui.ui.fields import Row, note
from dicebox_tui.ui.keys import Command
from dicebox_tui.ui.list_screen import ListScreen
from dicebox_tui.ui.text_field import TextField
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
            return [Command("enter", _("Add a hero"), partial(self.close_then, self._ask_hero))]
        name = self.game.players[seat]
        pool = Command("p", _("Pool"), partial(self.close_then, partial(self._ask_pool, name)))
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

    def _ask_hero(self) -> None:
        self.base_app.open(HeroForm(self.play))

    def _ask_pool(self, name: str) -> None:
        self.base_app.open(PoolForm(self.game, name, self.play))


def pool_field(pool: Pool) -> TextField:
    return TextField(str(pool), "4d6 + 2d8", MAX_POOL_LENGTH)


def sorts_note() -> Widget:
    return note(_("d6* is a critical die, d8 a twist die and d10 a wound die."))


class PoolForm(Form):
    def __init__(self, game: Sixes, hero: str, play: PlayMove) -> None:
        super().__init__(hero, _("Confirm"))
        self.hero, self.play, self.pool = hero, play, pool_field(text.pool_of(game, hero))

    def rows(self) -> Iterable[Widget]:
        yield Row(_("Pool"), self.pool)
        yield sorts_note()

    def submit(self) -> None:
        self.play(f"pool {self.hero} {read_pool(self.pool.value)}")
        self.close()


class ThrowForm(Form):
    """What one throw is for, and its dice."""

    def __init__(
        self, hero: str, pool: Pool, accept: Callable[[Pool, str], object], *, asks_pool: bool
    ) -> None:
        super().__init__(hero, _("Roll"))
        self.accept, self.pool, self.asks_pool = accept, pool_field(pool), asks_pool
        self.purpose = TextField("", _("what is the throw for?"), MAX_NOTE_LENGTH)

    def rows(self) -> Iterable[Widget]:
        yield Row(_("Note"), self.purpose)
        if self.asks_pool:
            yield Row(_("Pool"), self.pool)
            yield sorts_note()

    def submit(self) -> None:
        self.accept(read_pool(self.pool.value), self.purpose.value)
        self.close()


class HeroForm(Form):
    def __init__(self, play: PlayMove) -> None:
        super().__init__(_("Add a hero"), _("Confirm"))
        self.play = play
        self.hero = TextField("", _("add a name…"), MAX_NAME_LENGTH)
        self.pool = pool_field(Pool(DEFAULT_POOL))

    def rows(self) -> Iterable[Widget]:
        yield Row(_("Name"), self.hero)
        yield Row(_("Pool"), self.pool)
        yield sorts_note()

    def submit(self) -> None:
        self.play(f"join {clean_name(self.hero.value)} {read_pool(self.pool.value)}")
        self.close()


class FoeForm(Form):
    def __init__(self, game: Sixes, aimed_at: str | None, play: PlayMove) -> None:
        super().__init__(_("Add or change a foe"), _("Confirm"))
        self.foes, self.play = game.position.foes, play
        self.foe = TextField(aimed_at or "", _("add a foe…"), MAX_NAME_LENGTH)
        self.hits = TextField(str(game.foes.get(aimed_at or "", 1)), longest=3)

    def rows(self) -> Iterable[Widget]:
        yield Row(_("Name"), self.foe)
        yield Row(_("Hits"), self.hits)
        yield note(_("A new name adds a foe, and “Guard x4” adds four."))
        yield note(_("0 hits takes a foe down."))

    def submit(self) -> None:
        name, hits = clean_name(self.foe.value), read_number(self.hits.value.strip())
        self.play(foe_move(self.foes, name, hits))
        self.close()
