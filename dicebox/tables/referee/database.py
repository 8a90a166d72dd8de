"""Opening `tables.sqlite`, and rescuing what can still be read of a damaged one."""

import logging
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from dicebox.core.errors import Message, SaveError
from dicebox.core.names import printable
from dicebox.disk.files import cause_of
from dicebox.profile.database import DAMAGE
from dicebox.profile.folder import dated

log = logging.getLogger(__name__)

SCHEMA = """
PRAGMA page_size = 4096;
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA fullfsync = ON;
CREATE TABLE IF NOT EXISTS tables (
    code TEXT PRIMARY KEY, seating TEXT NOT NULL, opening TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS moves (
    code TEXT, number INTEGER, move TEXT NOT NULL, dice TEXT NOT NULL, PRIMARY KEY (code, number)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS daily (
    day TEXT NOT NULL, player TEXT NOT NULL, name TEXT NOT NULL, total INTEGER NOT NULL
);
CREATE TABLE IF NOT EXISTS chats (code TEXT PRIMARY KEY, lines TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS bans (player TEXT PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS clock (seconds INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS dues (number INTEGER PRIMARY KEY, due TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS outlines (code TEXT PRIMARY KEY, outline TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS devices (
    id TEXT PRIMARY KEY, person TEXT NOT NULL, sort TEXT NOT NULL, label TEXT NOT NULL,
    since INTEGER NOT NULL
);
"""
COLUMNS = {
    "tables": ["code", "seating", "opening"],
    "moves": ["code", "number", "move", "dice"],
    "daily": ["day", "player", "name", "total"],
    "chats": ["code", "lines"],
    "bans": ["player", "name"],
    "clock": ["seconds"],
    "dues": ["number", "due"],
    "outlines": ["code", "outline"],
    "devices": ["id", "person", "sort", "label", "since"],
}
FAILURES = (sqlite3.DatabaseError, UnicodeDecodeError)  # a message can quote the damaged bytes

# The start of the file, which never changes: its pages' size, its versions and its proportions.
HEADER, WRITE_VERSION = b"SQLite format 3\0" + bytes([16, 0, 2, 2, 0, 64, 32, 32]), 18
LEAST_ROOM = 1 << 16  # bytes

Row = tuple[object, ...]


def open_database(path: Path, *, is_sound: bool) -> sqlite3.Connection:
    try:
        path.touch(mode=0o600)
        if not is_sound and (damage := _damage(path)):
            _rescue(path, damage)
        database = _connect(path)
        database.executescript(SCHEMA)
    except (OSError, sqlite3.Error) as error:
        shown, cause = printable(str(path)), failure_of(path, error)
        raise SaveError("cannot read {path}: {cause}", path=shown, cause=cause) from error
    return database


def failure_of(path: Path, error: OSError | sqlite3.Error) -> Message | str:
    """SQLite calls a full disk an I/O error, unless it is the database itself that must grow."""
    with suppress(OSError):
        if shutil.disk_usage(path.parent).free < LEAST_ROOM:
            return Message("the disk is full")
    return cause_of(error) if isinstance(error, OSError) else str(error)


def _connect(path: Path) -> sqlite3.Connection:
    database = sqlite3.connect(path, check_same_thread=False)
    database.text_factory = lambda data: data.decode(errors="replace")
    return database


def _damage(path: Path) -> str | None:
    with path.open("rb") as file:
        if file.read(len(HEADER))[WRITE_VERSION:][:1] > b"\2":  # SQLite would only refuse to write
            return "its header is wrong"
    try:
        with closing(_connect(path)) as database:
            [verdict] = database.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok":
                return str(verdict)
            database.executescript(SCHEMA)
            for table, columns in COLUMNS.items():
                found = database.execute(f"SELECT * FROM {table}")
                if [column[0] for column in found.description] != columns:
                    return f"the columns of {table} have changed"
    except FAILURES as error:
        if getattr(error, "sqlite_errorcode", DAMAGE[0]) & 0xFF not in DAMAGE:
            raise
        return str(error)
    return None


def _rescue(path: Path, damage: str) -> None:
    """Keep a copy of the file, and put in its place one with the tables that are whole."""
    aside, fresh = dated(path.with_stem("tables-damaged")), path.with_name("rescued.sqlite")
    shutil.copy2(path, aside)
    with path.open("r+b") as file:
        file.write(HEADER)
    _remove_journal(fresh)
    fresh.unlink(missing_ok=True)
    fresh.touch(mode=0o600)
    with closing(_connect(path)) as old, closing(_connect(fresh)) as new:
        new.executescript(SCHEMA)
        with suppress(*FAILURES):  # with this, SQLite reads on past a bad schema or a cut end
            old.execute("PRAGMA writable_schema = ON")
        with new:
            rescued = sum(_copy_table(old, new, row) for row in _table_rows(old))
            for name in COLUMNS.keys() - {"tables", "moves", "outlines"}:
                marks = ", ".join("?" * len(COLUMNS[name]))
                rows = _of(len(COLUMNS[name]), _rows(old, f"SELECT * FROM {name}"))
                new.executemany(f"INSERT OR IGNORE INTO {name} VALUES ({marks})", rows)
            new.execute("DELETE FROM chats WHERE code NOT IN (SELECT code FROM tables)")
    _remove_journal(path, keep_as=aside)
    fresh.replace(path)
    log.error(
        "%s is damaged (%s): it is kept as %s, and %s tables were rescued from it",
        *(path.name, damage, aside.name, rescued),
    )


def _remove_journal(path: Path, keep_as: Path | None = None) -> None:
    Path(f"{path}-shm").unlink(missing_ok=True)
    with suppress(FileNotFoundError):
        journal = Path(f"{path}-wal")
        journal.replace(f"{keep_as}-wal") if keep_as else journal.unlink()


def _rows(database: sqlite3.Connection, query: str, *values: object) -> Iterator[Row]:
    """The rows that come before the damage."""
    with suppress(*FAILURES):
        yield from database.execute(query, values)


def _of(width: int, rows: Iterator[Row]) -> list[Row]:
    return [row for row in rows if len(row) == width]


def _table_rows(old: sqlite3.Connection) -> Iterator[Row]:
    """By two ways, since the damage may be in the rows or in their index."""
    rows = _of(3, _rows(old, "SELECT * FROM tables NOT INDEXED"))
    for [code] in list(_rows(old, "SELECT code FROM tables ORDER BY code")):
        rows += _of(3, _rows(old, "SELECT * FROM tables WHERE code = ?", code))
    yield from {row[0]: row for row in reversed(rows)}.values()


def _copy_table(old: sqlite3.Connection, new: sqlite3.Connection, row: Row) -> bool:
    """With all its moves or not at all, since going back would show the dice to come."""
    try:
        moves = old.execute("SELECT * FROM moves WHERE code = ?", row[:1]).fetchall()
        new.executemany("INSERT INTO moves VALUES (?, ?, ?, ?)", moves)
        new.execute("INSERT INTO tables VALUES (?, ?, ?)", row)
    except FAILURES as error:
        if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_FULL:
            raise
        log.error("table %s could not be rescued: %s", row[0], error)
        new.execute("DELETE FROM moves WHERE code = ?", row[:1])
        return False
    return True
