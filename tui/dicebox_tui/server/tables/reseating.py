"""A game's set-up, under other names and on fresh dice."""

from collections.abc import Mapping, Sequence
from itertools import cycle

from attrs import asdict

from dicebox import Game, new

PER_PLAYER = ("pools", "scores")  # the options that give each player a value


def reseated(game: Game, players: Sequence[str]) -> Game:
    """A new game with no bots. A player's pool or head start goes with the name, or the seat."""
    options = asdict(game.options, recurse=False)
    options.pop("late", None)  # everyone is there from the start
    for option in options.keys() & PER_PLAYER:
        values = dict(options[option])
        owners = {
            name: name if name in game.players else earlier
            for name, earlier in zip(players, cycle(game.players))
        }
        options[option] = {name: values[old] for name, old in owners.items() if old in values}
    return new(game.kind, players, **options)


def renamed(game: Game, names: Mapping[str, str]) -> Game:
    """A new game with the same bots."""
    fresh = reseated(game, [names.get(name, name) for name in game.players])
    return fresh.with_bots({names.get(name, name): bot for name, bot in game.bots.items()})
