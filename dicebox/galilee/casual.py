"""Under the house rule: take the better-paying die, and never capture into a loss."""

from dicebox.core.move import Move
from dicebox.galilee.rules.game import Galilee


def choose(game: Galilee) -> Move:
    name = str(game.turn)

    def appeal(move: Move) -> tuple[int, int]:
        after = game.play(move)
        ending = 0 if not after.over else 1 if name in after.winners else -1
        return ending, after.scores[name]

    return max(game.moves, key=appeal)
