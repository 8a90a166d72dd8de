"""What random games tell of a game that does not say."""

from collections.abc import Iterator
from functools import cache

from dicebox.analysis.bots import random
from dicebox.core.game import Game, start
from dicebox.games.own.checked import written_of

LONGEST = 1000  # moves of one game


def positions(opening: Game, moves: int) -> Iterator[Game]:
    """So many, from games on the same dice each time."""
    game = opening.reseed(0)
    for made in range(moves):
        yield game
        is_done = game.over or len(game.history) >= LONGEST
        game = opening.reseed(made + 1) if is_done else game.play(random(game))


@cache
def lowest_wins(game_type: type[Game]) -> bool:
    """As the game says, or else as its own `winners` shows."""
    written = written_of(game_type)
    if game_type.lowest_wins or written.winners is Game.winners or game_type.seats[-1] < 2:
        return game_type.lowest_wins
    count = next(count for count in game_type.seats if count > 1)
    leaning = 0
    for game in positions(start(game_type, [f"P{seat}" for seat in range(count)]), 3000):
        for score in (game.scores[name] for name in game.winners):
            leaning += (score == min(game.standing)) - (score == max(game.standing))
    return leaning > 0
