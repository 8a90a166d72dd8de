"""What the server and its own processes say to each other.

Messages are pickled, as in `multiprocessing`: both ends are this code, on a socket pair that has no
address, and no byte from a client is ever unpickled.
"""

import asyncio
import pickle
import socket
import struct
from pathlib import Path
from typing import Any

from attrs import frozen

from dicebox import Game
from dicebox.core.errors import Message
from dicebox.core.history import Record
from dicebox_tui.server.data import DataFolder, StorageUsage
from dicebox_tui.server.limits import KB, Limits
from dicebox_tui.server.views import AllowedAids, TableView

_LENGTH = struct.Struct("!I")


def pack(message: object) -> bytes:
    data = pickle.dumps(message)
    return _LENGTH.pack(len(data)) + data


async def next_message(reader: asyncio.StreamReader) -> Any:
    """The next message, or `None` once the other end has gone."""
    try:
        [length] = _LENGTH.unpack(await reader.readexactly(_LENGTH.size))
        return pickle.loads(await reader.readexactly(length))
    except (EOFError, OSError):
        return None


@frozen
class Link:
    """A process's end of its line to the server."""

    socket: socket.socket

    def send(self, message: object) -> None:
        self.socket.sendall(pack(message))

    def receive(self) -> Any:
        """The next message, or `None` once the server has gone."""
        try:
            [length] = _LENGTH.unpack(self._read(_LENGTH.size))
            return pickle.loads(self._read(length))
        except (EOFError, OSError):
            return None

    def _read(self, count: int) -> bytes:
        data = b""
        while len(data) < count:
            if not (more := self.socket.recv(count - len(data))):
                raise EOFError
            data += more
        return data


# A new process's first message is its job.


@frozen
class Visitor:
    player: str
    name: str
    environment: dict[str, str]
    data: DataFolder
    limits: Limits
    invitation: str  # the line that others connect with

    @property
    def folder(self) -> Path:
        return self.data.folder_of(self.player)

    @property
    def usage(self) -> StorageUsage:
        return self.data.usage(self.limits.total_kb * KB)


@frozen
class AppJob:
    visitor: Visitor


@frozen
class TransferJob:
    """An import of `content`, or an export if there is none. A `TransferResult` answers it."""

    visitor: Visitor
    content: bytes | None


@frozen
class TransferResult:
    status: int
    output: bytes = b""
    remark: str = ""


@frozen
class BotJob:
    """Each later message is a bot's name and a game, and is answered by a move."""

    data: DataFolder
    limits: Limits


# From an app to the referee. Each gets a `Reply`, after any `TableUpdate` that it causes.


@frozen
class Create:
    like: Game
    aids: AllowedAids


@frozen
class Join:
    """Sit down as `name` if a seat is open, and watch otherwise, or if there is no name."""

    code: str
    name: str | None = None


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
class NoteHint(AtTable):
    pass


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
class Leave(AtTable):
    pass


Request = Create | Join | AtTable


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


@frozen
class Ready:
    """All the player's tables have been sent."""


@frozen
class StepAside:
    """A newer connection of this player takes over their own games."""


@frozen
class WindowTooLarge:
    pass
