"""What one person is told of a table: no key of another player, and no seed before the end."""

from attrs import evolve, frozen

from dicebox import Game

HIDDEN_SEED = "secret"


def without_seed(game: Game) -> Game:
    return evolve(game, setup=evolve(game.setup, seed=HIDDEN_SEED))


@frozen
class AllowedAids:
    hints: bool = False
    undo: bool = False
    typed_dice: bool = False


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
class TableView:
    code: str
    opening: Game  # the game before its first move, with today's bots and tags
    seats: tuple[SeatView, ...]
    aids: AllowedAids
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
