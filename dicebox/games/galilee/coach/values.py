"""A solved board, and reading it without NumPy."""

from attrs import frozen

from dicebox.games.galilee.coach.layout import UNIT, Layout
from dicebox.games.galilee.rules.board import Cell
from dicebox.games.galilee.rules.trip import locked
from dicebox.spec.coach import Goal

DIGITS = 4
STEP: dict[Goal, float] = {"win": 2.0**-26, "points": 2.0**-20}


def payoff(goal: Goal, mine: int, theirs: int, stalled: bool = False, edge: int = 0) -> float:
    """What an ending is worth. Nobody wins a game that has stalled, but its scores stand.

    `edge` is 1 for a player who wins ties, and -1 for one who loses them.
    """
    if goal == "points":
        return float(mine)
    return 0.0 if stalled else ((mine + edge > theirs) + (mine + edge >= theirs)) / 2


@frozen(eq=False, repr=False)
class BoardValues:
    """What each position is worth to the player who waits, as a count of `STEP`.

    `digits` holds every count's first byte, then every second byte and so on, which packs well.
    """

    layout: Layout
    goal: Goal
    digits: bytes
    error: float

    def waiting(self, cell: Cell, score: int, rival: Cell, rival_score: int) -> float:
        layout, size = self.layout, len(self.layout.levels)
        if self.goal == "win" and locked(layout.board, cell, rival):
            return 0.0  # the table cannot tell, where swamps go on eating a head start
        line = layout.row(rival, cell, (rival_score, score)) * size + layout.level(score)
        place = line * size + layout.level(rival_score)
        count = int.from_bytes(self.digits[place :: len(self.digits) // DIGITS])
        return count * STEP[self.goal] + (score % UNIT if self.goal == "points" else 0)
