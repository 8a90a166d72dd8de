"""`history.sqlite`, where finished games are kept. docs/formats.md describes its tables."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from dicebox.core.errors import Message, SaveError
from dicebox.profile.folder import HISTORY_FILE, Folder
from dicebox.profile.save_store import size_of
from dicebox.saves.strict import at, check_format

FORMAT = 1
WAIT_SECONDS = 2  # for another window

_TABLES = (
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT, finished TEXT NOT NULL, kind TEXT NOT NULL,
        result TEXT NOT NULL, opening TEXT NOT NULL, moves TEXT NOT NULL,
        reopened INTEGER NOT NULL DEFAULT 0, code TEXT NOT NULL, UNIQUE (opening, moves)
    )""",
    """CREATE TABLE seats (
        person TEXT NOT NULL, game INTEGER NOT NULL, name TEXT NOT NULL, kind TEXT NOT NULL,
        total INTEGER, rivals TEXT NOT NULL, PRIMARY KEY (person, game)
    ) WITHOUT ROWID""",
    """CREATE TABLE grades (
        person TEXT NOT NULL, game INTEGER NOT NULL, losses TEXT NOT NULL,
        PRIMARY KEY (person, game)
    ) WITHOUT ROWID""",
)
# Any other failure, such as a full disk or a lock, is no reason to touch the file.
DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class UnreadableHistory(SaveError):
    """The file is damaged, or of a newer format."""


@contextmanager
def reading(folder: Folder) -> Iterator[sqlite3.Connection]:
    """One state of the history. If there is none yet, it is empty, and no file is made."""
    if size_of(folder.path / HISTORY_FILE):
        with _connected(folder, "BEGIN") as database:
            if _has_tables(folder, database):
                yield database
                return
    with closing(sqlite3.connect(":memory:")) as empty:
        _make_tables(empty)
        yield empty


@contextmanager
def writing(folder: Folder) -> Iterator[sqlite3.Connection]:
    """A change that is made whole and synced, or not at all."""
    path = folder.path / HISTORY_FILE
    with folder.changing(path), _connected(folder, "BEGIN IMMEDIATE") as database:
        if not _has_tables(folder, database):
            _make_tables(database)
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
def _connected(folder: Folder, begin: str) -> Iterator[sqlite3.Connection]:
    path = folder.path / HISTORY_FILE
    try:
        with closing(sqlite3.connect(path, timeout=WAIT_SECONDS, isolation_level=None)) as database:
            if not size_of(path):
                with folder.resizing(path, _pragma(database, "page_size")):
                    database.execute("PRAGMA auto_vacuum = FULL")  # deleting gives the room back
            database.execute(begin)
            yield database
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code in DAMAGE:
            raise UnreadableHistory("{path} is damaged", path=folder.shown(path)) from None
        causes = {
            sqlite3.SQLITE_FULL: Message("the disk is full"),
            sqlite3.SQLITE_BUSY: Message("another program is using it"),
        }
        cause = causes.get(code, str(error))
        raise SaveError(
            "cannot use {path}: {cause}", path=folder.shown(path), cause=cause
        ) from None


def _pragma(database: sqlite3.Connection, name: str) -> int:
    return int(database.execute(f"PRAGMA {name}").fetchone()[0])


def _has_tables(folder: Folder, database: sqlite3.Connection) -> bool:
    found = _pragma(database, "user_version")
    try:
        check_format(found, FORMAT)
    except SaveError as error:
        shown = folder.shown(folder.path / HISTORY_FILE)
        raise UnreadableHistory(at(shown, error.message).message) from None
    return found > 0


def _make_tables(database: sqlite3.Connection) -> None:
    for statement in (*_TABLES, f"PRAGMA user_version = {FORMAT}"):
        database.execute(statement)
