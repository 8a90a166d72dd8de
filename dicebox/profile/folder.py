"""A person's data folder. No unreadable file in it is ever overwritten."""

import json
import os
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from attrs import frozen

from dicebox.core.errors import DiceboxError, Message, SaveError
from dicebox.core.names import printable
from dicebox.disk.files import cause_of, sync, write_atomically
from dicebox.disk.locks import locked
from dicebox.saves.files import is_missing, read_file
from dicebox.saves.strict import converter, parse_value

T = TypeVar("T")

HISTORY_FILE, WAITING_FILE, RENAMING_FILE = "history.sqlite", "waiting.json", "renaming.json"
EDIT_WAIT_SECONDS = 2
STALE_SECONDS = 600  # a younger draft may be one that another window is writing


class Renaming(NamedTuple):
    old: str
    new: str
    game: str = ""  # a share code, if the name changes in that game alone


@frozen
class Stored(Generic[T]):
    """A JSON file of a profile. A `Folder` sees to its locking, its format and its damage.

    One that is listed in `upkeep.STORES` is renamed, and offered back, with all the others.
    """

    file: str
    shape: type[T]  # an attrs class with defaults; that of `format` is the newest that it reads
    checked: Callable[[T], T] = lambda value: value  # raises at what the types let through
    rename: Callable[[T, Renaming], object] | None = None  # in place, if it holds names
    merge: Callable[[T, T], object] | None = None  # adds an earlier copy; else that replaces it
    salvage: Callable[[bytes], T] | None = None  # what is still sound in a damaged one

    def parse(self, data: bytes) -> T:
        try:
            return self.checked(parse_value(data, self.shape))
        except DiceboxError as error:
            raise SaveError(error.message) from None

    def rename_in(self, folder: "Folder", renaming: Renaming) -> None:
        if self.rename and (folder.path / self.file).exists():
            with folder.editing(self) as value:
                self.rename(value, renaming)

    def check(self, folder: "Folder", copy: Path) -> None:
        folder.read(copy, self.parse)

    def take_back(self, folder: "Folder", copy: Path) -> None:
        self.add(folder, folder.read(copy, self.parse))

    def add(self, folder: "Folder", earlier: T) -> None:
        if self.merge:
            with folder.editing(self) as value:
                self.merge(value, earlier)
        else:
            folder.put(self, earlier)


class Folder:
    """All the app's reading and writing goes through here, so that a server can limit it."""

    allows_paths = True  # whether the person may see and name this machine's files
    has_one_person = False  # whether every name in it is the same person's

    def __init__(self, path: Path) -> None:
        self.path = path
        self.problems: list[Message] = []  # for the app to report
        self._stuck: set[Path] = set()

    def shown(self, path: Path) -> str:
        return printable(str(path) if self.allows_paths else path.name)

    @contextmanager
    def resizing(self, path: Path, size: int) -> Iterator[None]:
        """Surrounds every change to a file, which leaves it `size` bytes at most.

        A folder with a quota raises a `SaveError` here.
        """
        yield

    @contextmanager
    def changing(self, path: Path) -> Iterator[None]:
        """Make the file's folder, and turn what goes wrong inside into a `SaveError`."""
        if path in self._stuck:
            raise SaveError("{path} is unreadable, and is left as it is", path=self.shown(path))
        try:
            if path.is_relative_to(self.path):
                path.parent.mkdir(parents=True, exist_ok=True)
            yield
        except (OSError, SaveError) as error:
            cause = error if isinstance(error, OSError) else error.__cause__
            if isinstance(cause, DiceboxError) or not isinstance(cause, OSError | ValueError):
                raise
            raise SaveError(
                "cannot write {path}: {cause}", path=self.shown(path), cause=cause_of(cause)
            ) from error

    def write(self, path: Path, data: bytes) -> None:
        with self.changing(path), self.resizing(path, len(data)):
            write_atomically(path, data)

    def append(self, path: Path, data: bytes) -> None:
        """Add to a file and sync it, or leave it as it was."""
        with self.changing(path), path.open("r+b", buffering=0) as file:
            size = file.seek(0, os.SEEK_END)
            with self.resizing(path, size + len(data)):
                try:
                    while data:
                        data = data[file.write(data) :]
                    sync(file.fileno())
                except OSError:
                    file.truncate(size)
                    raise

    def remove(self, path: Path) -> None:
        if os.path.lexists(path):
            with self.changing(path), self.resizing(path, 0):
                path.unlink(missing_ok=True)

    def sweep(self) -> None:
        """Remove the drafts that a crash left behind."""
        with suppress(OSError, SaveError):
            for draft in self.path.rglob(".*.dicebox-tmp"):
                if time.time() - draft.stat().st_mtime > STALE_SECONDS:
                    self.remove(draft)

    def lock(self, name: str, seconds: float) -> AbstractContextManager[None]:
        """Keep other windows out, or raise `TimeoutError`."""
        return locked(self.path / name, seconds)

    def read(self, path: Path, parse: Callable[[bytes], T]) -> T:
        return read_file(path, parse, self.shown(path))

    def get(self, stored: Stored[T], default: T | None = None) -> T:
        """What a file holds. If there is none, or it had to be set aside, that may be nothing."""
        path = self.path / stored.file
        try:
            return self.read(path, stored.parse)
        except SaveError as error:
            if not is_missing(error):
                sound = self._salvaged(stored)
                self.set_aside(path, error.message)
                if sound:
                    with suppress(SaveError):
                        self.put(stored, sound)
                    return sound
            return default or stored.shape()

    def _salvaged(self, stored: Stored[T]) -> T | None:
        with suppress(SaveError):
            return self.read(self.path / stored.file, stored.salvage) if stored.salvage else None
        return None

    def put(self, stored: Stored[T], value: T) -> None:
        text = json.dumps(converter().unstructure(value), ensure_ascii=False, indent=1)
        self.write(self.path / stored.file, f"{text}\n".encode())

    @contextmanager
    def editing(self, stored: Stored[T]) -> Iterator[T]:
        """What a file holds, to change in place. No other window comes between.

        A file that is left blank is removed.
        """
        path = self.path / stored.file
        with self.changing(path), self.lock(f"{path.stem}.lock", EDIT_WAIT_SECONDS):
            value = self.get(stored)
            before = converter().unstructure(value)
            yield value
            if value == stored.shape():
                self.remove(path)
            elif converter().unstructure(value) != before or not path.exists():
                self.put(stored, value)

    def set_aside_as(self, file: str) -> list[Path]:
        """The copies of a file that any dicebox has set aside, oldest first."""
        copies = self.path.glob(file.replace(".", "-unreadable-*."))
        return sorted(copies, key=lambda path: path.stem)

    def set_aside(self, path: Path, cause: Message) -> None:
        try:
            aside = path.rename(dated(path.with_stem(f"{path.stem}-unreadable")))
        except OSError:
            self._stuck.add(path)
            self.problems.append(Message("{cause}. It is left as it is.", cause=cause))
        else:
            moved = Message("{cause}. It was set aside as {name}.", cause=cause, name=aside.name)
            self.problems.append(moved)


def dated(path: Path) -> Path:
    """An unused name like `path`, with the date and time in it."""
    stem = f"{path.stem}-{datetime.now():%Y%m%d-%H%M%S}"
    names = (path.with_stem(f"{stem}-{number}" if number else stem) for number in count())
    return next(name for name in names if not name.exists())
