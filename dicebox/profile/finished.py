"""Keeping, listing and deleting finished games."""

import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import closing, suppress
from datetime import datetime, timedelta
from hashlib import sha256
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple, cast

from attrs import frozen

from dicebox.core.errors import DiceboxError, SaveError
from dicebox.core.game import G, Game
from dicebox.core.language import _
from dicebox.core.names import find_name, name_key, printable
from dicebox.profile.database import compact, make_tables, reading, set_aside_if_unreadable, writing
from dicebox.profile.folder import HISTORY_FILE, Folder, Renaming
from dicebox.profile.renaming import renamed_in
from dicebox.profile.results import drop_result, note_result, of_league
from dicebox.profile.save_store import size_of
from dicebox.saves.aids import DAILY, key_before, rival_key, scene_key, seed_key
from dicebox.saves.codes import heading_in, read_code, seed_in, share, tags_in
from dicebox.saves.saved_game import SavedGame, league_in
from dicebox.spec.registry import KINDS, best_scores, house_of, title_of

PAUSE = timedelta(hours=6)  # between the ends of two games, which ends an evening
LONGEST_EVENING = 100  # games
MAX_ID = 2**63 - 1

_Row = tuple[object, ...]


class KeptGame(NamedTuple):
    id: int
    finished: str  # the local date and time, to the minute
    kind: str
    result: str  # the names and scores, winners first
    code: str

    def load(self) -> Game:
        return read_code(str(self.code))

    def described(self) -> list[str]:
        """When it ended, what it was, and how it went."""
        title = title_of(self.kind) if self.kind in KINDS else self.kind
        with suppress(DiceboxError):
            title = self._own_title(heading_in(str(self.code))) or title
        return [printable(str(text)) for text in (self.finished, title, self.result)]

    def _own_title(self, game: SavedGame) -> str:
        if DAILY in game.tags:  # with its month and day, if it was played later
            day = game.seed.removeprefix("daily:")
            return _("Daily") if str(self.finished).startswith(day) else f"{_('Daily')} {day[5:]}"
        if rival_key(game.tags):
            return _("Race")
        rules = game.options.get("house_rules")
        has_them = rules and game.kind in KINDS and KINDS[game.kind].house
        return house_of(game.kind).name(tuple(rules or ())) if has_them else ""


def kept_games(folder: Folder, league: str | None = None) -> list[KeptGame]:
    """Oldest first. None of them is replayed."""
    if league is not None:
        return list(map(KeptGame._make, of_league(folder, league, ", ".join(KeptGame._fields))))
    with reading(folder) as database:
        rows = database.execute("SELECT id, finished, kind, result, code FROM games ORDER BY id")
        return list(map(KeptGame._make, rows))


def count(folder: Folder) -> int:
    with reading(folder) as database:
        return int(database.execute("SELECT count(*) FROM games").fetchone()[0])


def to_the_minute(moment: datetime | None = None) -> str:
    return f"{moment or datetime.now():%Y-%m-%d %H:%M}"


def is_kept(folder: Folder, game: Game) -> bool:
    with reading(folder) as database:
        return any(not reopened for _number, reopened in _ends_of(database, game))


def run_on(folder: Folder, like: G, name: str) -> G | None:
    """The first solo game that `name` finished with the seed and the options of another."""
    with suppress(SaveError), reading(folder, wait=False) as database:
        query = "SELECT DISTINCT name FROM seats WHERE person = ?"
        for (spelt,) in database.execute(query, [name_key(name)]).fetchall():
            query = "SELECT code FROM games WHERE opening = ? ORDER BY id"
            for (code,) in database.execute(query, [_digest([like.kind, like.seed, spelt])]):
                game = read_code(str(code))
                if len(game.players) == 1 and game.options == like.options:
                    return cast(G, game)
    return None


