"""A person's name: finding it whatever its case, and putting another in its place."""

import json
from contextlib import suppress
from typing import Any, Generic, Self, TypeVar

from attrs import evolve

from dicebox.core.errors import DiceboxError
from dicebox.core.game import Game
from dicebox.core.names import find_name, name_key
from dicebox.core.options import options_of
from dicebox.profile.folder import Renaming
from dicebox.saves.codes import read_code
from dicebox.saves.saved_game import heading_of, set_up

T = TypeVar("T")


class ByPerson(Generic[T]):
    """A file with an entry for each person. It says only how one entry joins another."""

    players: dict[str, T]

    def give(self, name: str, given: T) -> None:
        raise NotImplementedError

    def entry(self, name: str, blank: T) -> T:
        """The person's entry. If they have none, `blank` becomes it."""
        return self.players.setdefault(find_name(name, self.players) or name, blank)

    def rename(self, renaming: Renaming) -> None:
        found = find_name(renaming.old, self.players)
        if found and not renaming.game and name_key(found) != name_key(renaming.new):
            self.give(renaming.new, self.players.pop(found))

    def merge(self, earlier: Self) -> None:
        for name, given in earlier.players.items():
            self.give(name, given)


def renamed_in(code: str, renaming: Renaming) -> Game | None:
    """A stored game under the new name; `None` if it is to stay as it is."""
    with suppress(DiceboxError):  # it may be damaged, or its rules may refuse that name
        game = read_code(code)
        if renaming.game or not find_name(renaming.old, game.bots):
            renamed = with_player_renamed(game, renaming.old, renaming.new)
            return None if renamed is game else renamed
    return None


def with_player_renamed(game: Game, old: str, name: str) -> Game:
    """The game itself if nobody in it is called `old`, or if `name` plays in it already."""
    found = find_name(old, game.players)
    if found is None or find_name(name, game.players) not in (None, found):
        return game

    def renamed(player: str) -> str:
        return name if player == found else player

    shapes = {option.name: option.shape for option in options_of(game.options_type)}

    def in_option(key: str, value: Any) -> Any:
        if shapes[key] == "players":
            return list(map(renamed, value))
        if shapes[key] == "per-player":
            return [[renamed(player), given] for player, given in value]
        return value

    saved = heading_of(game)
    options = json.loads(json.dumps(saved.options))  # `set_up` takes lists, as a file has them
    heading = evolve(
        saved,
        players=tuple(map(renamed, saved.players)),
        bots={renamed(player): bot for player, bot in saved.bots.items()},
        options={key: in_option(key, value) for key, value in options.items()},
    )
    copy = set_up(heading, "")
    for _player, move, dice in game.history.steps():
        names_them = move.verb in game.player_verbs and move.name == found
        copy = copy.play(evolve(move, name=name) if names_them else move, dice)
    return copy
