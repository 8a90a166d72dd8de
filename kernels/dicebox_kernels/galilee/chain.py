"""The positions of a board, and where each throw leads.

A *row* is a placing of the two pawns, and a *level* one of the scores that a player can hold. A
table has a *line* for each row and level of the player who has just moved, and a column for each
level of the player to move. After these live lines comes a final line for each ending and score.
"""

from enum import IntEnum

import numpy as np
from attrs import evolve, frozen
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]


class Ending(IntEnum):
    GOAL = 0
    CAPTURE = 1
    STALL = 2  # the pawns are locked up: nothing can ever change the scores or end the game


@frozen(eq=False)
class Chain:
    cells: int  # each run of so many rows shares the waiting pawn's cell
    levels: Indices
    leads_to: NDArray[np.int32]  # the line after [row, route, mover's level]
    throws: Indices  # for each equally likely throw, the routes on offer; the first wins a tie
    stalled: NDArray[np.bool_]  # by row
    endings: Indices  # by final line
    finals: Indices  # by final line, the score of the player who has just moved
    edges: Indices  # by final line: 1 if that player wins a tie, -1 if they lose it, else 0

    @property
    def live_lines(self) -> int:
        return len(self.leads_to) * len(self.levels)

    @property
    def has_choices(self) -> bool:
        return bool((self.throws[:, 0] != self.throws[:, 1]).any())

    def table(self, live: Floats | float, final: Floats) -> Floats:
        """A table with these final lines, and `live` on every row."""
        size = len(self.levels)
        table = np.empty((self.live_lines + len(self.finals), size))
        table[: self.live_lines].reshape(-1, size, size)[:] = live
        table[self.live_lines :] = final
        return table


def build(
    *,
    cells: int,
    levels: Indices,
    goal: int,
    following: Indices,
    captures: NDArray[np.bool_],
    effects: Indices,
    scores_after: Indices,
    throws: Indices,
) -> Chain:
    """`following` (the next row), `captures` and `effects` go by row and route.

    `scores_after[effect, level]` is the mover's new score.
    """
    scoring = (scores_after != levels).any(axis=1)
    lively = (captures | scoring[effects]).any(axis=1)
    while (wider := lively | lively[following].any(axis=1)).sum() > lively.sum():
        lively = wider

    finals = np.unique(scores_after)
    live_lines = len(following) * len(levels)
    leads_to = np.empty((*following.shape, len(levels)), np.int32)
    for level, scores in enumerate(scores_after.T):
        score = scores[effects]
        ending = np.select(
            [captures, score >= goal, ~lively[following]],
            [Ending.CAPTURE, Ending.GOAL, Ending.STALL],
            -1,
        )
        # A score that is no level comes only from a position that no game reaches.
        live = following * len(levels) + np.minimum(levels.searchsorted(score), len(levels) - 1)
        final = live_lines + ending * len(finals) + finals.searchsorted(score)
        leads_to[:, :, level] = np.where(ending < 0, live, final)
    endings = np.repeat(np.arange(len(Ending)), len(finals))
    finals = np.tile(finals, len(Ending))
    return Chain(cells, levels, leads_to, throws, ~lively, endings, finals, np.zeros_like(finals))


def with_tiebreak(chain: Chain) -> Chain:
    """The chain twice over: the rows where the player who wins ties moves, then the other's."""
    live, ends = chain.live_lines, len(chain.finals)
    over = chain.leads_to >= live
    halves = chain.leads_to + live, np.where(over, chain.leads_to + live + ends, chain.leads_to)
    return evolve(
        chain,
        leads_to=np.concatenate(halves),
        stalled=np.tile(chain.stalled, 2),
        endings=np.tile(chain.endings, 2),
        finals=np.tile(chain.finals, 2),
        edges=np.repeat([1, -1], ends),
    )