def scenes_before(folder: Folder, scene: Game) -> list[Game]:
    """The earlier scenes of its evening, oldest first, back to one that is no longer kept."""
    scenes: list[Game] = []
    if wanted := key_before(scene.tags):
        with reading(folder) as database:
            query = "SELECT code FROM games WHERE kind = ? ORDER BY id DESC"
            for (code,) in database.execute(query, [scene.kind]):
                with suppress(SaveError):
                    if wanted.startswith(seed_key(seed_in(str(code)))):  # before any replay
                        game = read_code(str(code))
                        if scene_key(game) == wanted and game != scene:
                            scenes.insert(0, game)
                            wanted = key_before(game.tags)
                if not wanted:
                    break
    return scenes


def evening_before(folder: Folder, game: Game) -> list[str]:
    """The codes of the games before it, back to a long pause. The oldest is first."""
    codes: list[str] = []
    with reading(folder, wait=False) as database:
        query = "SELECT finished, id FROM games WHERE opening = ? AND moves = ?"
        since, own = database.execute(query, _digests(game)).fetchone() or (to_the_minute(), MAX_ID)
        query = "SELECT finished, code FROM games WHERE id < ? AND NOT reopened ORDER BY id DESC"
        for finished, code in database.execute(f"{query} LIMIT ?", [own, LONGEST_EVENING]):
            with suppress(ValueError):  # a damaged row
                ended = datetime.fromisoformat(str(finished))
                if datetime.fromisoformat(str(since)) - ended > PAUSE:
                    break
                codes.insert(0, str(code))
                since = finished
    return codes


def number_of(folder: Folder, game: Game) -> int | None:
    """A game's place in the history, if it is kept."""
    with reading(folder) as database:
        query = "SELECT id FROM games WHERE opening = ? AND moves = ?"
        return next((int(number) for (number,) in database.execute(query, _digests(game))), None)


def keep(
    folder: Folder, game: Game, people: Collection[str], finished: str = "", *, wait: bool = True
) -> None:
    """Keep a finished game, once. It counts in the progress of `people`.

    It takes the place of an earlier end of the same game that was taken back.
    """
    with writing(folder, wait=wait) as database:
        ends = _ends_of(database, game)
        for number, reopened in ends:
            if reopened:
                _give_way(database, number, game)
        if all(reopened for _number, reopened in ends):
            _insert(database, None, finished or to_the_minute(), game, people)


def move_to_league(folder: Folder, game: Game) -> None:
    """Have a game that is kept already count for the league that it has now."""
    with reading(folder) as database:
        query = "SELECT id, code FROM games WHERE opening = ? AND moves = ?"
        rows = database.execute(query, _digests(game)).fetchall()
    for number, code in rows:
        if league_in(tags_in(str(code))) != game.league:
            with writing(folder) as database:
                _recode(database, number, game)


def _recode(database: Connection, number: int, game: Game) -> None:
    drop_result(database, number)
    database.execute("UPDATE games SET code = ? WHERE id = ?", [code := share(game), number])
    note_result(database, code, game)


def reopen(folder: Folder, game: Game) -> None:
    """Note that a game's end was taken back. It stays kept until it has another."""
    with writing(folder, wait=False) as database:
        database.execute(
            "UPDATE games SET reopened = 1 WHERE opening = ? AND moves = ?", _digests(game)
        )


def delete(folder: Folder, kept: KeptGame) -> None:
    with writing(folder) as database:
        _delete(database, kept.id)


def forget(folder: Folder, game: Game) -> None:
    if (number := number_of(folder, game)) is not None:
        with writing(folder) as database:
            _delete(database, number)


def rename_in_league(folder: Folder, league: str, renaming: Renaming) -> None:
    if games := kept_games(folder, league):
        with writing(folder) as database:
            for game in games:
                _rename(database, game.id, renaming)


