"""Handing a board to the kernels. Every move in their tables comes from `travel`."""

from functools import lru_cache

import numpy as np

from dicebox.core.work import announce, report
from dicebox.games.galilee.coach.layout import ROUTES, THROWS, Layout, offered
from dicebox.games.galilee.coach.values import DIGITS, STEP, BoardValues, payoff
from dicebox.games.galilee.rules.trip import GOAL, travel
from dicebox.spec.coach import Goal
from dicebox_kernels.galilee.chain import Chain, Ending, Floats, build, with_tiebreak
from dicebox_kernels.galilee.solver import Policy, Solver

NOISE = 1e-7


@lru_cache(maxsize=1)
def chain_of(layout: Layout, choose_left: bool) -> Chain:
    scores_after: dict[tuple[int, ...], int] = {}
    steps = np.empty((len(layout.placings), len(ROUTES), 3), np.intp)
    for row, (mover, waiter) in enumerate(layout.placings):
        announce()  # a large board takes a second, which must be open to stopping
        for route, dice in enumerate(ROUTES):
            trip = travel(layout.board, mover, waiter, *dice)
            scores = tuple(map(trip.score_after, layout.levels))
            effect = scores_after.setdefault(scores, len(scores_after))
            steps[row, route] = layout.row(waiter, trip.end), trip.capture, effect
    chain = build(
        cells=2 * layout.length,
        levels=np.array(layout.levels),
        goal=GOAL,
        following=steps[..., 0],
        captures=steps[..., 1].astype(bool),
        effects=steps[..., 2],
        scores_after=np.array(list(scores_after)),
        throws=np.array([offered(dice, choose_left) for dice in THROWS]),
    )
    return with_tiebreak(chain) if layout.uneven else chain


def final_lines(chain: Chain, goal: Goal, *, rival: bool = False) -> Floats:
    """What each ending is worth to the player who brought it about, or to their rival."""
    stalls, levels = chain.endings == Ending.STALL, chain.levels.tolist()
    ends = zip(chain.finals.tolist(), stalls.tolist(), chain.edges.tolist(), strict=True)

    def worth(other: int, ender: int, stalled: bool, edge: int) -> float:
        if rival:
            return payoff(goal, other, ender, stalled, -edge)
        return payoff(goal, ender, other, stalled, edge)

    return np.array([[worth(level, *end) for level in levels] for end in ends])


def solve(
    layout: Layout, choose_left: bool, goal: Goal, wins: BoardValues | None = None
) -> tuple[bytes, float]:
    """The digits and error of a `BoardValues`. Points under the house rule need `wins`."""
    chain = chain_of(layout, choose_left)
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


def policy(solver: Solver, wins: BoardValues | None) -> Policy:
    """The choices of players who go by `wins`, which is `None` where there is no choice."""
    return solver.policy(expand(solver.chain, wins)) if wins else [None] * len(solver.blocks)


def expand(chain: Chain, table: BoardValues) -> Floats:
    """A stored table as the kernels take it."""
    size = len(chain.levels)
    digits = np.frombuffer(table.digits, np.uint8).reshape(DIGITS, -1).T.copy()
    live = digits.view(">u4").reshape(-1, size, size) * STEP[table.goal]
    return chain.table(live, final_lines(chain, table.goal))
