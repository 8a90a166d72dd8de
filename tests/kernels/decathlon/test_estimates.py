"""The parts of the estimates that have an exact answer."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicebox.games.decathlon.coach.models import build
from dicebox.games.decathlon.rules import events
from dicebox.games.decathlon.rules.shapes import Push
from dicebox_kernels.decathlon.event import FieldState
from dicebox_kernels.decathlon.medals import Medals, awards
from dicebox_kernels.decathlon.solo import Solo
from dicebox_kernels.decathlon.totals import Totals

SOLO = Solo(build(Push(dice=1)))
MODEL = SOLO.event, SOLO.outlooks
# The second of four players is about to make the last attempt.
FIELD = FieldState(
    np.array([[0, 1, 2, 3]]), np.array([[3, 2, 2, 1]]), np.array([[3, 2, 4, 0]]), 2, 1
)


def enumerated(gains, later, mover_result=None):
    """Each place's chance, over every combination of results and later points."""
    outlooks = [SOLO.outlooks[FIELD.turn_of(p)][card] for p, card in enumerate(FIELD.cards[0])]
    if mover_result is not None:
        outlooks[FIELD.place] = np.eye(len(outlooks[0]))[mover_result]
    extras = np.array(list(product(range(len(later)), repeat=4)))
    weights, chances = later[extras].prod(axis=1), np.zeros(4)
    for results in product(*map(np.flatnonzero, outlooks)):
        totals = FIELD.standing + gains(np.array(results)) + extras
        won = totals == totals.max(axis=1, keepdims=True)
        chance = np.prod([outlook[r] for outlook, r in zip(outlooks, results, strict=True)])
        chances += chance * weights @ (won / won.sum(axis=1, keepdims=True))
    return chances


@given(st.lists(st.integers(0, 5), min_size=1, max_size=9))
def test_awards_are_those_of_the_rules(results):
    expected = events.awards([result or None for result in results], "medals")
    assert tuple(awards(np.array(results)[:, None], events.HONOURS)[:, 0]) == expected


def test_totals_are_exact_for_independent_players_ties_included():
    later = np.array([0.2, 0.5, 0.3])
    judge, gains = Totals(*MODEL, later), SOLO.event.points.take
    assert judge.chances(FIELD) == pytest.approx(enumerated(gains, later), abs=1e-12)
    expected = [enumerated(gains, later, result)[FIELD.place] for result in range(6)]
    assert judge.result_payoff(FIELD)[:, 0] == pytest.approx(expected, abs=1e-12)


def test_medals_in_the_last_event_are_within_the_noise_of_the_sample():
    def gains(results):
        return events.awards([result or None for result in results], "medals")

    judge, none = Medals(*MODEL, [], 4, events.HONOURS), np.ones(1)
    assert judge.chances(FIELD) == pytest.approx(enumerated(gains, none), abs=0.02)
    expected = [enumerated(gains, none, result)[FIELD.place] for result in range(6)]
    assert judge.result_payoff(FIELD)[:, 0] == pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize(("behind", "hope"), [(6, True), (7, False)])
def test_medals_leave_hope_exactly_while_the_leader_is_in_reach(behind, hope):
    field = FieldState(np.array([[0, 1]]), np.array([[behind, 0]]), np.array([[0, 0]]))
    chances = Medals(*MODEL, [SOLO.distribution], 2, events.HONOURS).chances(field._replace(turn=2))
    assert (chances[1] > 0) == hope


@pytest.mark.parametrize(
    "judge",
    [Totals(*MODEL, np.ones(3) / 3), Medals(*MODEL, [SOLO.distribution], 4, events.HONOURS)],
)
def test_a_game_has_the_same_payoff_alone_as_in_a_batch(judge):
    standing, cards = np.random.default_rng(4).integers(6, size=(2, 150, 4))
    field = FieldState(np.tile(np.arange(4), (150, 1)), standing, cards, 1, 2)
    together = judge.payoff(field)
    for game in (0, 77, 149):
        assert judge.payoff(field.only([game]))[:, 0] == pytest.approx(together[:, game], abs=1e-12)
