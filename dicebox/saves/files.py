"""Saves on disk."""

import os
import warnings
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from dicebox.core.errors import SaveError
from dicebox.core.game import Game
from dicebox.core.names import printable
from dicebox.disk.files import as_path, cause_of, write_atomically
from dicebox.saves.codes import holds_code
from dicebox.saves.format import dumps, loads
from dicebox.saves.session import Session
from dicebox.saves.strict import MAX_BYTES, at

if TYPE_CHECKING:
    from dicebox.saves.journal import StoredSession

T = TypeVar("T")

SESSION_FILE = "session.json"


def save(value: Game | Session, path: str | PathLike[str]) -> None:
    """Write a game or a session. The file is replaced whole, or not at all.

    >>> import dicebox
    >>> save(dicebox.new("galilee", ["Ada", "Bo"]), "match.json")
    """
    data = dumps(value).encode()
    write_atomically(as_path(path), data)


def load(path: str | PathLike[str]) -> Any:
    """The game or the session that a file holds; or the game of a share code, given as text.

    A session that the app is playing, or was when it was killed, has its latest moves too.

    >>> import dicebox
    >>> save(dicebox.new("galilee", ["Ada", "Bo"]), "match.json")
    >>> load("match.json").players
    ('Ada', 'Bo')
    """
    if is_code(path):
        return loads(str(path))
    file = as_path(path)
    value = read_file(file, loads, printable(str(path)))
    if not (isinstance(value, Session) and os.path.lexists(journal_of(file))):
        return value
    stored = read_stored(file, lambda each: printable(str(each)))
    if stored.damage:
        warnings.warn(f"the latest moves may be missing: {stored.damage}", stacklevel=2)
    return stored.session


def journal_of(path: Path) -> Path:
    return path.parent / f"{path.stem}.journal"


def read_stored(
    path: Path, shown: Callable[[Path], str], parse: Callable[[bytes], Any] = loads
) -> "StoredSession":
    """A session's file, with its journal replayed as far as it is sound."""
    from dicebox.saves.journal import digest_of, replay_journal

    # The journal is read first: if the app folds it in meanwhile, the newer file has it all.
    beside, journal, damage = journal_of(path), b"", None
    try:
        journal = read_file(beside, bytes, shown(beside))
    except SaveError as error:
        damage = None if is_missing(error) else error.message
    value, digest = read_file(path, lambda data: (parse(data), digest_of(data)), shown(path))
    stored = replay_journal(as_session(value), digest, journal, shown(beside))
    return stored._replace(damage=damage or stored.damage)


def is_missing(error: SaveError) -> bool:
    return isinstance(error.__cause__, FileNotFoundError | NotADirectoryError)


def is_code(path_or_code: object) -> bool:
    """Whether what was given for a path names no file, and holds a share code."""
    if not isinstance(path_or_code, str):
        return False
    return holds_code(path_or_code) and not os.path.lexists(as_path(path_or_code))


def read_file(path: Path, parse: Callable[[bytes], T], shown: str) -> T:
    """What `parse` makes of a file, of which errors speak as `shown`."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise SaveError("cannot read {path}: {cause}", path=shown, cause=cause_of(error)) from error
    try:
        return parse(data)
    except SaveError as error:
        raise at(shown, error.message) from None


def as_session(value: Game | Session) -> Session:
    return value if isinstance(value, Session) else Session([value])
