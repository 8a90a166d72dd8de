"""The server's data folder and each player's in it: their layout, version and quotas."""

import logging
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from pathlib import Path

from attrs import frozen

from dicebox.core.errors import Message, SaveError
from dicebox.core.names import printable
from dicebox.disk.files import cause_of, write_atomically
from dicebox.disk.locks import strictly_locked
from dicebox.profile.folder import Folder
from dicebox.profile.save_store import size_of
from dicebox.saves.strict import at, parse_json, structure
from dicebox.tables.limits import KB, Limits

FORMAT = 5
BLOCK = 4096  # a file counts as whole blocks, so that many small ones are not free


def on_disk(size: int) -> int:
    return -(-size // BLOCK) * BLOCK


def space_of(folder: Path) -> int:
    total = 0
    for path in folder.rglob("*"):
        with suppress(OSError):
            total += on_disk(path.stat().st_size) if path.is_file() else 0
    return total


@frozen
class StorageUsage:
    """The bytes stored in all: one number, which every process of the server keeps up to date."""

    path: Path
    most: int

    def reset(self, used: int) -> None:
        write_atomically(self.path, b"%20d" % used)

    def claim(self, growth: int, *, refusable: bool = True) -> None:
        """Count bytes about to be written, or refuse them. Shrinking is always allowed."""
        with self.path.open("r+b", buffering=0) as file, strictly_locked(self.path, wait=True):
            used = int(file.read()) + growth
            if refusable and growth > 0 and used > self.most:
                raise SaveError("the server's storage is full")
            os.pwrite(file.fileno(), b"%20d" % used, 0)

    @contextmanager
    def spending(self, growth: int) -> Iterator[None]:
        self.claim(growth)
        try:
            yield
        except BaseException:
            self.claim(-growth)
            raise


@frozen
class DataVersion:
    format: int


@frozen
class DataFolder:
    path: Path

    @property
    def host_key(self) -> Path:
        return self.path / "host_key"

    @property
    def tables(self) -> Path:
        return self.path / "tables.sqlite"

    @property
    def log(self) -> Path:
        return self.path / "server.log"

    @property
    def admin_socket(self) -> Path:
        return self.path / "admin.sock"

    @property
    def turns(self) -> Path:
        return self.path / "turns.lock"

    def usage(self, most: int) -> StorageUsage:
        return StorageUsage(self.path / "usage", most)

    def folder_of(self, player: str) -> Path:
        return self.path / "players" / player

    def players_space(self) -> int:
        return space_of(self.path / "players")

    def tidy_after(self, player: str) -> bool:
        """Remove a player's folder if it holds nothing, and say whether it did."""
        if is_empty := not space_of(folder := self.folder_of(player)):
            shutil.rmtree(folder, ignore_errors=True)
        return is_empty

    @contextmanager
    def held(self) -> Iterator[int]:
        """Make the folder if need be, keep other servers out of it, and give its format."""
        shown = printable(str(self.path))
        with ExitStack() as held:
            try:
                self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
                held.enter_context(strictly_locked(self.path / "server.lock"))
            except BlockingIOError:
                raise SaveError("another server is using {path}", path=shown) from None
            except OSError as error:
                cause, shown = cause_of(error), printable(str(error.filename or self.path))
                raise SaveError("cannot write {path}: {cause}", path=shown, cause=cause) from error
            self._check_owner()
            found = self._checked_format()
            self.turns.touch()
            yield found

    def _check_owner(self) -> None:
        """A backup that root has unpacked would otherwise fail file by file, as people come."""
        for path in (*self.path.iterdir(), *islice(self.path.glob("players/*"), 1)):
            if path.name != "lost+found" and not os.access(path, os.R_OK | os.W_OK * path.is_dir()):
                raise SaveError(
                    "cannot use {path}: permission denied; "
                    "give all of {folder} to the server's account",
                    path=printable(str(path)),
                    folder=printable(str(self.path)),
                )

    def mark_upgraded(self) -> None:
        write_atomically(self.path / "format.json", b'{"format": %d}\n' % FORMAT)

    def _checked_format(self) -> int:
        path = self.path / "format.json"
        try:
            content = path.read_bytes() if path.exists() else b'{"format": 0}'
            found = structure(parse_json(content), DataVersion, "").format
        except SaveError as error:
            raise at(printable(str(path)), error.message) from None
        if found > FORMAT:
            raise SaveError(
                "{path} has format {found}, newer than format {known}: upgrade dicebox to serve it",
                path=printable(str(self.path)),
                found=found,
                known=FORMAT,
            )
        if found and not size_of(self.tables):
            raise SaveError(
                "{path} is empty or missing: restore a backup, or else delete format.json beside "
                "it to start without its tables",
                path=printable(str(self.tables)),
            )
        return found


log = logging.getLogger(__name__)

HANDOVER_SECONDS = 5
SESSION_SHARE = 0.1  # of the quota, which nothing else may take: a full history stops no game


def _space(path: Path) -> int:
    return on_disk(size_of(path) or 0)


class PlayerFolder(Folder):
    allows_paths = False
    has_one_person = True

    def __init__(self, data: DataFolder, limits: Limits, player: str) -> None:
        super().__init__(data.folder_of(player))
        self._usage, self._most_kb = data.usage(limits.total_kb * KB), limits.player_kb
        with suppress(OSError):  # the first save will say so
            self.path.mkdir(parents=True, exist_ok=True)

    def set_aside(self, path: Path, cause: Message) -> None:
        super().set_aside(path, cause)
        log.warning("in the folder of %s: %s", self.path.name, self.problems[-1])

    @contextmanager
    def resizing(self, path: Path, size: int) -> Iterator[None]:
        if on_disk(size) == _space(path):  # as most moves do, it fits in the blocks that it has
            yield
            return
        with self.lock("quota.lock", HANDOVER_SECONDS):
            before = _space(path)
            growth, share = on_disk(size) - before, 1 - SESSION_SHARE * (path.stem != "session")
            if growth > 0 and space_of(self.path) + growth > share * self._most_kb * KB:
                raise SaveError("you have used your {most} kB here", most=self._most_kb)
            self._usage.claim(growth)
            try:
                yield
            finally:
                self._usage.claim(_space(path) - before - growth, refusable=False)
