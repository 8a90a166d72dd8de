"""`history.sqlite`, where finished games are kept. docs/formats.md describes its tables."""

import json
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from dicebox.core.errors import Message, SaveError
from dicebox.disk.locks import has_locks
from dicebox.profile.folder import HISTORY_FILE, Folder
from dicebox.profile.save_store import size_of
from dicebox.saves.strict import at, check_format

FORMAT = 1
WAIT_SECONDS = 2  # for another window

# EXTRA also syncs the removal of SQLite's journal, and macOS needs fullfsync.
_SETTINGS = ("synchronous = EXTRA", "fullfsync = ON", "temp_store = MEMORY")
# What follows each name in CREATE TABLE.
_TABLES = {
    "games": """(
        id INTEGER PRIMARY KEY AUTOINCREMENT, finished TEXT NOT NULL, kind TEXT NOT NULL,
        result TEXT NOT NULL, opening TEXT NOT NULL, moves TEXT NOT NULL,
        reopened INTEGER NOT NULL DEFAULT 0, code TEXT NOT NULL, UNIQUE (opening, moves)
    )""",
    "seats": """(
        person TEXT NOT NULL, game INTEGER NOT NULL, name TEXT NOT NULL, kind TEXT NOT NULL,
        total INTEGER, rivals TEXT NOT NULL, PRIMARY KEY (person, game)
    ) WITHOUT ROWID""",
    "grades": """(
        person TEXT NOT NULL, game INTEGER NOT NULL, losses TEXT NOT NULL,
        PRIMARY KEY (person, game)
    ) WITHOUT ROWID""",
    "results": "(key TEXT PRIMARY KEY, league TEXT NOT NULL, figures TEXT NOT NULL) WITHOUT ROWID",
    "versions": "(old TEXT PRIMARY KEY, new TEXT NOT NULL) WITHOUT ROWID",
}
_NEEDED = ("games", "seats")
# Any other failure, such as a full disk or a lock, is no reason to touch the file.
DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class UnreadableHistory(SaveError):
    """The file is damaged, or of a newer format."""


@contextmanager
def reading(
    folder: Folder, file: str = HISTORY_FILE, *, wait: bool = True
) -> Iterator[sqlite3.Connection]:
    """One state of the history. If there is none yet, it is empty, and no file is made."""
    if size_of(path := folder.path / file):
        with _connected(folder, path, "BEGIN", wait) as database:
            if tables := _tables(folder, path, database):
                make_tables(database, tables, "TEMP TABLE")
                yield database
                return
    with closing(sqlite3.connect(":memory:")) as empty:
        make_tables(empty, ())
        yield empty


@contextmanager
def writing(folder: Folder, *, wait: bool = True) -> Iterator[sqlite3.Connection]:
    """A change that is made whole and synced, or not at all. A reader stops it at its start."""
    path = folder.path / HISTORY_FILE
    with folder.changing(path), _connected(folder, path, "BEGIN EXCLUSIVE", wait) as database:
        if not (tables := _tables(folder, path, database)):
            database.execute(f"PRAGMA user_version = {FORMAT}")
        make_tables(database, tables)
        yield database
        with folder.resizing(
            path, _pragma(database, "page_count") * _pragma(database, "page_size")
        ):
            database.execute("COMMIT")


@contextmanager
def set_aside_if_unreadable(folder: Folder) -> Iterator[None]:
    """Move an unreadable history out of the way, so that the next try starts a new one."""
    try:
        yield
    except UnreadableHistory as error:
        folder.set_aside(folder.path / HISTORY_FILE, error.message)
        raise


@contextmanager
def _connected(folder: Folder, path: Path, begin: str, wait: bool) -> Iterator[sqlite3.Connection]:
    unlocked = not has_locks(folder.path / "history.lock")
    try:
        name = f"{path.absolute().as_uri()}?nolock=1" if unlocked else path
        connection = sqlite3.connect(
            name, timeout=WAIT_SECONDS * wait, isolation_level=None, uri=unlocked
        )
        with closing(connection) as database:
            database.text_factory = partial(str, errors="replace")  # damage stays in its own row
            for setting in _SETTINGS:
                database.execute(f"PRAGMA {setting}")
            if not size_of(path):
                with folder.resizing(path, _pragma(database, "page_size")):
                    database.execute("PRAGMA auto_vacuum = FULL")  # deleting gives the room back
            database.execute(begin)
            yield database
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:  # a message may quote the damage
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code in DAMAGE:
            raise UnreadableHistory("{path} is damaged", path=folder.shown(path)) from None
        causes = {
            sqlite3.SQLITE_FULL: Message("the disk is full"),
            sqlite3.SQLITE_READONLY: Message("permission denied"),
            sqlite3.SQLITE_BUSY: Message("another program is using it"),
        }
        cause = causes.get(code, str(error))
        raise SaveError(
            "cannot use {path}: {cause}", path=folder.shown(path), cause=cause
        ) from None


def _pragma(database: sqlite3.Connection, name: str) -> int:
    return int(database.execute(f"PRAGMA {name}").fetchone()[0])


def _tables(folder: Folder, path: Path, database: sqlite3.Connection) -> Collection[str]:
    """Those that the file has: none if it is new."""
    version = _pragma(database, "user_version")
    try:
        check_format(version, FORMAT)
    except SaveError as error:
        raise UnreadableHistory(at(folder.shown(path), error.message).message) from None
    found = dict(database.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'"))
    for name in _TABLES if found else ():
        sound = str(found.get(name)).split()[3:] == _TABLES[name].split()
        if not sound and (name in found or name in _NEEDED):
            raise UnreadableHistory("{path} is damaged", path=folder.shown(path))
    return found


def make_tables(database: sqlite3.Connection, found: Collection[str], sort: str = "TABLE") -> None:
    for name, columns in _TABLES.items():
        if name not in found:
            database.execute(f"CREATE {sort} {name} {columns}")


def compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