class _HistoryStore:
    file = HISTORY_FILE

    def rename_in(self, folder: Folder, renaming: Renaming) -> None:
        """A game in which both names played stays as it is."""
        if not size_of(folder.path / self.file):
            return
        with set_aside_if_unreadable(folder), writing(folder, wait=False) as database:
            if renaming.game:
                rows = _ends_of(database, read_code(renaming.game))
            else:
                query = "SELECT game, 0 FROM seats WHERE person = ?"
                rows = database.execute(query, [name_key(renaming.old)]).fetchall()
            for number, _reopened in rows:
                _rename(database, number, renaming)

    def check(self, folder: Folder, copy: Path) -> None:
        with reading(folder, copy.name, wait=False) as database:
            if database.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise SaveError("{path} is damaged", path=folder.shown(copy))

    def take_back(self, folder: Folder, copy: Path) -> None:
        """The games of both are numbered afresh, in the order in which they ended."""
        with reading(folder, copy.name) as database:
            games = _all_rows(database)
        with set_aside_if_unreadable(folder), writing(folder) as database:
            _renumber(database, games + _all_rows(database))


HISTORY = _HistoryStore()


@frozen
class CarriedGame:
    """A game on its way to another history."""

    finished: str
    code: str
    people: tuple[str, ...] = ()  # for whose progress it counts
    was: tuple[str, ...] = ()  # the digests that it had before a correction or a change of name


def carried_games(folder: Folder) -> list[CarriedGame]:
    with reading(folder) as database:
        was = defaultdict(list)
        for old, new in database.execute("SELECT old, new FROM versions ORDER BY old"):
            was[new].append(str(old))
        rows = _all_rows(database)
    return [
        CarriedGame(
            str(finished),
            str(code),
            tuple(str(seat[1]) for seat in seats),
            tuple(was[f"{opening}{moves}"]),
        )
        for (finished, _kind, _result, opening, moves, _reopened, code), seats in rows
    ]


def take_in(folder: Folder, games: Iterable[tuple[CarriedGame, Game]]) -> int:
    """Add those that are new, all or none, and return how many. The latest version of each stays.

    They are replayed before the history is opened, so that no game being played waits for it.
    """
    with closing(sqlite3.connect(":memory:")) as ready:
        make_tables(ready, ())
        versions = {}
        for carried, game in games:
            _insert(ready, None, carried.finished, game, carried.people)
            versions["".join(_digests(game))] = carried.was, game.league
        incoming, results = _all_rows(ready), ready.execute("SELECT * FROM results").fetchall()
    if not incoming:
        return 0
    with set_aside_if_unreadable(folder), writing(folder) as database:
        own = dict(database.execute("SELECT opening || moves, id FROM games"))
        outdated = {old for (old,) in database.execute("SELECT old FROM versions")}
        added = []
        for row, seats in incoming:
            was, league = versions[digest := f"{row[3]}{row[4]}"]
            if digest in own and league:  # it may have joined a league since
                query = "SELECT code FROM games WHERE id = ?"
                for (code,) in database.execute(query, [own[digest]]).fetchall():
                    if not league_in(tags_in(str(code))):
                        _recode(database, own[digest], read_code(str(row[-1])))
            elif digest not in own and digest not in outdated:
                added.append((row, seats))
                for old in own.keys() & was:
                    _delete(database, own.pop(old))
                _note_versions(database, was, digest)
        if added:
            _renumber(database, _all_rows(database) + added)
            database.executemany("REPLACE INTO results VALUES (?, ?, ?)", results)
    return len(added)


def _renumber(database: Connection, games: list[tuple[_Row, list[_Row]]]) -> None:
    """Hold these games alone, in the order in which they ended."""
    for table in ("games", "seats", "grades"):
        database.execute(f"DELETE FROM {table}")
    for game, seats in sorted(games, key=lambda rows: str(rows[0][0])):
        _add(database, (None, *game), seats)


def _ends_of(database: Connection, game: Game) -> list[tuple[int, int]]:
    """The rows of this very end, and of the game's ends that were taken back."""
    query = "SELECT id, reopened FROM games WHERE opening = ? AND (moves = ? OR reopened)"
    return database.execute(query, _digests(game)).fetchall()


