"""A solved board, and reading it without NumPy."""

from attrs import frozen

from dicebox.analysis.coach import Goal
from dicebox.galilee.coach.layout import Layout
from dicebox.galilee.rules.board import Cell

DIGITS = 4
STEP: dict[Goal, float] = {"win": 2.0**-26, "points": 2.0**-20}


def payoff(goal: Goal, mine: int, theirs: int, stalled: bool = False) -> float:
    """What an ending is worth. Nobody wins a game that has stalled, but its scores stand."""
    if goal == "points":
        return float(mine)
    return 0.0 if stalled else ((mine > theirs) + (mine >= theirs)) / 2


@frozen(eq=False, repr=False)
class Table:
    """What each position is worth to the player who waits, as a count of `STEP`.

    `digits` holds every count's first byte, then every second byte and so on, which packs well.
    """

    layout: Layout
    goal: Goal
    digits: bytes
    error: float

    def waiting(self, cell: Cell, score: int, rival: Cell, rival_score: int) -> float:
        levels = self.layout.levels
        line = self.layout.row(rival, cell) * len(levels) + levels.index(score)
        place = line * len(levels) + levels.index(rival_score)
        return int.from_bytes(self.digits[place :: len(self.digits) // DIGITS]) * STEP[self.goal]
