"""What the referee keeps, in SQLite. A change is synced to disk before its call returns."""

import json
import logging
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from attrs import asdict, astuple, evolve, field, fields, frozen, make_class

from dicebox.core.errors import DiceboxError
from dicebox.core.game import Game
from dicebox.disk.files import write_atomically
from dicebox.saves.format import dumps, loads
from dicebox.saves.saved_game import UnknownGame
from dicebox.saves.strict import converter, parse_json, structure
from dicebox.tables.folders import BLOCK, StorageUsage
from dicebox.tables.referee.database import failure_of, open_database
from dicebox.tables.referee.dues import Due
from dicebox.tables.referee.table import SharedTable

log = logging.getLogger(__name__)

ROW_BYTES = 20  # what a move takes beside its text
_MOVES_SPACE = f"total({ROW_BYTES} + length(CAST(move AS BLOB)) + length(dice))"
_ROW_SPACE = f"total(max({BLOCK}, length(seating)))"  # more than a block only in a long evening
_CHAT_SPACE = "total(length(CAST(lines AS BLOB)))"


# All of a table but its code and its game, with the number of its moves.
Seating = make_class(
    "Seating",
    {
        "moves": field(type=int),
        **{
            kept.name: field(type=kept.type, default=kept.default)
            for kept in fields(SharedTable)
            if kept.name not in ("code", "game", "asides", "ruling")
        },
    },
)


class Outline(NamedTuple):
    """What is asked of all the tables at once, so that an idle one is never replayed."""

    names: dict[str, str]  # of those who belong to it, by player
    invited: list[str]
    listed: bool
    is_busy: bool  # a bot is to move, or a limit is running
    is_done: bool
    is_a_league: bool
    origin: str
    touched: int

    @classmethod
    def of(cls, table: SharedTable) -> "Outline":
        return cls(
            {player: table.name_of(player) for player in table.owners},
            table.invited,
            table.listed and not table.game.over,
            bool(table.bot_to_move or (table.turn_limit and table.awaited)),
            table.is_done,
            table.game.league is not None,
            table.origin,
            table.touched,
        )


@frozen
class Device:
    id: str
    person: str
    sort: str
    label: str
    since: int  # in seconds since 1970


Rewritten = tuple[dict[str, str], list[Device]]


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


def _heading(game: Game) -> object:
    return game.kind, game.setup, game.options, game.tags


