"""Why the best move is best, in a sentence."""

from dicebox.analysis.coach import Goal
from dicebox.decathlon.coach.choosing import best_move
from dicebox.decathlon.rules.game import Decathlon
from dicebox.decathlon.text import label


def why(game: Decathlon, goal: Goal) -> str:
    return label(game, best_move(game, goal))
