"""What one person is told of a table: no key of another player, and no seed before the end."""

from attrs import frozen

from dicebox.core.errors import Message
from dicebox.core.game import Game

HIDDEN_SEED = "secret"
KEPT_CHAT_LINES = 50
MASTER = -1  # the place of a game master who is no hero
UNDONE, CORRECTED, DROPPED = "undone", "corrected", "dropped"  # the last, if later turns were lost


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
    handle: str = ""  # of its owner; see `ChatLine.speaker`
    invited: bool = False
    kept: bool = False  # for the one who is invited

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
    turn_limit: int = 0
    invited_by: str = ""  # if so it is an invitation, and the table may be unlisted


@frozen
class RematchOffer:
    code: str
    host: str
    open: bool  # whether it has a seat for this person


@frozen
class ChatLine:
    speaker: str  # a handle: the same for one person whatever their name, until the server stops
    name: str
    seat: int | None  # `None` for a watcher; or `MASTER`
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
    watcher_handles: tuple[str, ...] = ()
    turn_limit: int = 0  # in seconds, if there is one
    deadline: float | None = None  # when a bot takes the turn, in seconds since 1970
    overdue: bool = False  # it has done so
    link: str = ""  # for a browser, if the server has a page
    rematch: RematchOffer | None = None
    mine: int | None = None
    ticket: str = ""
    bot_played: bool = False
    can_undo: bool = False
    master: SeatView | None = None  # a game master who is no hero
    fixed_pools: bool = False
    earlier: tuple[str, ...] = ()  # the share codes of the evening's other scenes
    ruling: str = ""  # if that was the last change to the game

    @property
    def over(self) -> bool:
        return self.turn is None

    @property
    def me(self) -> SeatView | None:
        if self.mine == MASTER:
            return self.master
        return None if self.mine is None else self.seats[self.mine]

    @property
    def people(self) -> tuple[SeatView, ...]:
        """The seats, after the game master's."""
        return (self.master, *self.seats) if self.master else self.seats

    @property
    def my_turn(self) -> bool:
        mine = self.me is not None and self.turn == self.mine and not self.me.bot
        return self.started and mine and not self.overdue

    @property
    def i_created(self) -> bool:
        return self.me is not None and self.me.creator

    @property
    def i_direct(self) -> bool:
        return self.i_created and bool(self.opening.anytime_verbs)
