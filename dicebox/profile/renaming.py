"""The same game, with one player under another name."""

from attrs import evolve

from dicebox.core.game import Game
from dicebox.core.names import find_name
from dicebox.saves.saved_game import heading_of, set_up


def with_player_renamed(game: Game, old: str, name: str) -> Game:
    """The game itself if no person in it is called `old`, or if `name` plays in it already."""
    found = find_name(old, game.players)
    if found is None or found in game.bots or find_name(name, game.players) not in (None, found):
        return game

    def renamed(value: object) -> object:
        if isinstance(value, list | tuple):
            return list(map(renamed, value))
        return name if value == found else value

    saved = heading_of(game)
    players = tuple(name if player == found else player for player in game.players)
    options = {k: v if isinstance(v, str) else renamed(v) for k, v in saved.options.items()}
    copy = set_up(evolve(saved, players=players, options=options), "")
    for _player, move, dice in game.history.steps():
        copy = copy.play(evolve(move, name=name) if move.name == found else move, dice)
    return copy
