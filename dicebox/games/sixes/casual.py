"""Always roll, and finish off the weakest foe."""

from dicebox.core.move import Move
from dicebox.games.sixes.rules.game import Sixes


def choose(game: Sixes) -> Move:
    foes = game.position.foes
    if not (game.effects and foes.total):
        return game.moves[0]
    hits = foes.hits.tolist()
    return foes.index.hit_moves[hits.index(min(set(hits) - {0}))]
