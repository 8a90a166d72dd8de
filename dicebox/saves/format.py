"""The save format: a game is its set-up and its moves, and loading replays them."""

import json
from functools import lru_cache
from typing import Any

from attrs import frozen

from dicebox.core.dice import Dice
from dicebox.core.errors import DiceboxError, Message, SaveError, quote
from dicebox.core.game import Game
from dicebox.core.names import find_name, names_as_saved
from dicebox.saves.codes import holds_code
from dicebox.saves.saved_game import (
    SavedGame,
    SavedMove,
    format_of,
    heading_of,
    report_replay,
    set_up,
)
from dicebox.saves.session import Session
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

FORMAT = 3  # the newest; a save that uses nothing new is written as format 1


@frozen
class GameFile:
    format: int
    game: SavedGame


@frozen
class SessionFile:
    format: int
    games: tuple[SavedGame, ...]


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
        version = max(map(format_of, value.values()), default=1)
        file = {"format": version, "games": [_describe(game) for game in value.values()]}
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
        return _replay(structure(data, GameFile, "").game, "game")
    saved = structure(data, SessionFile, "").games
    games = (_replay(game, f"games[{index}]") for index, game in enumerate(saved))
    try:
        return Session(games)
    except SaveError:
        raise
    except DiceboxError as error:
        raise at("games", error.message) from None


def _describe(game: Game) -> dict[str, Any]:
    heading = heading_of(game)
    lines = [_move_line(player, move.text, dice) for player, move, dice in game.history.steps()]
    return {**converter().unstructure(heading), "moves": lines}


class _Line(str):
    """JSON that is laid out already."""


@lru_cache(maxsize=4096)  # the app saves the same moves again after every new one
def _move_line(player: str, move: str, dice: Dice) -> _Line:
    entry = converter().unstructure(SavedMove(player, move, dice))
    return _Line(_one_line({key: item for key, item in entry.items() if item}))


@names_as_saved()
def _replay(saved: SavedGame, place: str) -> Game:
    game = set_up(saved, place)
    for index, entry in enumerate(saved.moves):
        report_replay(index, len(saved.moves))
        try:
            if game.turn is not None and not find_name(entry.player, [game.turn]):
                raise SaveError(
                    "{turn} is to move, not {name}", turn=quote(game.turn), name=quote(entry.player)
                )
            game = game.play(entry.move, entry.dice)
        except DiceboxError as error:
            cause = Message(
                "move {number} ({move}) is illegal: {cause}",
                number=index + 1,
                move=quote(entry.move),
                cause=error.message,
            )
            raise at(f"{place}.moves[{index}]", cause) from None
    return game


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
