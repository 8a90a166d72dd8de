"""What standings need of a finished game, and those figures for a history's games.

A replay is slow, so the history keeps the figures in a table that is safe to delete.
"""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from sqlite3 import Connection
from typing import Any, NamedTuple, TypeVar, cast

from dicebox.core.errors import SaveError
from dicebox.core.game import Game
from dicebox.core.names import likeness
from dicebox.core.options import options_of
from dicebox.profile.database import compact, reading, writing
from dicebox.profile.folder import Folder
from dicebox.saves.aids import had_stand_in, own_bot_seats
from dicebox.saves.codes import read_code, tags_in
from dicebox.saves.saved_game import league_in
from dicebox.spec.registry import FIRST_BOT, programme_of

T = TypeVar("T")

PERSON, HELPED, BOT = 0, 1, 2  # who held a seat; the second is a person for whom a bot moved
KEY = "substr(code, -12)"  # it ends in a checksum, so a game that has changed has another
_JOINED = f"games LEFT JOIN results ON key = {KEY}"


class Result(NamedTuple):
    """Of plain values, so that thousands are read from JSON at once."""

    kind: str
    terms: str  # the same for the games whose totals can be compared
    seed: str  # of a solo run, which others may have raced
    seats: Sequence[tuple[str, int, int, int]]  # a name, 1 for a win, a total, and its holder
    marks: Sequence[int | None]  # the best in each of the kind's events, by a person
    makers: Sequence[int]  # for each of those, a bit for each seat that made it
    # For each event that house rules change or add: its key and table, and those two figures.
    house: Sequence[tuple[str, Mapping[str, Any], int | None, int]] = ()


def result_of(game: Game, rival: Game | None = None) -> Result:
    """With a `rival`, a solo run counts as a game against that one."""
    runs, programme = [game, rival] if rival else [game], programme_of(game.kind)
    seated = [(run, name) for run in runs for name in run.players]
    holders = [_holder(run, name) for run, name in seated]
    scores = [run.scores[name] for run, name in seated]
    wins = [score == max(scores) for score in scores] if rival else _wins(game)
    totals = [run.scores[name] - _head_start(run, name) for run, name in seated]
    seats = list(zip((name for _run, name in seated), map(int, wins), totals, holders, strict=True))

    def best_in(event: str) -> tuple[int | None, int]:
        own = [
            None if holder else bests.get((name, event))
            for bests, (name, _won, _total, holder) in zip(made, seats, strict=True)
        ]
        best = max((mark for mark in own if mark is not None), default=None)
        return best, sum(1 << at for at, mark in enumerate(own) if mark == best is not None)

    made = [programme.marks(run) for run, _name in seated] if programme else []
    tables = programme.house_events(game) if programme else {}
    bests = [
        (None, 0) if e in tables else best_in(e) for e in (programme.names() if programme else ())
    ]
    marks, makers = [best[0] for best in bests], [best[1] for best in bests]
    house = [(event, table, *best_in(event)) for event, table in tables.items()]

    played = programme and sorted(house_key(e, tables.get(e, {})) for e in programme.events(game))
    own = [getattr(game.options, o.name) for o in options_of(game.options_type) if o.pinned]
    terms = game.kind, played, _option(game, "scoring"), *own
    is_a_run = len(seats) == 1 and _option(game, "duplicate")
    digest = sha256(compact(terms).encode()).hexdigest()[:6]
    return Result(game.kind, digest, game.seed if is_a_run else "", seats, marks, makers, house)


def house_key(event: str, table: Mapping[str, Any]) -> str:
    """The same for the events whose marks can be compared, whatever their titles."""
    numbers = {key: value for key, value in table.items() if key != "title"}
    return f"{event} {compact(numbers)}" if numbers else event


def _wins(game: Game) -> list[bool]:
    """Alone, there is nobody to beat."""
    winners = game.winners if len(game.players) > 1 else ()
    return [name in winners for name in game.players]


def _holder(game: Game, name: str) -> int:
    is_bot = name in game.bots or name in own_bot_seats(game)
    if had_stand_in(game, name) and not (is_bot and name.startswith(FIRST_BOT)):
        return HELPED
    return BOT if is_bot else PERSON


def _option(game: Game, name: str) -> object:
    return getattr(game.options, name, None)


def _head_start(game: Game, name: str) -> int:
    return int(dict(getattr(game.options, "scores", ())).get(name, 0))


# In a history.


def note_result(database: Connection, code: str, game: Game) -> None:
    """Outside a league, the figures wait until they are wanted."""
    _note(database, [(code, game.league or "", compact(result_of(game)) if game.league else "")])


