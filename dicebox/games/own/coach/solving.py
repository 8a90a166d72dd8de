"""Every position of a game, found from its opening, and handed to the kernel."""

from array import array
from collections.abc import Hashable

import numpy as np

from dicebox.core.errors import SetupError
from dicebox.core.work import announce, report
from dicebox.games.own.coach import limits
from dicebox.games.own.coach.outcomes import OrderMatters, Outcomes, TooLarge
from dicebox.games.own.coach.table import NO_MOVE, SolvedGame, digests_of
from dicebox.games.own.probe import Rules
from dicebox.spec.coach import Goal
from dicebox_kernels.graphs.chain import Unsettled
from dicebox_kernels.graphs.graph import Floats, Graph, Indices
from dicebox_kernels.graphs.solver import Standoff, solve

SPARE_THROWS = 300_000
REPORT_EVERY = 10_000  # calls of `advance`
CERTAIN = 1 - 1e-9


def solved(rules: Rules, goal: Goal, sign: int, by_digest: bool) -> SolvedGame:
    """`sign` is -1 where a lower value is better."""
    ordered = False
    try:
        graph, payoffs, places = _explored(rules, goal, ordered)
    except OrderMatters:
        ordered = True
    if ordered:  # outside the handler, which would hold on to the first attempt
        graph, payoffs, places = _explored(rules, goal, ordered)
    if not by_digest or (digests := digests_of(places)) is None:
        return SolvedGame(places, *_best_play(graph, payoffs, goal, sign), ordered)
    del places
    values, best = _best_play(graph, payoffs, goal, sign)
    order = digests.argsort()
    return SolvedGame(digests[order], values[order], best[order], ordered)


def _explored(rules: Rules, goal: Goal, ordered: bool) -> tuple[Graph, Floats, dict[Hashable, int]]:
    outcomes, positions = Outcomes(rules, ordered, SPARE_THROWS), [rules.opening()]
    places, count, due = {positions[0]: 0}, 1, 0
    seats, first_move, first_edge = array("b"), array("i", [0]), array("i", [0])
    target, ways, payoffs = array("i"), array("d"), array("d")
    for position in positions:
        probe = rules.probe(position)
        seat, choices = rules.turn(probe)
        if seat is None:
            scores, shares = rules.ending(position)
            payoffs.extend(shares if goal == "win" else scores)
        for move, handful in choices:
            successors = outcomes.of(probe, move, handful)
            for after in successors:
                target.append(place := places.setdefault(after, count))
                if place == count:
                    positions.append(after)
                    count += 1
            ways.extend(successors.values())
            first_edge.append(len(target))
            if (
                count > limits.POSITIONS
                or len(target) > limits.EDGES
                or outcomes.calls > limits.CALLS
            ):
                raise TooLarge
            if outcomes.calls >= due:
                due = outcomes.calls + REPORT_EVERY
                announce()
        seats.append(-1 if seat is None else seat)
        first_move.append(len(first_edge) - 1)
    graph = Graph(*map(np.asarray, (seats, first_move, first_edge, target, ways)))
    return graph, np.asarray(payoffs).reshape(-1, len(rules.players)).T, places


def _best_play(graph: Graph, payoffs: Floats, goal: Goal, sign: int) -> tuple[Floats, Indices]:
    """Beside the seats' values goes the chance that the game ends at all."""
    # Even one who is sure to lose ends the game, and no score is worth a risk of never ending.
    never = -1e-9 if goal == "win" else -1e9 * (1 + abs(payoffs).max(initial=0))
    rows = np.vstack([sign * payoffs, np.ones(payoffs.shape[1])])
    try:
        found, best = solve(graph, rows, np.array([never] * len(payoffs) + [0]), report)
    except Standoff:
        raise SetupError(
            "best play need not end this game: each player would rather wait for the other"
        ) from None
    except Unsettled:
        raise SetupError(
            "the coach's figures do not settle: this game can go round for too long"
        ) from None
    values, ends = found[:-1], found[-1]
    best[ends <= 0] = NO_MOVE
    values = values.clip(0, 1) if goal == "win" else np.where(ends > CERTAIN, sign * values, np.nan)
    return values.T + 0.0, best
