"""What the referee keeps, in SQLite. A change is synced to disk before its call returns."""

import json
import logging
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from attrs import asdict, astuple, field, fields_dict, frozen

from dicebox.core.errors import DiceboxError
from dicebox.disk.files import write_atomically
from dicebox.saves.format import dumps, loads
from dicebox.saves.strict import converter, parse_json, structure
from dicebox.tables.folders import BLOCK, StorageUsage
from dicebox.tables.referee.database import open_database
from dicebox.tables.referee.dues import Due
from dicebox.tables.referee.table import MasterSeat, SharedTable, TableSeat, TurnTime
from dicebox.tables.views import AllowedAids

log = logging.getLogger(__name__)

ROW_BYTES = 20  # what a move takes beside its text


@frozen
class Seating:
    creator: str
    seats: tuple[TableSeat, ...]
    aids: AllowedAids
    version: int
    touched: int
    listed: bool = False
    rematch: str = ""
    turn_limit: int = 0
    turn: TurnTime = field(factory=TurnTime)
    removed: tuple[str, ...] = ()
    salt: str = ""
    master: MasterSeat | None = None
    fixed_pools: bool = False
    earlier: tuple[str, ...] = ()
    former: tuple[str, ...] = ()
    origin: str = ""


@frozen
class Said:
    player: str
    name: str
    seat: int | None
    text: str


@frozen
class DailyTotal:
    day: str
    player: str
    name: str
    total: int