def drop_result(database: Connection, number: int) -> None:
    query = f"DELETE FROM results WHERE key IN (SELECT {KEY} FROM games WHERE id = ?)"
    database.execute(query, [number])


def _note(database: Connection, rows: Sequence[tuple[str, str, str]]) -> None:
    query = f"REPLACE INTO results VALUES ({KEY.replace('code', '?')}, ?, ?)"
    database.executemany(query, rows)


class Spelling(NamedTuple):
    name: str
    games: int
    digest: str  # of those games, in their order


def leagues(folder: Folder) -> dict[str, int]:
    """The number of games in each, the last played first, and under its latest spelling."""
    found: dict[str, tuple[str, int]] = {}
    for name, count, _digest in spellings(folder):
        latest, more = found.get(likeness(name), (name, 0))
        found[likeness(name)] = latest, more + count
    return dict(found.values())


def spellings(folder: Folder, league: str | None = None) -> list[Spelling]:
    """Those of one league's name, or of all."""

    def counted() -> list[tuple[str | None, int, str]]:
        query = f"""SELECT league, count(*), group_concat(id || key) FROM {_JOINED}
                    GROUP BY league ORDER BY max(id) DESC"""
        with reading(folder) as database:
            return database.execute(query).fetchall()

    found = counted()
    if any(row[0] is None for row in found):  # an older dicebox has kept some
        with suppress(SaveError), writing(folder) as database:
            codes = database.execute(f"SELECT code FROM {_JOINED} WHERE league ISNULL").fetchall()
            _note(database, [(code, _league_in(code), "") for (code,) in codes])
        found = counted()
    return [
        Spelling(str(name), count, sha256(games.encode()).hexdigest())
        for name, count, games in found
        if name and (league is None or likeness(str(name)) == likeness(league))
    ]


def remembered(folder: Folder, what: str, source: object, work: Callable[[], T]) -> T:
    """What `work` gives, as JSON has it. It is done again only once its `source` has changed."""
    key, digest = f"sum of {what}", sha256(compact(source).encode()).hexdigest()
    with reading(folder) as database, suppress(ValueError, TypeError):
        [text] = database.execute("SELECT figures FROM results WHERE key = ?", [key]).fetchone()
        kept_from, value = json.loads(text)
        if kept_from == digest:
            return cast(T, value)
    text = compact([digest, work()])
    with suppress(SaveError), writing(folder, wait=False) as database:
        database.execute("REPLACE INTO results VALUES (?, '', ?)", [key, text])
    return cast(T, json.loads(text)[1])


def _league_in(code: str) -> str:
    with suppress(SaveError):
        return league_in(tags_in(str(code))) or ""
    return ""


def of_league(folder: Folder, league: str, columns: str) -> list[tuple[object, ...]]:
    """Those columns of a league's games, oldest first, however each spells its name."""
    names = [spelling.name for spelling in spellings(folder, league)]
    query = f"SELECT {columns} FROM {_JOINED} WHERE league IN (SELECT value FROM json_each(?))"
    with reading(folder) as database:
        return database.execute(f"{query} ORDER BY id", [json.dumps(names)]).fetchall()


def results_in(folder: Folder, codes: Sequence[str]) -> list[tuple[str, Result]]:
    """Each game that can be read, with its code."""
    with reading(folder) as database:
        given = "(SELECT key AS place, value AS code FROM json_each(?))"
        query = f"SELECT code, figures FROM {given} LEFT JOIN results ON key = {KEY} ORDER BY place"
        rows = database.execute(query, [json.dumps(codes)]).fetchall()
    return read_results(folder, rows)


def read_results(folder: Folder, rows: Sequence[tuple[object, ...]]) -> list[tuple[str, Result]]:
    """A row is a code, and its figures if they are kept. The others are worked out, and kept."""
    codes, figures = ([str(row[at] or "") for row in rows] for at in (0, 1))
    with suppress(ValueError, TypeError):  # damaged figures are worked out again
        if all(figures):
            read = json.loads(f"[{','.join(figures)}]")
            return list(zip(codes, map(Result._make, read), strict=True))
    fresh: list[tuple[str, str, str]] = []
    found = list(_worked_out(codes, figures, fresh))
    if fresh:
        with suppress(SaveError), writing(folder, wait=False) as database:
            _note(database, fresh)
    return found


def _worked_out(
    codes: list[str], figures: list[str], fresh: list[tuple[str, str, str]]
) -> Iterator[tuple[str, Result]]:
    for code, text in zip(codes, figures, strict=True):
        try:
            yield code, Result._make(json.loads(text))
        except (ValueError, TypeError):
            with suppress(SaveError):  # a damaged game counts for nothing
                game = read_code(code)
                yield code, (result := result_of(game))
                fresh.append((code, game.league or "", compact(result)))
