"""What the server asks of a process of its own, whose first message is its job."""

from collections.abc import Callable
from pathlib import Path

from attrs import frozen

from dicebox.core.errors import Message
from dicebox.core.game import Game
from dicebox.tables.folders import DataFolder
from dicebox.tables.limits import Limits


@frozen
class Visitor:
    player: str
    name: str
    fingerprint: str  # of the key that they logged in with; empty for a guest
    environment: dict[str, str]
    data: DataFolder
    limits: Limits
    invitation: str  # the line that others connect with
    guest_code: str = ""  # by which one who has no key comes back

    @property
    def folder(self) -> Path:
        return self.data.folder_of(self.player)


@frozen
class AppJob:
    visitor: Visitor


@frozen
class TransferJob:
    """An `export`, a `history`, or an `import` of `content`. A `TransferResult` answers it."""

    visitor: Visitor
    command: str
    content: bytes


@frozen
class TransferResult:
    status: int
    output: bytes = b""
    remark: str = ""


@frozen
class BotJob:
    """Each later message is a `BotQuestion` or an `Errand`. `NeedsTime` may answer either."""

    data: DataFolder
    limits: Limits


@frozen
class BotQuestion:
    bot: str
    game: Game
    patient: bool = False


@frozen
class Errand:
    """A browser's hint or review. An `ErrandDone` answers it."""

    work: Callable[[], object]
    language: str
    patient: bool = False


@frozen
class ErrandDone:
    result: object = None
    refusal: Message | None = None


@frozen
class NeedsTime:
    """The work is not done. A patient question has kept what it did, and goes on if asked again."""