class TableStore:
    """One thread at a time may use it."""

    def __init__(self, path: Path, usage: StorageUsage) -> None:
        self._usage, self._database = usage, open_database(path)
        self.codes = {code for [code] in self._database.execute("SELECT code FROM tables")}
        self.dues = dict(self._stored_dues())  # by number, oldest first
        self._bans = path.with_name("bans.json")

    def close(self) -> None:
        self._database.close()

    def space(self) -> int:
        tables = sum(self._moves_space(c, 0) + self._other_space(c) for c in self.codes)
        return tables + sum(len(due.game) for due in self.dues.values())

    def tables(self) -> Iterator[SharedTable]:
        """Every table that can be read. One that cannot is left in the file as it is."""
        for code, seating, opening in self._database.execute("SELECT * FROM tables").fetchall():
            try:
                yield self._table(code, structure(parse_json(seating), Seating, ""), opening)
            except (ValueError, TypeError) as error:
                log.error("table %s is unreadable, and is left as it is: %s", code, error)

    def _table(self, code: str, seating: Seating, opening: str) -> SharedTable:
        game = loads(opening)
        if not isinstance(code, str) or len(seating.seats) != len(game.players):
            raise ValueError("its code or its seats are damaged")
        query = "SELECT number, move, dice FROM moves WHERE code = ? ORDER BY number"
        for number, move, dice in self._database.execute(query, [code]).fetchall():
            if number != len(game.history):
                raise ValueError(f"move {len(game.history) + 1} is missing")
            game = game.play(move, [int(face, 16) for face in dice])
        if seating.version and not (game.history or seating.aids.undo or game.anytime_verbs):
            raise ValueError("its moves are missing")
        return SharedTable(code=code, game=game, **asdict(seating, recurse=False))

    def save(self, table: SharedTable, kept: int, dues: Iterable[Due] = ()) -> None:
        """Store a table whose first `kept` moves are stored already."""
        code, history = table.code, table.game.history
        seating = Seating(*(getattr(table, name) for name in fields_dict(Seating)))
        row = code, json.dumps(converter().unstructure(seating)), dumps(table.game.rewind(0))
        moves = [
            (code, number, record.move.text, "".join(f"{face:x}" for face in record.dice))
            for number, record in enumerate(history[kept:], kept)
        ]
        added = sum(ROW_BYTES + len(move.encode()) + len(dice) for *_, move, dice in moves)
        growth = added + max(BLOCK, len(row[1])) - self._row_space(code)
        with self._changing(code, kept, growth, dues):
            self._database.execute("INSERT OR REPLACE INTO tables VALUES (?, ?, ?)", row)
            self._database.executemany("INSERT INTO moves VALUES (?, ?, ?, ?)", moves)
        self.codes.add(code)

    def delete(self, code: str, dues: Iterable[Due] = ()) -> None:
        with self._changing(code, 0, -self._other_space(code), dues):
            self._database.execute("DELETE FROM chats WHERE code = ?", [code])
            self._database.execute("DELETE FROM tables WHERE code = ?", [code])
        self.codes.remove(code)

    def _stored_dues(self) -> Iterator[tuple[int, Due]]:
        for number, due in self._database.execute("SELECT * FROM dues ORDER BY number").fetchall():
            try:
                yield number, structure(parse_json(due), Due, "")
            except (ValueError, TypeError) as error:
                log.error("due %s is unreadable, and is left as it is: %s", number, error)

    def owe(self, dues: Iterable[Due]) -> None:
        with self._changing("", 0, 0, dues):
            pass

    def settle(self, number: int) -> None:
        with _failing_plainly("a delivery"), self._database:
            self._database.execute("DELETE FROM dues WHERE number = ?", [number])
            self._usage.claim(-len(self.dues[number].game))
        self.dues = {other: due for other, due in self.dues.items() if other != number}

    def chats(self) -> dict[str, list[Said]]:
        chats = {}
        for code, lines in self._database.execute("SELECT * FROM chats").fetchall():
            try:
                chats[code] = list(structure(parse_json(lines), tuple[Said, ...], ""))
            except (ValueError, TypeError) as error:
                log.error("the chat of table %s is unreadable: %s", code, error)
        return chats

    def save_chat(self, code: str, lines: list[Said]) -> None:
        text = json.dumps([asdict(line) for line in lines], ensure_ascii=False)
        with (
            _failing_plainly(f"the chat of table {code}"),
            self._usage.spending(len(text.encode()) - self._chat_space(code)),
            self._database,
        ):
            self._database.execute("INSERT OR REPLACE INTO chats VALUES (?, ?)", [code, text])

    def bans(self) -> dict[str, str]:
        """They are stored twice, so that damage to one file lets nobody back in."""
        query = "SELECT CAST(player AS TEXT), CAST(name AS TEXT) FROM bans WHERE player NOTNULL"
        bans: dict[str, str] = dict(self._database.execute(query))
        try:
            if self._bans.exists():
                bans |= structure(parse_json(self._bans.read_bytes()), dict[str, str], "")
        except (OSError, ValueError) as error:
            log.error("%s is unreadable, and is written again: %s", self._bans.name, error)
        return bans

    def save_bans(self, bans: dict[str, str]) -> None:
        with _failing_plainly("a ban"), self._database:
            self._database.execute("DELETE FROM bans")
            self._database.executemany("INSERT INTO bans VALUES (?, ?)", bans.items())
            write_atomically(self._bans, json.dumps(bans).encode())

    def clock(self) -> int:
        query = "SELECT ifnull(max(CAST(seconds AS INTEGER)), 0) FROM clock"
        return int(self._database.execute(query).fetchone()[0])

    def note_clock(self, seconds: int) -> None:
        with _failing_plainly("the clock"), self._database:
            self._database.execute("REPLACE INTO clock (rowid, seconds) VALUES (1, ?)", [seconds])

    def daily_totals(self) -> list[DailyTotal]:
        query = """SELECT CAST(day AS TEXT), CAST(player AS TEXT), CAST(name AS TEXT), total
                   FROM daily WHERE typeof(total) = 'integer' AND name != '' ORDER BY rowid"""
        return [DailyTotal(*row) for row in self._database.execute(query)]

    def add_daily_total(self, entry: DailyTotal) -> None:
        """Only one day is kept."""
        with _failing_plainly("the day's ranking"), self._database:
            self._database.execute("DELETE FROM daily WHERE day != ?", [entry.day])
            self._database.execute("INSERT INTO daily VALUES (?, ?, ?, ?)", astuple(entry))

    def _other_space(self, code: str) -> int:
        return self._row_space(code) + self._chat_space(code)

    def _row_space(self, code: str) -> int:
        """More than a block only for the scenes of a long evening."""
        query = "SELECT total(max(?, length(seating))) FROM tables WHERE code = ?"
        with _failing_plainly(f"table {code}"):
            return int(self._database.execute(query, [BLOCK, code]).fetchone()[0])

    def _chat_space(self, code: str) -> int:
        query = "SELECT total(length(CAST(lines AS BLOB))) FROM chats WHERE code = ?"
        with _failing_plainly(f"table {code}"):
            return int(self._database.execute(query, [code]).fetchone()[0])

    def _moves_space(self, code: str, first: int) -> int:
        query = """SELECT total(? + length(CAST(move AS BLOB)) + length(dice))
                   FROM moves WHERE code = ? AND number >= ?"""
        return int(self._database.execute(query, [ROW_BYTES, code, first]).fetchone()[0])

    @contextmanager
    def _changing(self, code: str, kept: int, growth: int, dues: Iterable[Due]) -> Iterator[None]:
        """A transaction that drops the moves after the first `kept`, and stores the dues."""
        added = {}
        with (
            _failing_plainly(f"table {code}"),
            self._usage.spending(growth - self._moves_space(code, kept)),
            self._database,
        ):
            query = "DELETE FROM moves WHERE code = ? AND number >= ?"
            self._database.execute(query, [code, kept])
            yield
            for due in dues:
                text, query = json.dumps(asdict(due)), "INSERT INTO dues (due) VALUES (?)"
                added[self._database.execute(query, [text]).lastrowid or 0] = due
                self._usage.claim(len(due.game), refusable=False)
        if added:
            self.dues = self.dues | added  # a new one, since the loop may be reading the old


@contextmanager
def _failing_plainly(what: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        log.error("%s could not be saved: %s", what, error)
        raise DiceboxError("the server could not save that, so it does not count") from error
