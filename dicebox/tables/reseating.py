"""A game's set-up, under other names and on fresh dice."""

from collections.abc import Mapping, Sequence
from itertools import cycle

from attrs import asdict

from dicebox.core.errors import Message
from dicebox.core.game import Game
from dicebox.core.language import in_every_language
from dicebox.core.names import find_name
from dicebox.core.options import options_of
from dicebox.games import new


def is_stock_name(name: str) -> bool:
    """A new table's seats have these, so whoever took one would learn of every unlisted table."""
    stems = Message("Friend"), Message("Player"), Message("Hero")
    names = [said for stem in stems for said in in_every_language(stem)]
    return find_name(name.rstrip(" 0123456789"), names) is not None


def reseated(game: Game, players: Sequence[str]) -> Game:
    """A new game with no bots. A player's pool or head start goes with the name, or the seat."""
    options = asdict(game.options, recurse=False)
    owners = {
        name: name if name in game.players else earlier
        for name, earlier in zip(players, cycle(game.players))
    }
    for option in options_of(type(game.options)):
        if option.shape == "players":  # such as those who come late
            options[option.name] = [n for n, old in owners.items() if old in options[option.name]]
        elif option.shape == "per-player":
            values = dict(options[option.name])
            options[option.name] = {n: values[old] for n, old in owners.items() if old in values}
    return new(game.kind, players, league=game.league, **options)


def renamed(game: Game, names: Mapping[str, str]) -> Game:
    """A new game with the same bots."""
    fresh = reseated(game, [names.get(name, name) for name in game.players])
    return fresh.with_bots({names.get(name, name): bot for name, bot in game.bots.items()})
