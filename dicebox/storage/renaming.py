"""The same game, with one player under another name."""

from attrs import asdict, evolve

from dicebox.core.game import Game
from dicebox.core.names import find_name
from dicebox.kinds import new


def with_player_renamed(game: Game, old: str, name: str) -> Game:
    """The game itself if no person in it is called `old`, or if `name` plays in it already."""
    found = find_name(old, game.players)
    if found is None or found in game.bots or find_name(name, game.players) not in (None, found):
        return game

    def renamed(value: object) -> object:
        if isinstance(value, tuple):
            return tuple(map(renamed, value))
        return name if value == found else value

    options = asdict(game.options, recurse=False)
    copy = new(
        game.kind,
        [name if player == found else player for player in game.players],
        seed=game.seed,
        bots=game.bots,
        **options | {key: renamed(v) for key, v in options.items() if isinstance(v, tuple)},
    )
    for _player, move, dice in game.history.steps():
        copy = copy.play(evolve(move, name=name) if move.name == found else move, dice)
    return evolve(copy, tags=game.tags)