def _all_rows(database: Connection) -> list[tuple[_Row, list[_Row]]]:
    """Each game's row and those of its seats, without its number."""
    seats = defaultdict(list)
    for person, number, *rest in database.execute("SELECT * FROM seats"):
        seats[number].append((person, *rest))
    rows = database.execute("SELECT * FROM games ORDER BY id")
    return [(row[1:], seats[row[0]]) for row in rows]


def _rename(database: Connection, number: int, renaming: Renaming) -> None:
    query = "SELECT finished, reopened, code FROM games WHERE id = ?"
    for finished, reopened, code in database.execute(query, [number]).fetchall():
        if game := renamed_in(str(code), renaming):
            seats = database.execute("SELECT name FROM seats WHERE game = ?", [number])
            people = [find_name(name, game.players) or renaming.new for (name,) in seats]
            _give_way(database, number, game)
            _insert(database, number, finished, game, people)
            database.execute("UPDATE games SET reopened = ? WHERE id = ?", (reopened, number))


def _insert(
    database: Connection, number: int | None, finished: str, game: Game, people: Collection[str]
) -> None:
    winners, totals = game.winners, best_scores(game)
    sign = -1 if KINDS[game.kind].lowest_wins() else 1
    ranks = {name: (name in winners, sign * score) for name, score in game.scores.items()}
    ranked = sorted(ranks, key=ranks.__getitem__, reverse=True)
    result = ", ".join(f"{name} {game.scores[name]}" for name in ranked)
    contested = not game.anytime_verbs  # a scene's heroes are allies

    def seat(name: str) -> _Row:
        rivals = {
            other: (ranks[name] > rank) - (ranks[name] < rank)
            for other, rank in ranks.items()
            if contested and other != name
        }
        return name_key(name), name, game.kind, totals.get((name, "total")), compact(rivals)

    row = number, finished, game.kind, result, *_digests(game), 0, (code := share(game))
    note_result(database, code, game)
    _add(database, row, [seat(name) for name in people if name in ranks])


def _add(database: Connection, game: _Row, seats: list[_Row]) -> None:
    added = database.execute("INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?)", game)
    for person, *rest in seats if added.rowcount else ():
        row = person, added.lastrowid, *rest
        database.execute("INSERT OR REPLACE INTO seats VALUES (?, ?, ?, ?, ?, ?)", row)


def _give_way(database: Connection, number: int, later: Game) -> None:
    """Delete a game for a later version of it, and note that, so that no import brings it back."""
    query = "SELECT opening || moves FROM games WHERE id = ?"
    [old], new = database.execute(query, [number]).fetchone(), "".join(_digests(later))
    earlier = database.execute("SELECT old FROM versions WHERE new = ?", [old]).fetchall()
    _delete(database, number)
    _note_versions(database, [old, *(version for (version,) in earlier)], new)


def _note_versions(database: Connection, olds: Iterable[str], new: str) -> None:
    database.executemany("REPLACE INTO versions VALUES (?, ?)", [(old, new) for old in olds])
    database.execute("DELETE FROM versions WHERE old = ?", [new])


def _delete(database: Connection, number: int) -> None:
    drop_result(database, number)
    query = "DELETE FROM versions WHERE new IN (SELECT opening || moves FROM games WHERE id = ?)"
    database.execute(query, [number])
    for place in ("games WHERE id", "seats WHERE game", "grades WHERE game"):
        database.execute(f"DELETE FROM {place} = ?", [number])


def _digests(game: Game) -> tuple[str, str]:
    """What names a game from its start, and what names the way that it went."""
    opening = [game.kind, game.seed, game.players[0]]  # heroes may join later
    moves = [game.players, [(move.text, dice) for _player, move, dice in game.history.steps()]]
    return _digest(opening), _digest(moves)


def _digest(value: object) -> str:
    return sha256(compact(value).encode()).hexdigest()[:16]
