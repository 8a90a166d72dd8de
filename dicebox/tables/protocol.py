"""What a face and the referee say to each other."""

from datetime import date

from attrs import frozen

from dicebox.core.errors import Message
from dicebox.core.game import Game
from dicebox.core.history import Record
from dicebox.play.typed import Replayed
from dicebox.profile.bests import Best
from dicebox.tables.views import AllowedAids, ChatLine, ListedTable, TableView

# From an app to the referee. Each gets a `Reply`, after any `TableUpdate` that it causes.


@frozen
class Introduce:
    """The name that the lobby shows."""

    name: str


@frozen
class ReportDaily:
    day: date
    name: str
    total: int


@frozen
class Create:
    """With `after`, the code of a finished table, everyone at that one is invited.

    A game master gives her name as `master`. She has a seat of her own, unless a hero has the name.
    """

    like: Game
    aids: AllowedAids
    listed: bool = False
    after: str = ""
    turn_limit: int = 0  # in seconds; 0 for none
    master: str = ""
    fixed_pools: bool = False  # whether she alone changes a hero's dice


@frozen
class Join:
    """Sit down if a seat is open, and watch otherwise."""

    code: str
    name: str
    watch: bool = False


@frozen
class Decline:
    """Turn down an invitation, which opens the seat to anyone."""

    code: str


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
class NextScene(AtTable):
    """End the scene, and go on to one like this at the same table."""

    scene: int  # the number of the one to end, from 0
    like: Game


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


Request = Introduce | ReportDaily | Create | Join | Decline | AtTable


# From the server to an app.


@frozen
class Reply:
    code: str = ""
    refusal: Message | None = None


@frozen
class TableUpdate:
    """A table has changed. For a follower, its game is the first `kept` moves, then `records`."""

    view: TableView
    kept: int | None = None
    records: tuple[Record, ...] = ()


@frozen
class TableGone:
    code: str
    removed: bool = False  # by its creator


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
class Ready:
    """All the player's tables have been sent."""


@frozen
class StepAside:
    """A newer connection of this player takes over their own games."""


@frozen
class WindowTooLarge:
    pass
