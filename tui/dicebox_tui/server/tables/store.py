"""Tables in SQLite. A change is synced to disk before `save` returns."""

import json
import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from attrs import frozen

from dicebox import DiceboxError, SaveError, dumps, loads
from dicebox.core.errors import Message
from dicebox.core.names import printable
from dicebox.saves.disk import cause_of
from dicebox.saves.strict import converter, parse_json, structure
from dicebox_tui.server.data import BLOCK, StorageUsage
from dicebox_tui.server.tables.table import SharedTable, TableSeat
from dicebox_tui.server.views import AllowedAids

log = logging.getLogger(__name__)

SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
CREATE TABLE IF NOT EXISTS tables (
    code TEXT PRIMARY KEY, seating TEXT NOT NULL, opening TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS moves (
    code TEXT, number INTEGER, move TEXT NOT NULL, dice TEXT NOT NULL, PRIMARY KEY (code, number)
) WITHOUT ROWID;
"""
ROW_BYTES = 20  # what a move takes beside its text


@frozen
class Seating:
    creator: str
    seats: tuple[TableSeat, ...]
    aids: AllowedAids
    version: int
    touched: int


class TableStore:
    """One thread at a time may use it."""

    def __init__(self, path: Path, usage: StorageUsage) -> None:
        self._usage = usage
        try:
            path.touch(mode=0o600)
            self._database = sqlite3.connect(path, check_same_thread=False)
            self._database.executescript(SCHEMA)
            self.codes = {code for [code] in self._database.execute("SELECT code FROM tables")}
        except (OSError, sqlite3.Error) as error:
            cause = cause_of(error) if isinstance(error, OSError) else str(error)
            shown = printable(str(path))
            raise SaveError("cannot read {path}: {cause}", path=shown, cause=cause) from error

    def close(self) -> None:
        self._database.close()

    def space(self) -> int:
        return sum(BLOCK + self._moves_space(code, 0) for code in self.codes)

    def tables(self) -> Iterator[SharedTable]:
        """Every table that can be read. One that cannot is left in the file as it is."""
        for code, seating, opening in self._database.execute("SELECT * FROM tables").fetchall():
            try:
                yield self._table(code, structure(parse_json(seating), Seating, ""), opening)
            except ValueError as error:
                log.error("table %s is unreadable, and is left as it is: %s", code, error)

    def _table(self, code: str, seating: Seating, opening: str) -> SharedTable:
        game = loads(opening)
        query = "SELECT move, dice FROM moves WHERE code = ? ORDER BY number"
        for move, dice in self._database.execute(query, [code]):
            game = game.play(move, map(int, dice))
        seats, creator, aids = seating.seats, seating.creator, seating.aids
        return SharedTable(code, game, seats, creator, aids, seating.version, seating.touched)

    def save(self, table: SharedTable, kept: int) -> None:
        """Store a table whose first `kept` moves are stored already."""
        code, history = table.code, table.game.history
        seating = Seating(table.creator, table.seats, table.aids, table.version, table.touched)
        row = code, json.dumps(converter().unstructure(seating)), dumps(table.game.rewind(0))
        moves = [
            (code, number, record.move.text, "".join(map(str, record.dice)))
            for number, record in enumerate(history[kept:], kept)
        ]
        added = sum(ROW_BYTES + len(move.encode()) + len(dice) for *_, move, dice in moves)
        with self._changing(code, kept, added + BLOCK * (code not in self.codes)):
            self._database.execute("INSERT OR REPLACE INTO tables VALUES (?, ?, ?)", row)
            self._database.executemany("INSERT INTO moves VALUES (?, ?, ?, ?)", moves)
        self.codes.add(code)

    def delete(self, code: str) -> None:
        with self._changing(code, 0, -BLOCK):
            self._database.execute("DELETE FROM tables WHERE code = ?", [code])
        self.codes.remove(code)

    def _moves_space(self, code: str, first: int) -> int:
        query = """SELECT total(? + length(CAST(move AS BLOB)) + length(dice))
                   FROM moves WHERE code = ? AND number >= ?"""
        return int(self._database.execute(query, [ROW_BYTES, code, first]).fetchone()[0])

    @contextmanager
    def _changing(self, code: str, kept: int, growth: int) -> Iterator[None]:
        """A transaction that begins by dropping the moves after the first `kept`."""
        try:
            with self._usage.spending(growth - self._moves_space(code, kept)), self._database:
                query = "DELETE FROM moves WHERE code = ? AND number >= ?"
                self._database.execute(query, [code, kept])
                yield
        except (OSError, sqlite3.Error) as error:
            log.error("table %s could not be saved: %s", code, error)
            cause = Message("the server could not save that, so it does not count")
            raise DiceboxError(cause) from error
