"""What one person is told of a table: no key of another player, and no seed before the end."""

from attrs import field, frozen

from dicebox.core.errors import Message
from dicebox.core.game import Game
from dicebox.profile.standings import Standings

HIDDEN_SEED = "secret"
KEPT_CHAT_LINES = 50
MASTER = -1  # the place of a creator who has no seat, such as a game master
LET_IN, NO, NEVER = "in", "no", "never"  # answers to someone who asks
BROWSER, KEY, GUEST = "browser", "key", "guest"  # the sorts of device
ONLY_BY_LINK = Message("this server lets a browser in only by a table's link")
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
    waits: bool = False  # with no seat: for one in the next game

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
    league: str | None = None
    opening: Game | None = field(default=None, eq=False)  # with no seed


@frozen
class Askable:
    """A seat that someone else can ask for."""

    place: int
    name: str
    is_a_bots: bool


@frozen
class Doorway:
    """What a code or a link shows from outside. If it only lets one ask, that is no `table`."""

    table: ListedTable | None
    askable: tuple[Askable, ...] = ()
    asked: bool = False
    is_let_in: bool = False


@frozen
class AskView:
    handle: str
    name: str
    seat: int | None
    is_inside: bool


@frozen
class OfferView:
    """The next game, by the names of those who have answered and of those who have not."""

    by: str
    kind: str  # if it is not the same again
    accepted: tuple[str, ...]  # none, once it has lapsed
    declined: tuple[str, ...]
    awaited: tuple[str, ...]
    aids: AllowedAids
    turn_limit: int
    opening: Game | None = None  # with `kind`, and with no seed


@frozen
class DeviceLink:
    code: str
    url: str  # if the server has a page


@frozen
class DeviceView:
    handle: str
    sort: str
    label: str
    since: int  # in seconds since 1970; 0 if that is not known
    is_this_one: bool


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
    thinking: bool = False  # whether the bot to move is taking long, as for a first solve
    watcher_handles: tuple[str, ...] = ()
    turn_limit: int = 0  # in seconds, if there is one
    deadline: float | None = None  # when a bot takes the turn, in seconds since 1970
    overdue: bool = False  # it has done so
    link: str = ""  # for a browser, if the server has a page
    number: int = 0  # of the games that came before this one
    offer: OfferView | None = None
    standings: Standings | None = None
    bench: tuple[SeatView, ...] = ()  # the others who belong here, and have no seat in this game
    askable: tuple[Askable, ...] = ()
    asks: tuple[AskView, ...] = ()  # for this person to answer
    decides: bool = False  # as the creator does, or anyone seated while she is away
    benched: SeatView | None = None  # this person, if they belong here and have no seat
    lent: bool = False  # whether they can take a seat back from another person
    asked: bool = False
    mine: int | None = None
    bot_played: bool = False
    can_undo: bool = False
    master: SeatView | None = None  # the creator, if she has no seat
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
        """The seats, after the creator's if she has none."""
        return (self.master, *self.seats) if self.master else self.seats

    @property
    def plays(self) -> bool:
        return self.mine not in (None, MASTER)

    @property
    def belongs(self) -> bool:
        return self.plays or self.benched is not None

    @property
    def is_between_games(self) -> bool:
        """A scene's next needs no offer."""
        return self.over and not self.opening.anytime_verbs

    @property
    def live_offer(self) -> OfferView | None:
        """The offer, unless it has lapsed."""
        return self.offer if self.offer and self.offer.accepted else None

    @property
    def is_invited(self) -> bool:
        """Whether the next game waits for this person's answer."""
        return bool(self.plays and self.me and self.offer and self.me.name in self.offer.awaited)

    @property
    def calls_me(self) -> bool:
        return self.my_turn or self.is_invited or bool(self.asks)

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