class TableStore:
    """One thread at a time may use it, and the loop may meanwhile read a table or a chat."""

    def __init__(self, path: Path, usage: StorageUsage) -> None:
        self._path, self._usage = path, usage
        self._left_as = path.with_name("tables.closed")
        self._space = self._space_if_untouched()
        self._database = open_database(path, is_sound=self._space is not None)
        self._reader, self._is_suspect = open_database(path, is_sound=True), False
        self.games_needed: dict[str, str] = {}  # by table, for those found to lack theirs
        self.codes = {code for [code] in self._database.execute("SELECT code FROM tables")}
        self.dues = dict(self._stored_dues())  # by number, oldest first
        self._bans = path.with_name("bans.json")

    def _space_if_untouched(self) -> int | None:
        """A file that is as a server left it need not be read through, which takes long."""
        with suppress(OSError, ValueError):
            stamp, _space, space = self._left_as.read_text().rpartition(" ")
            self._left_as.unlink()
            if stamp == self._stamp():
                return int(space)
        return None

    def _stamp(self) -> str:
        status = self._path.stat()
        return f"{status.st_size} {status.st_mtime_ns} {Path(f'{self._path}-wal').exists()}"

    def close(self) -> None:
        with suppress(OSError, DiceboxError):
            with closing(self._database), closing(self._reader):
                space = self._counted_space()
            if not self._is_suspect:
                self._left_as.write_text(f"{self._stamp()} {space}")

    def space(self) -> int:
        """As it was opened."""
        return self._counted_space() if self._space is None else self._space

    def _counted_space(self) -> int:
        query = f"""SELECT (SELECT {_MOVES_SPACE} FROM moves) + (SELECT {_ROW_SPACE} FROM tables)
                         + (SELECT {_CHAT_SPACE} FROM chats)"""
        with self._failing_plainly("the tables' size"):
            tables = int(self._database.execute(query).fetchone()[0])
        return tables + sum(len(due.game) for due in self.dues.values())

    def outlines(self) -> Iterator[tuple[str, Outline]]:
        """One that is missing is made again, from its table."""
        query = "SELECT code, outline FROM tables LEFT JOIN outlines USING (code)"
        made = []
        for code, text in self._database.execute(query).fetchall():
            try:
                yield code, Outline(*json.loads(text))
            except (ValueError, TypeError):
                if table := self.table(code):
                    made.append((code, json.dumps(outline := Outline.of(table))))
                    yield code, outline
        with suppress(sqlite3.Error), self._database:
            self._database.executemany("REPLACE INTO outlines VALUES (?, ?)", made)

    def table(self, code: str) -> SharedTable | None:
        """One that cannot be read is left in the file as it is."""
        try:
            with self._reader:
                self._reader.execute("BEGIN")
                query = "SELECT seating, opening FROM tables WHERE code = ?"
                seating, opening = self._reader.execute(query, [code]).fetchone()
                query = "SELECT number, move, dice FROM moves WHERE code = ? ORDER BY number"
                moves = self._reader.execute(query, [code]).fetchall()
            game, kept = (
                loads(opening),
                asdict(structure(parse_json(seating), Seating, ""), recurse=False),
            )
            if not isinstance(code, str) or len(kept["seats"]) != len(game.players):
                raise ValueError("its code or its seats are damaged")
            if kept["offer"]:
                loads(kept["offer"].game)  # which every view needs, and may be of a missing game
            if [row[0] for row in moves] != list(range(kept.pop("moves"))):
                raise ValueError("some of its moves are missing")
            for _number, move, dice in moves:
                game = game.play(
                    move, [int(f, 16) for f in (dice.split() if " " in dice else dice)]
                )
            return SharedTable(code=code, game=game, **kept)
        except (ValueError, TypeError, sqlite3.Error) as error:
            self._is_suspect |= isinstance(error, sqlite3.Error)
            log.error("table %s is unreadable, and is left as it is: %s", code, error)
            if isinstance(error, UnknownGame):
                self.games_needed[code] = error.kind
            return None

    def mentioning(self, player: str) -> list[str]:
        """The codes of the tables that may know of a player in any way."""
        query = "SELECT code FROM tables WHERE instr(seating, ?)"
        with self._failing_plainly("a search"):
            return [code for [code] in self._database.execute(query, [json.dumps(player)])]

    def save(
        self, table: SharedTable, kept: int, dues: Iterable[Due] = (), stored: Game | None = None
    ) -> None:
        """Store a table whose first `kept` moves are those of the game that is `stored`."""
        code, game, execute = table.code, table.game, self._database.execute
        values = (getattr(table, f.name) for f in fields(Seating)[1:])
        seating = json.dumps(converter().unstructure(Seating(len(game.history), *values)))
        moves = [
            (code, number, record.move.text, _in_hex(record.dice))
            for number, record in enumerate(game.history[kept:], kept)
        ]
        added = sum(ROW_BYTES + len(move.encode()) + len(dice) for *_, move, dice in moves)
        growth = added + max(BLOCK, len(seating)) - self._row_space(code)
        only_grows = stored is not None and kept == len(stored.history)
        with self._changing(code, None if only_grows else kept, growth, dues):
            if stored and _heading(stored) == _heading(game):
                execute("UPDATE tables SET seating = ? WHERE code = ?", [seating, code])
            else:
                execute(
                    "REPLACE INTO tables VALUES (?, ?, ?)", [code, seating, dumps(game.rewind(0))]
                )
            execute("REPLACE INTO outlines VALUES (?, ?)", [code, json.dumps(Outline.of(table))])
            self._database.executemany("INSERT INTO moves VALUES (?, ?, ?, ?)", moves)
        self.codes.add(code)

    def rewrite(
        self, change: Callable[[dict[str, str], dict[str, tuple[int, bool]]], Rewritten]
    ) -> None:
        """For an upgrade. By code: each seating; each game's length, and if it is a scene."""
        with self._failing_plainly("an upgrade"), self._database:
            execute = self._database.execute
            query = """SELECT code, (SELECT count(*) FROM moves WHERE moves.code = tables.code),
                       instr(opening, '"kind": "sixes"') FROM tables"""
            games = {code: (count, bool(is_a_scene)) for code, count, is_a_scene in execute(query)}
            seatings, devices = change(dict(execute("SELECT code, seating FROM tables")), games)
            for code, seating in seatings.items():
                execute("UPDATE tables SET seating = ? WHERE code = ?", [seating, code])
            self._put_devices(devices)
        self._space = None

    def delete(self, code: str, dues: Iterable[Due] = ()) -> None:
        with self._changing(code, 0, -self._other_space(code), dues):
            for part in ("chats", "outlines", "tables"):
                self._database.execute(f"DELETE FROM {part} WHERE code = ?", [code])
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
        with self._failing_plainly("a delivery"), self._database:
            self._database.execute("DELETE FROM dues WHERE number = ?", [number])
            self._usage.claim(-len(self.dues[number].game))
        self.dues = {other: due for other, due in self.dues.items() if other != number}

    def chat(self, code: str) -> list[Said]:
        try:
            query = "SELECT lines FROM chats WHERE code = ?"
            [lines] = self._reader.execute(query, [code]).fetchone() or ["[]"]
            return list(structure(parse_json(lines), tuple[Said, ...], ""))
        except (ValueError, TypeError, sqlite3.Error) as error:
            log.error("the chat of table %s is unreadable: %s", code, error)
            return []

    def save_chat(self, code: str, lines: list[Said]) -> None:
        text = json.dumps([asdict(line) for line in lines], ensure_ascii=False)
        with (
            self._failing_plainly(f"the chat of table {code}"),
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
        with self._failing_plainly("a ban"), self._database:
            self._database.execute("DELETE FROM bans")
            self._database.executemany("INSERT INTO bans VALUES (?, ?)", bans.items())
            write_atomically(self._bans, json.dumps(bans).encode())

    def devices(self) -> list[Device]:
        texts = ", ".join(f"CAST({key} AS TEXT)" for key in ("id", "person", "sort", "label"))
        query = f"SELECT {texts}, CAST(since AS INTEGER) FROM devices ORDER BY since"
        return [Device(*row) for row in self._database.execute(query)]

    def save_devices(
        self, devices: Iterable[Device], dropped: str = "", merger: Due | None = None
    ) -> None:
        """With a `merger`, what was on its way to the one person goes to the other."""
        moved = {}
        with self._changing("", 0, 0, [merger] if merger else []):
            self._put_devices(devices)
            self._database.execute("DELETE FROM devices WHERE id = ?", [dropped])
            if merger:
                old, new, execute = merger.game, merger.player, self._database.execute
                moved = {n: evolve(d, player=new) for n, d in self.dues.items() if d.player == old}
                for number, due in moved.items():
                    execute("REPLACE INTO dues VALUES (?, ?)", [number, json.dumps(asdict(due))])
                execute("UPDATE daily SET player = ? WHERE player = ?", [new, old])
        self.dues = self.dues | moved

    def _put_devices(self, devices: Iterable[Device]) -> None:
        self._database.executemany(
            "REPLACE INTO devices VALUES (?, ?, ?, ?, ?)", map(astuple, devices)
        )

    def clock(self) -> int:
        query = "SELECT ifnull(max(CAST(seconds AS INTEGER)), 0) FROM clock"
        return int(self._database.execute(query).fetchone()[0])

    def note_clock(self, seconds: int) -> None:
        with self._failing_plainly("the clock"), self._database:
            self._database.execute("REPLACE INTO clock (rowid, seconds) VALUES (1, ?)", [seconds])

    def daily_totals(self) -> list[DailyTotal]:
        query = """SELECT CAST(day AS TEXT), CAST(player AS TEXT), CAST(name AS TEXT), total
                   FROM daily WHERE typeof(total) = 'integer' AND name != '' ORDER BY rowid"""
        return [DailyTotal(*row) for row in self._database.execute(query)]

    def add_daily_total(self, entry: DailyTotal) -> None:
        """Only one day is kept."""
        with self._failing_plainly("the day's ranking"), self._database:
            self._database.execute("DELETE FROM daily WHERE day != ?", [entry.day])
            self._database.execute("INSERT INTO daily VALUES (?, ?, ?, ?)", astuple(entry))

    def _other_space(self, code: str) -> int:
        return self._row_space(code) + self._chat_space(code)

    def _row_space(self, code: str) -> int:
        return self._total(f"SELECT {_ROW_SPACE} FROM tables WHERE code = ?", code)

    def _chat_space(self, code: str) -> int:
        return self._total(f"SELECT {_CHAT_SPACE} FROM chats WHERE code = ?", code)

    def _moves_space(self, code: str, first: int) -> int:
        query = f"SELECT {_MOVES_SPACE} FROM moves WHERE code = ? AND number >= ?"
        return self._total(query, code, first)

    def _total(self, query: str, code: str, *more: int) -> int:
        with self._failing_plainly(f"table {code}"):
            return int(self._database.execute(query, [code, *more]).fetchone()[0])

    @contextmanager
    def _changing(
        self, code: str, kept: int | None, growth: int, dues: Iterable[Due]
    ) -> Iterator[None]:
        """A transaction that drops any moves after the first `kept`, and stores the dues."""
        added, dropped = {}, 0 if kept is None else self._moves_space(code, kept)
        with (
            self._failing_plainly(f"table {code}"),
            self._usage.spending(growth - dropped),
            self._database,
        ):
            if dropped:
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
    def _failing_plainly(self, what: str) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            path, cause = (
                getattr(error, "filename", None) or self._path,
                failure_of(self._path, error),
            )
            log.error("%s could not be saved in %s: %s", what, path, cause)
            raise DiceboxError("the server could not save that, so it does not count") from error


def _in_hex(dice: tuple[int, ...]) -> str:
    """A digit each or, if that is too few, with a space after each."""
    return "".join(f"{face:x}{' ' * (max(dice) > 15)}" for face in dice)
