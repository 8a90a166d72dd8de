"""The last event for three, against a plain search in which each player does their own best."""

from functools import cache
from itertools import product

import numpy as np
import pytest

from dicebox.games.decathlon.coach.models import build
from dicebox.games.decathlon.rules.events import HONOURS, awards
from dicebox.games.decathlon.rules.heights import Bar, Heights
from dicebox.games.decathlon.rules.rounds import Rounds
from dicebox.games.decathlon.rules.shapes import Push, Run
from dicebox_kernels.decathlon.backward import node_values
from dicebox_kernels.decathlon.chase import Chase
from dicebox_kernels.decathlon.choice import expected
from dicebox_kernels.decathlon.climb import Climb
from dicebox_kernels.decathlon.event import FieldState
from dicebox_kernels.decathlon.finale import solve_aims
from dicebox_kernels.decathlon.podium import Podium

SEATS = (0, 1, 2)
RUN, PUSH = Run(sets=2, size=1, rethrows=1), Push(dice=2)
BAR = Bar(fewest=1, dice=2, foul=1, first=6, rise=3, tries=2)


def search(shape, standing, scoring):
    known = {}

    def shares(contest):
        if contest.over:
            totals = np.add(standing, awards(contest.results, scoring))
            return (totals == totals.max()) / (totals == totals.max()).sum()
        if contest.key not in known:
            means = [mean(contest, move) for move in contest.moves]
            known[contest.key] = max(means, key=lambda shares: round(shares[contest.seat], 9))
        return known[contest.key]

    def mean(contest, move):
        throws = list(product(range(1, 7), repeat=contest.dice_due(move)))
        return sum(shares(contest.step(move, dice)[0]) for dice in throws) / len(throws)

    if isinstance(shape, Bar):
        return shares(Heights(shape, SEATS, ((),) * 3, shape.first, SEATS))
    return shares(Rounds(shape, SEATS, ((),) * 3))


@cache
def finale(shape, scoring):
    event = build(shape)
    if isinstance(shape, Bar):
        return Climb(event, HONOURS if scoring == "medals" else None)
    aims = solve_aims(event)
    return Chase(event, aims) if scoring == "points" else Podium(event, aims, HONOURS)


@pytest.mark.parametrize(
    ("shape", "scoring", "standing", "gap"),
    [
        (RUN, "points", (3, 1, 0), 0.01),
        (RUN, "medals", (1, 0, 0), 0.03),
        (BAR, "points", (3, 3, 0), 1e-6),
        (BAR, "medals", (0, 0, 0), 1e-6),
        (BAR, "medals", (1, 1, 0), 0.01),
    ],
    ids=repr,
)
def test_everyones_chance_is_near_that_of_the_search(shape, scoring, standing, gap):
    judge = finale(shape, scoring)
    field = FieldState(np.array([SEATS]), np.array([standing]), np.zeros((1, 3), int))
    plan = judge.event.turns[0].plans.full
    wins = node_values(plan, judge.payoff(field))[:, 0]
    found = expected(plan, [wins], judge.shares(field)[0])[plan.start]
    assert found == pytest.approx(search(shape, standing, scoring), abs=gap)


@pytest.mark.parametrize("scoring", ["points", "medals"])
@pytest.mark.parametrize("shape", [PUSH, BAR], ids=repr)
def test_a_game_has_the_same_chances_alone_as_in_a_batch(shape, scoring):
    standing, cards = np.random.default_rng(4).integers(6, size=(2, 70, 4))
    field = FieldState(np.tile(np.arange(4), (70, 1)), standing, cards, 2, 1)
    judge = finale(shape, scoring)
    together = judge.payoff(field)
    assert judge.shares(field).sum(axis=2) == pytest.approx(1, abs=1e-5)
    for game in (0, 37, 69):
        assert judge.payoff(field.only([game]))[:, 0] == pytest.approx(together[:, game], abs=1e-6)
