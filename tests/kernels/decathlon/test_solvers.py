"""The exact solvers against a plain search of the rules engine, on events small enough for it."""

from functools import cache

import numpy as np
import pytest

from dicebox.games.decathlon.coach.models import build
from dicebox.games.decathlon.rules.events import awards
from dicebox.games.decathlon.rules.heights import Bar
from dicebox.games.decathlon.rules.shapes import Leap, Push, Run, Throw
from dicebox_kernels.decathlon import duel
from dicebox_kernels.decathlon.backward import NARROW, node_values
from dicebox_kernels.decathlon.solo import Solo
from tests.kernels.decathlon.searching import opening, search

SMALL = [
    Run(sets=2, size=1, rethrows=2),
    Push(dice=2),
    Throw(dice=2, faces=(1, 3)),
    Leap(dice=2, limit=3),
    Bar(fewest=1, dice=2, foul=1, first=6, rise=3, tries=2),
]
RISING = np.cumsum(np.random.default_rng(1).dirichlet(np.ones(41)))
JAGGED = np.random.default_rng(2).random(41)


@pytest.mark.parametrize("shape", SMALL, ids=repr)
def test_solo_mean_and_distribution_match_the_search(shape):
    solo, mean = Solo(build(shape)), search(opening(shape, (0,)), lambda result: result)
    assert solo.mean == pytest.approx(mean, abs=1e-12)
    assert solo.distribution @ solo.event.points == pytest.approx(mean, abs=1e-12)
    assert solo.distribution.sum() == pytest.approx(1)


@pytest.mark.parametrize(
    ("shape", "rising"), [*((shape, False) for shape in SMALL), (SMALL[2], True)], ids=repr
)
def test_duel_matches_the_search_whether_or_not_a_lead_helps(shape, rising):
    curve = RISING if rising else JAGGED
    expected = search(opening(shape, (0, 1)), lambda a, b: float(duel.at(curve, 2 + a - b)))
    solved = duel.solve(build(shape), duel.Terms(), curve, np.array([0, 2, 7]))
    assert solved[0][0, 0, 1] == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("curve", [RISING, JAGGED], ids=["rising", "jagged"])
@pytest.mark.parametrize("shape", [Push(3), Throw(3, (2, 4, 6)), Leap(4, 6, attempts=2)], ids=repr)
def test_many_leads_at_once_are_worth_what_each_is_alone(shape, curve):
    event, leads = build(shape).by_dice, np.arange(-9, 40)
    together = duel.solve(event, duel.Terms(), curve, leads)
    for place in (0, 10, 17):
        alone = duel.solve(event, duel.Terms(), curve, leads[[place]])
        for one, many in zip(alone, together, strict=True):
            assert abs(one[..., 0] - many[..., place]).max() < 1e-12


@pytest.mark.parametrize("by_seat", [False, True])
def test_the_leader_goes_first_in_a_curve(by_seat):
    shape = SMALL[0]
    after = JAGGED if by_seat else (JAGGED + duel.mirror(JAGGED)) / 2
    curve = duel.curve_before(build(shape), duel.Terms(by_seat=by_seat), after, 3)

    def chance(lead, order):
        return search(opening(shape, order), lambda a, b: float(duel.at(after, lead + a - b)))

    level = chance(0, (0, 1)) if by_seat else (chance(0, (0, 1)) + chance(0, (1, 0))) / 2
    expected = [chance(-1, (1, 0)), level, chance(1, (0, 1))]
    assert duel.at(curve, np.array([-1, 0, 1])) == pytest.approx(expected, abs=1e-12)


def honours_gained(mine, theirs):
    return int(np.subtract(*awards([mine, theirs], "medals")))


@pytest.mark.parametrize("by_seat", [False, True])
@pytest.mark.parametrize(
    "shapes",
    [
        (Push(dice=1), Run(sets=1, size=1, rethrows=1)),
        (Bar(fewest=1, dice=1, foul=1, first=3, rise=2, tries=2), Throw(dice=1, faces=(1, 3))),
    ],
    ids=repr,
)
def test_a_championship_of_two_events_matches_the_search(shapes, by_seat):
    @cache
    def chance(done, lead):
        if done == len(shapes):
            return (1 + np.sign(lead)) / 2
        orders = [(0, 1)] * (lead >= 0) + [(1, 0)] * (lead < 0 or (lead == 0 and not by_seat))

        def payoff(mine, theirs):
            return chance(done + 1, lead + honours_gained(mine, theirs))

        return np.mean([search(opening(shapes[done], order), payoff, None) for order in orders])

    curve, leads = duel.FINISH, [-1, 0, 2]
    for shape in reversed(shapes):
        curve = duel.curve_before(build(shape), duel.Terms((3, 2, 1), by_seat), curve, 50)
    expected = [chance(0, lead) for lead in leads]
    assert duel.at(curve, np.array(leads)) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("shape", [Leap(dice=5, limit=8), Throw(6, (1, 3, 5))], ids=repr)
def test_the_lean_plan_and_both_ways_of_solving_agree_on_rising_payoffs(shape):
    plans = build(shape).turns[0].plans
    payoff = np.random.default_rng(3).random((len(plans.full.marks), NARROW + 1)).cumsum(axis=0)
    wide = node_values(plans.full, payoff)
    assert node_values(plans.full, payoff[:, :1]) == pytest.approx(wide[:, :1], abs=1e-12)
    assert node_values(plans.lean, payoff)[-1] == pytest.approx(wide[-1], abs=1e-12)
