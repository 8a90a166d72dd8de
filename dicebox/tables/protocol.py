"""What a face and the referee say to each other."""

from datetime import date

from attrs import frozen

from dicebox.core.errors import Message
from dicebox.core.game import Game
from dicebox.core.history import History, Record
from dicebox.play.typed import Replayed
from dicebox.profile.bests import Best
from dicebox.tables.views import AllowedAids, ChatLine, ListedTable, TableView

# From an app to the referee. Each gets a `Reply`, after any `TableUpdate` that it causes.


@frozen
class Introduce:
    """The name that the lobby shows. If they `was` called otherwise, their seats follow."""

    name: str
    was: str = ""


@frozen
class ReportDaily:
    day: date
    name: str
    total: int


@frozen
class Create:
    """A game master gives her name as `master`. She needs no seat among the heroes."""

    like: Game
    aids: AllowedAids
    listed: bool = False
    turn_limit: int = 0  # in seconds; 0 for none
    master: str = ""
    fixed_pools: bool = False  # whether she alone changes a hero's dice


@frozen
class Join:
    """Sit down if a seat is open, and watch otherwise; or ask, where the code is not enough.

    The `code` may have its link's key after it. With `seat`, they ask for that one.
    """

    code: str
    name: str
    watch: bool = False
    seat: int | None = None


@frozen
class Decline:
    """Turn down the next game, or an invitation, which opens that seat to anyone."""

    code: str


@frozen
class OfferLink:
    """The answer is a `DeviceLink`."""


@frozen
class WhoseCode:
    """The answer is the name of the person whom this code would make the asker."""

    code: str


@frozen
class Become:
    code: str


@frozen
class ListDevices:
    """The answer is a tuple of `DeviceView`."""


@frozen
class RemoveDevice:
    handle: str


@frozen
class AtTable:
    code: str


@frozen
class Follow(AtTable):
    """Ask for the table's moves, past and to come."""


@frozen
class PlayMove(AtTable):
    version: int
    move: str
    dice: tuple[int, ...] | None = None


@frozen
class Undo(AtTable):
    version: int


@frozen
class Correct(AtTable):
    """The throw at `index` had these typed faces. It may cost `dropping` later moves."""

    version: int
    index: int
    faces: str
    dropping: int = 0
    replayed: Replayed = ()  # where that leaves a gap


@frozen
class FixPools(AtTable):
    fixed: bool


@frozen
class NextGame(AtTable):
    """Offer the same game again, accept an offer or, with no seat, wait for one in the next game.

    With `terms`, offer that game in its place. A scene's next begins at once.
    """

    number: int  # of the game that it is to follow, from 0
    terms: Create | None = None


@frozen
class StopWaiting(AtTable):
    """Begin the game on offer, without those who have not answered."""


@frozen
class AnswerAsk(AtTable):
    """To the person with this handle, who has asked: `LET_IN`, `NO`, `NEVER` or a seat."""

    handle: str
    grant: int | str


@frozen
class TakeBack(AtTable):
    """A seat that was given to another while its owner was away."""


@frozen
class NameTable(AtTable):
    league: str | None


@frozen
class ReadStandings(AtTable):
    pass


@frozen
class NoteAid(AtTable):
    aid: str


@frozen
class Hurry(AtTable):
    """Let the bots play without a pause until a person is to move."""


@frozen
class Fill(AtTable):
    bot: str


@frozen
class HandOver(AtTable):
    seat: int
    bot: str | None


@frozen
class SetListed(AtTable):
    listed: bool


@frozen
class Say(AtTable):
    text: str


@frozen
class Remove(AtTable):
    """Shut out for good the player or watcher who has this handle."""

    handle: str


@frozen
class Leave(AtTable):
    pass


AboutDevices = OfferLink | WhoseCode | Become | ListDevices | RemoveDevice
Request = Introduce | ReportDaily | Create | Join | Decline | AboutDevices | AtTable


# From the server to an app.


@frozen
class Reply:
    answer: object = ""  # for a request about a table, its code
    refusal: Message | None = None


@frozen
class TableUpdate:
    """A table has changed. For a follower, its game is the first `kept` moves, then `records`."""

    view: TableView
    kept: int | None = None
    records: tuple[Record, ...] = ()
    history: History | None = None  # in their place, for a page, which shares the referee's memory


@frozen
class TableGone:
    code: str
    removed: bool = False  # by its creator


@frozen
class Answered:
    """To one who has asked at a table."""

    code: str
    granted: bool


@frozen
class ChatLines:
    """A line just said, if `fresh`, and else all that the table remembers."""

    code: str
    me: str  # the listener's own `speaker`
    lines: tuple[ChatLine, ...]
    fresh: bool


@frozen
class LobbyNews:
    others: tuple[str, ...] = ()
    listed: tuple[ListedTable, ...] = ()  # invitations first


@frozen
class DailyRanking:
    day: date
    lines: tuple[tuple[int, str, int, bool], ...]  # a place, a name, a total, and if it is mine


@frozen
class Delivered:
    """A table's game has reached the player's history, or their saves."""

    bests: tuple[Best, ...]
    problems: tuple[Message, ...]  # that were met in their folder


@frozen
class HostSays:
    text: str


@frozen
class Dismissed:
    """The connection must say why, and close. The referee grants it nothing more."""

    reason: Message


@frozen
class Linked:
    """Another device has become this person."""


@frozen
class Became:
    """This device is another person's now, so its connection must begin again."""

    guest_code: str = ""  # if a guest has come back by it


@frozen
class Ready:
    """All the player's tables have been sent."""


@frozen
class StepAside:
    """A newer connection of this player takes over their own games."""


@frozen
class WindowTooLarge:
    pass
