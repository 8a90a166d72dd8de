"""What one person is told of a table: no key of another player, and no seed before the end."""

from attrs import frozen

from dicebox import Game
from dicebox.core.errors import Message

HIDDEN_SEED = "secret"
KEPT_CHAT_LINES = 50


def without_seed(game: Game) -> Game:
    return game.reseed(HIDDEN_SEED)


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
class ListedTable:
    """A table as the lobby shows it to everyone."""

    code: str
    kind: str
    names: tuple[str, ...]
    open_seats: int
    aids: AllowedAids


@frozen
class RematchOffer:
    code: str
    host: str
    open: bool  # whether it still waits for players


@frozen
class ChatLine:
    speaker: str  # the same for all of one person's lines, whatever their name
    name: str
    seat: int | None  # `None` for a watcher
    text: str


@frozen
class TableView:
    code: str
    opening: Game  # the game before its first move, with today's bots and tags
    seats: tuple[SeatView, ...]
    aids: AllowedAids
    listed: bool
    started: bool
    turn: int | None
    winners: tuple[str, ...]
    version: int
    watchers: tuple[str, ...]
    stalled: Message | None  # why a bot's move could not be stored
    rematch: RematchOffer | None = None
    mine: int | None = None
    ticket: str = ""
    bot_played: bool = False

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
