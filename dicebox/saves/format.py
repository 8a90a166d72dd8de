"""The save format: a game is its set-up and its moves, and loading replays them."""

import json
from contextlib import suppress
from functools import lru_cache
from typing import Any

from attrs import frozen

from dicebox.core.dice import Dice
from dicebox.core.errors import DiceboxError, Message, SaveError, quote
from dicebox.core.game import Game
from dicebox.saves.codes import holds_code
from dicebox.saves.saved_game import (
    SavedGame,
    SavedMove,
    format_of,
    heading_of,
    replay,
    unknown_game,
)
from dicebox.saves.session import Entry, Session, entries_of, unknown_games
from dicebox.saves.strict import (
    as_text,
    at,
    check_brackets,
    check_size,
    converter,
    holds_json,
    parse_json,
    structure,
)
from dicebox.saves.unread import UnreadGame
from dicebox.spec.registry import KINDS

FORMAT = 4  # the newest; a save that uses nothing new is written as format 1


@frozen
class GameFile:
    format: int
    game: SavedGame


@frozen
class SessionFile:
    format: int
    games: tuple[dict[str, Any], ...]


def dumps(value: Game | Session) -> str:
    """A game or a session as JSON text.

    >>> import dicebox
    >>> game = dicebox.new("sixes", ["Kai"], seed=1).play("roll")
    >>> '{"player": "Kai", "move": "roll", "dice": [' in dumps(game)
    True
    """
    file: dict[str, Any]
    if isinstance(value, Game):
        file = {"format": format_of(value), "game": _describe(value)}
    elif isinstance(value, Session):
        version = max(map(_format_for, entries_of(value)), default=1)
        file = {"format": version, "games": [_describe(game) for game in entries_of(value)]}
    else:
        raise SaveError("only a game or a session can be saved, not {value}", value=quote(value))
    text = _lay_out(file, "") + "\n"
    check_size(len(text.encode()))
    check_brackets(text)
    return text


def loads(text: str | bytes) -> Any:
    """The game or the session that JSON text or a share code holds.

    >>> import dicebox
    >>> game = dicebox.new("galilee", ["Ada", "Bo"]).play("roll")
    >>> loads(dumps(game)) == game
    True
    """
    value = parse_save(text)
    if isinstance(value, Session) and not value and (strangers := unknown_games(value)):
        raise unknown_game(strangers[0].kind, strangers[0].place)
    return value


def parse_save(text: str | bytes, *, lazily: bool = False) -> Game | Session:
    """With `lazily`, a session's games are replayed, and found damaged, only when asked for."""
    text = as_text(text)
    if not holds_json(text) and holds_code(text):
        from dicebox.saves.pasted import read_pasted

        return read_pasted(text)
    data = parse_json(text)
    if not isinstance(data, dict) or "format" not in data:
        raise SaveError('not a dicebox save: it has no "format" at the top')
    version = structure(data["format"], int, "format")
    if version > FORMAT:
        raise SaveError(
            "this save has format {found}, newer than format {known}: upgrade dicebox to open it",
            found=quote(version),
            known=FORMAT,
        )
    if version < 1:
        raise SaveError("not a dicebox save: there is no format {found}", found=quote(version))
    structure(data.pop("$schema", ""), str, "$schema")  # it tells an editor how to check the file
    if "games" not in data:
        return replay(structure(data, GameFile, "").game, "game")
    saved = structure(data, SessionFile, "").games
    games = (_entry(game, version, f"games[{index}]", lazily) for index, game in enumerate(saved))
    try:
        return Session(games)
    except SaveError:
        raise
    except DiceboxError as error:
        raise at("games", error.message) from None


def _entry(saved: dict[str, Any], version: int, place: str, lazily: bool) -> Entry:
    kind = saved.get("kind")
    if not isinstance(kind, str) or (kind in KINDS and not lazily):
        return replay(structure(saved, SavedGame, place), place)
    try:
        if isinstance(moves := saved.get("moves"), list):
            saved["moves"] = [_Line(_one_line(move)) for move in moves]
        text = _lay_out(saved, " " * 4)
    except RecursionError:
        raise at(place, Message("nested too deeply")) from None
    # Half of a character cannot be written, but JSON's escape for it can.
    return UnreadGame(kind, text.encode(errors="backslashreplace").decode(), version, place)


def _format_for(entry: Entry) -> int:
    if isinstance(entry, Game):
        return format_of(entry)
    if entry.format > 1 and entry.kind in KINDS:  # it may have been another game that needed it
        with suppress(SaveError):
            return format_of(entry.game)
    return entry.format


def _describe(game: Entry) -> object:
    if isinstance(game, UnreadGame):
        return _Line(game.text)
    heading = heading_of(game)
    lines = [_move_line(player, move.text, dice) for player, move, dice in game.history.steps()]
    return {**converter().unstructure(heading), "moves": lines}


class _Line(str):
    """JSON that is laid out already."""


@lru_cache(maxsize=4096)  # the app saves the same moves again after every new one
def _move_line(player: str, move: str, dice: Dice) -> _Line:
    entry = converter().unstructure(SavedMove(player, move, dice))
    return _Line(_one_line({key: item for key, item in entry.items() if item}))


_one_line = json.JSONEncoder(ensure_ascii=False).encode


def _lay_out(value: Any, indent: str) -> str:
    """JSON for people to read: an entry a line, and a move a line."""
    if isinstance(value, _Line):
        return value
    inner = indent + "  "
    if isinstance(value, dict) and value:
        lines = [f"{inner}{_one_line(key)}: {_lay_out(item, inner)}" for key, item in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list | tuple) and value and isinstance(value[0], dict | _Line):
        return "[\n" + ",\n".join([inner + _lay_out(v, inner) for v in value]) + f"\n{indent}]"
    return _one_line(value)
