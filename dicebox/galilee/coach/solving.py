"""Handing a board to the kernels. Every move in their tables comes from `travel`."""

from functools import lru_cache

import numpy as np

from dicebox.analysis.coach import Goal
from dicebox.galilee.coach.layout import ROUTES, THROWS, layout_of, offered
from dicebox.galilee.coach.table import DIGITS, STEP, Table, payoff
from dicebox.galilee.rules.board import Board
from dicebox.galilee.rules.trip import GOAL, travel
from dicebox.progress import report
from dicebox_kernels.galilee.chain import Chain, Ending, Floats, build
from dicebox_kernels.galilee.solver import Policy, Solver

NOISE = 1e-7


@lru_cache(maxsize=1)
def chain_of(board: Board, choose_left: bool) -> Chain:
    layout = layout_of(board)
    scores_after: dict[tuple[int, ...], int] = {}
    steps = np.empty((len(layout.placings), len(ROUTES), 3), np.intp)
    for row, (mover, waiter) in enumerate(layout.placings):
        for route, dice in enumerate(ROUTES):
            trip = travel(board, mover, waiter, *dice)
            scores = tuple(map(trip.score_after, layout.levels))
            effect = scores_after.setdefault(scores, len(scores_after))
            steps[row, route] = layout.row(waiter, trip.end), trip.capture, effect
    return build(
        cells=2 * layout.length,
        levels=np.array(layout.levels),
        goal=GOAL,
        following=steps[..., 0],
        captures=steps[..., 1].astype(bool),
        effects=steps[..., 2],
        scores_after=np.array(list(scores_after)),
        throws=np.array([offered(dice, choose_left) for dice in THROWS]),
    )


def final_lines(chain: Chain, goal: Goal, *, rival: bool = False) -> Floats:
    """What each ending is worth to the player who brought it about, or to their rival."""
    ends = zip(chain.finals.tolist(), (chain.endings == Ending.STALL).tolist(), strict=True)
    levels = chain.levels.tolist()

    def worth(ender: int, other: int, stalled: bool) -> float:
        return payoff(goal, other, ender, stalled) if rival else payoff(goal, ender, other, stalled)

    return np.array([[worth(score, level, stalled) for level in levels] for score, stalled in ends])


def solve(
    board: Board, choose_left: bool, goal: Goal, wins: Table | None = None
) -> tuple[bytes, float]:
    """A `Table`'s digits and error. Points under the house rule need the table of `wins`."""
    chain = chain_of(board, choose_left)
    solver, error = Solver(chain, report), 0.0
    own, rival_ends = final_lines(chain, goal), final_lines(chain, goal, rival=True)
    if goal == "win" and not chain.stalled.any():
        values = solver.contest(own)
    elif goal == "win" and choose_left:
        values, error = solver.each_for_themselves(own, rival_ends)
    else:
        values = solver.against(policy(solver, wins), own, rival_ends)
    live = values[: chain.live_lines]
    live /= STEP[goal]
    steps = np.rint(live, out=live).clip(0, out=live).astype(">u4")
    return steps.view(np.uint8).reshape(-1, DIGITS).T.tobytes(), error if error > NOISE else 0.0


def policy(solver: Solver, wins: Table | None) -> Policy:
    """The choices of players who go by `wins`, which is `None` where there is no choice."""
    return solver.policy(expand(solver.chain, wins)) if wins else [None] * len(solver.blocks)


def expand(chain: Chain, table: Table) -> Floats:
    """A stored table as the kernels take it."""
    size = len(chain.levels)
    digits = np.frombuffer(table.digits, np.uint8).reshape(DIGITS, -1).T.copy()
    live = digits.view(">u4").reshape(-1, size, size) * STEP[table.goal]
    return chain.table(live, final_lines(chain, table.goal))
