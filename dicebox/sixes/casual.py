"""Always roll, and finish off the weakest foe."""

from dicebox.core.move import Move
from dicebox.sixes.rules.game import Sixes


def choose(game: Sixes) -> Move:
    foes = game.foes
    hits = [move for move in game.moves if move.verb == "hit"]
    return min(hits, key=lambda move: foes[str(move.name)], default=game.moves[0])
