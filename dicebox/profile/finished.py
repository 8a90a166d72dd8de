"""Keeping, listing and deleting finished games."""

import json
from collections.abc import Collection
from datetime import datetime
from hashlib import sha256
from sqlite3 import Connection
from typing import NamedTuple

from dicebox.core.game import Game
from dicebox.core.names import find_name, name_key, printable
from dicebox.profile.database import reading, writing
from dicebox.profile.folder import Folder
from dicebox.profile.renaming import with_player_renamed
from dicebox.saves.codes import read_code, share
from dicebox.spec.registry import KINDS, best_categories, best_scores, narrator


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
        title = narrator(self.kind).title() if self.kind in KINDS else self.kind
        return [printable(str(text)) for text in (self.finished, title, self.result)]


def kept_games(folder: Folder) -> list[KeptGame]:
    """Oldest first. None of them is replayed."""
    with reading(folder) as database:
        rows = database.execute("SELECT id, finished, kind, result, code FROM games ORDER BY id")
        return list(map(KeptGame._make, rows))


def keep(folder: Folder, game: Game, people: Collection[str]) -> bool:
    """Keep a finished game, which counts in the progress of `people`. False if it was kept before.

    It takes the place of an earlier end of the same game that was taken back.
    """
    opening, moves = _digests(game)
    with writing(folder) as database:
        same = database.execute(
            "SELECT id, reopened FROM games WHERE opening = ? AND (moves = ? OR reopened)",
            (opening, moves),
        ).fetchall()
        for number, reopened in same:
            if reopened:
                _delete(database, number)
        is_new = all(reopened for _number, reopened in same)
        if is_new:
            _insert(database, None, f"{datetime.now():%Y-%m-%d %H:%M}", game, people)
    return is_new


def reopen(folder: Folder, game: Game) -> None:
    """Note that a game's end was taken back. It stays kept until it has another."""
    with writing(folder) as database:
        database.execute(
            "UPDATE games SET reopened = 1 WHERE opening = ? AND moves = ?", _digests(game)
        )


def delete(folder: Folder, kept: KeptGame) -> None:
    with writing(folder) as database:
        _delete(database, kept.id)


def rename_in_history(folder: Folder, old: str, new: str) -> None:
    """Give one name's games to another, but for those in which both played."""
    query = "SELECT id, finished, code FROM games JOIN seats ON game = id WHERE person = ?"
    with reading(folder) as database:
        rows = database.execute(query, [name_key(old)]).fetchall()
    renamed = [(n, when, with_player_renamed(read_code(code), old, new)) for n, when, code in rows]
    if not renamed:
        return
    with writing(folder) as database:
        for number, finished, game in renamed:
            seats = database.execute("SELECT name FROM seats WHERE game = ?", [number])
            people = [find_name(name, game.players) or new for (name,) in seats]
            _delete(database, number)
            _insert(database, number, finished, game, people)


def _insert(
    database: Connection, number: int | None, finished: str, game: Game, people: Collection[str]
) -> None:
    winners, totals = game.winners, best_scores(game)
    ranks = {name: (name in winners, score) for name, score in game.scores.items()}
    ranked = sorted(ranks, key=ranks.__getitem__, reverse=True)
    result = ", ".join(f"{name} {ranks[name][1]}" for name in ranked)
    added = database.execute(
        "INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?, ?, ?, 0, ?)",
        (number, finished, game.kind, result, *_digests(game), share(game)),
    )
    contested = bool(best_categories(game.kind))  # a scene's heroes are allies
    for name in people if added.rowcount else ():
        rivals = {
            other: (ranks[name] > rank) - (ranks[name] < rank)
            for other, rank in ranks.items()
            if contested and other != name
        }
        total = totals.get((name, "total"))
        database.execute(
            "INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?)",
            (name_key(name), added.lastrowid, name, game.kind, total, compact(rivals)),
        )


def _delete(database: Connection, number: int) -> None:
    for place in ("games WHERE id", "seats WHERE game", "grades WHERE game"):
        database.execute(f"DELETE FROM {place} = ?", [number])


def _digests(game: Game) -> tuple[str, str]:
    """What names a game from its start, and what names the way that it went."""
    opening = [game.kind, game.seed, game.players[0]]  # heroes may join later
    moves = [game.players, [(move.text, dice) for _player, move, dice in game.history.steps()]]
    return _digest(opening), _digest(moves)


def _digest(value: object) -> str:
    return sha256(compact(value).encode()).hexdigest()[:16]


def compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
