"""What the referee keeps, in SQLite. A change is synced to disk before its call returns."""

import json
import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from attrs import asdict, astuple, field, fields_dict, frozen

from dicebox import DiceboxError, dumps, loads
from dicebox.saves.strict import converter, parse_json, structure
from dicebox_tui.server.data import BLOCK, StorageUsage
from dicebox_tui.server.tables.database import open_database
from dicebox_tui.server.tables.table import MasterSeat, SharedTable, TableSeat, TurnTime
from dicebox_tui.server.views import AllowedAids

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

    def close(self) -> None:
        self._database.close()

    def space(self) -> int:
        return sum(self._moves_space(c, 0) + self._other_space(c) for c in self.codes)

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

    def save(self, table: SharedTable, kept: int) -> None:
        """Store a table whose first `kept` moves are stored already."""
        code, history = table.code, table.game.history
        seating = Seating(*(getattr(table, name) for name in fields_dict(Seating)))
        row = code, json.dumps(converter().unstructure(seating)), dumps(table.game.rewind(0))
        moves = [
            (code, number, record.move.text, "".join(f"{face:x}" for face in record.dice))
            for number, record in enumerate(history[kept:], kept)
        ]
        added = sum(ROW_BYTES + len(move.encode()) + len(dice) for *_, move, dice in moves)
        with self._changing(code, kept, added + max(BLOCK, len(row[1])) - self._row_space(code)):
            self._database.execute("INSERT OR REPLACE INTO tables VALUES (?, ?, ?)", row)
            self._database.executemany("INSERT INTO moves VALUES (?, ?, ?, ?)", moves)
        self.codes.add(code)

    def delete(self, code: str) -> None:
        with self._changing(code, 0, -self._other_space(code)):
            self._database.execute("DELETE FROM chats WHERE code = ?", [code])
            self._database.execute("DELETE FROM tables WHERE code = ?", [code])
        self.codes.remove(code)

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
        query = "SELECT CAST(player AS TEXT), CAST(name AS TEXT) FROM bans WHERE player NOTNULL"
        return dict(self._database.execute(query))

    def ban(self, player: str, name: str) -> None:
        with _failing_plainly("a ban"), self._database:
            self._database.execute("INSERT OR REPLACE INTO bans VALUES (?, ?)", [player, name])

    def unban(self, player: str) -> None:
        with _failing_plainly("a ban"), self._database:
            self._database.execute("DELETE FROM bans WHERE player = ?", [player])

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
    def _changing(self, code: str, kept: int, growth: int) -> Iterator[None]:
        """A transaction that begins by dropping the moves after the first `kept`."""
        with (
            _failing_plainly(f"table {code}"),
            self._usage.spending(growth - self._moves_space(code, kept)),
            self._database,
        ):
            query = "DELETE FROM moves WHERE code = ? AND number >= ?"
            self._database.execute(query, [code, kept])
            yield


@contextmanager
def _failing_plainly(what: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        log.error("%s could not be saved: %s", what, error)
        raise DiceboxError("the server could not save that, so it does not count") from error
