"""What one person is told of a table: no key of another player, and no seed before the end."""

from collections.abc import Container

from attrs import evolve, frozen

from dicebox import Game
from dicebox_tui.server.tables.table import Aids, Table

HIDDEN_SEED = "secret"


def without_seed(game: Game) -> Game:
    return evolve(game, setup=evolve(game.setup, seed=HIDDEN_SEED))


@frozen
class SeatView:
    name: str
    bot: str | None
    owned: bool
    present: bool
    creator: bool
    score: int

    @property
    def open(self) -> bool:
        return not (self.owned or self.bot)


@frozen
class View:
    code: str
    opening: Game  # the game before its first move, with today's bots and tags
    seats: tuple[SeatView, ...]
    aids: Aids
    started: bool
    turn: int | None
    winners: tuple[str, ...]
    version: int
    watchers: int
    mine: int | None
    ticket: str
    bot_played: bool

    @property
    def over(self) -> bool:
        return self.turn is None

    @property
    def me(self) -> SeatView | None:
        return None if self.mine is None else self.seats[self.mine]

    @property
    def my_turn(self) -> bool:
        return self.started and self.me is not None and self.turn == self.mine and not self.me.bot

    @property
    def i_created(self) -> bool:
        return self.me is not None and self.me.creator


def view_of(table: Table, player: str, present: Container[str], watchers: int) -> View:
    game, mine = table.game, table.seat_of(player)
    seats = (
        SeatView(name, bot, bool(s.owner), s.owner in present, s.owner == table.creator, score)
        for s, name, bot, score in zip(
            table.seats, game.players, game.setup.bots, game.standing, strict=True
        )
    )
    return View(
        code=table.code,
        opening=(game if game.over else without_seed(game)).rewind(0),
        seats=tuple(seats),
        aids=table.aids,
        started=table.started,
        turn=game.seat,
        winners=game.winners,
        version=table.version,
        watchers=watchers,
        mine=mine,
        ticket="" if mine is None else table.seats[mine].ticket,
        bot_played=mine is not None and table.seats[mine].bot_played,
    )
