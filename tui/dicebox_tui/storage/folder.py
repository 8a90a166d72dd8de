"""A person's data folder. No unreadable file in it is ever overwritten."""

import json
from collections.abc import Callable
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import TypeVar

from dicebox.core.errors import Message, SaveError
from dicebox.core.names import printable
from dicebox.saves.disk import cause_of, write_atomically
from dicebox.saves.files import read_file
from dicebox.saves.strict import converter, parse_json, structure

T = TypeVar("T")


class Folder:
    """All the app's reading and writing goes through here, so that a server can limit it."""

    allows_paths = True  # whether the person may see and name this machine's files

    def __init__(self, path: Path) -> None:
        self.path = path
        self.problems: list[Message] = []  # for the app to report
        self._stuck: set[Path] = set()

    def shown(self, path: Path) -> str:
        return printable(str(path) if self.allows_paths else path.name)

    def write(self, path: Path, data: bytes) -> None:
        if path in self._stuck:
            raise SaveError("{path} is unreadable, and is left as it is", path=self.shown(path))
        try:
            if path.is_relative_to(self.path):
                path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, data)
        except (OSError, SaveError) as error:
            cause = error if isinstance(error, OSError) else error.__cause__
            assert isinstance(cause, OSError | ValueError)
            raise SaveError(
                "cannot write {path}: {cause}", path=self.shown(path), cause=cause_of(cause)
            ) from error

    def read(self, path: Path, parse: Callable[[bytes], T]) -> T:
        return read_file(path, parse, self.shown(path))

    def read_or_set_aside(self, name: str, parse: Callable[[bytes], T]) -> T | None:
        """The file's content; `None` if there is none, or if it had to be moved out of the way."""
        path = self.path / name
        try:
            return self.read(path, parse)
        except SaveError as error:
            if not isinstance(error.__cause__, FileNotFoundError | NotADirectoryError):
                self._set_aside(path, error.message)
            return None

    def _set_aside(self, path: Path, cause: Message) -> None:
        try:
            aside = path.rename(dated(path.with_stem(f"{path.stem}-unreadable")))
        except OSError:
            self._stuck.add(path)
            self.problems.append(Message("{cause}. It is left as it is.", cause=cause))
        else:
            moved = Message("{cause}. It was set aside as {name}.", cause=cause, name=aside.name)
            self.problems.append(moved)

    def read_value(self, name: str, wanted: type[T]) -> T | None:
        return self.read_or_set_aside(name, lambda data: structure(parse_json(data), wanted, ""))

    def write_value(self, name: str, value: object) -> None:
        text = json.dumps(converter().unstructure(value), ensure_ascii=False, indent=1)
        self.write(self.path / name, f"{text}\n".encode())


def dated(path: Path) -> Path:
    """An unused name like `path`, with the date and time in it."""
    stem = f"{path.stem}-{datetime.now():%Y%m%d-%H%M%S}"
    names = (path.with_stem(f"{stem}-{number}" if number else stem) for number in count())
    return next(name for name in names if not name.exists())
