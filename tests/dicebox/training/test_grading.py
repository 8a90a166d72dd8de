from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest

import dicebox
from dicebox.training.grading import grade
from dicebox.training.interval import mean_loss
from dicebox.training.levels import CASUAL
from dicebox.training.measure import cost


def test_casual_gives_away_what_its_scores_fall_short_by_with_less_spread():
    result = grade("casual", 60, seed=1)
    assert result.loss.low < CASUAL < result.loss.high
    assert result.loss.error * 60**0.5 == pytest.approx(6, abs=1.5)
    assert sum(lost.value for lost in result.by_event.values()) == pytest.approx(result.loss.value)
    assert "Amateur" in str(result) and len(result.to_frame()) == 11


def test_a_bot_that_keeps_its_first_throw_gives_away_the_exact_figure():
    result = grade(lambda game: game.moves[0], 300, events=["hurdles"], seed=1)
    assert result.loss.low < 21.375403087 - 17.5 < result.loss.high


@pytest.mark.parametrize("n", [1, 3, 10, 100])
@pytest.mark.parametrize(
    ("mistakes", "cost"), [(0.01, 25), (0.1, 10), (0.5, 3), (10, 2), (50, 2)], ids=str
)
def test_the_interval_holds_the_true_loss_for_few_games_and_rare_mistakes(n, mistakes, cost):
    draw = np.random.default_rng(1)
    games = draw.gamma(4 * draw.poisson(mistakes, (300, n)), cost / 4)
    found = [mean_loss(losses) for losses in games]
    assert all(0 <= each.low <= each.value < each.high for each in found)
    assert np.mean([each.low <= mistakes * cost <= each.high for each in found]) >= 0.93


def test_the_interval_is_the_binomial_one_for_blunders_and_the_normal_one_for_many_games():
    assert mean_loss([0] * 200).high == pytest.approx(30 * (1 - 0.025 ** (1 / 200)), rel=1e-3)
    two_in_ten = mean_loss([100] * 2 + [0] * 8)
    assert (two_in_ten.low, two_in_ten.high) == pytest.approx((2.521, 55.61), abs=0.01)
    many = mean_loss(np.random.default_rng(1).gamma(9, 2, 100_000))
    assert many.high - many.low == pytest.approx(2 * 1.96 * many.error, rel=0.02)


def test_a_few_faultless_games_do_not_prove_a_faultless_bot():
    result = grade("expert", 3, events=["hurdles"])
    assert "0.00 to 21.23" in str(result) and result.by_event == {"hurdles": result.loss}


def test_the_worst_mistakes_differ_and_open_from_their_codes():
    result = grade("random", 15, events=["discus", "1500m"], seed=1)
    costs = [slip.cost for slip in result.mistakes]
    assert costs == sorted(set(costs), reverse=True) and len(costs) == 5
    for slip in result.mistakes:
        assert cost(dicebox.loads(slip.code), slip.move) == slip.cost
        assert slip.code in str(result)


def test_a_bot_never_sees_the_seed_of_its_game():
    seen = set()
    result = grade(lambda game: seen.add(game.seed) or game.moves[0], 3, events=["400m"], seed=1)
    assert seen and seen.isdisjoint({"1", *(dicebox.loads(m.code).seed for m in result.mistakes)})


def test_an_executor_changes_nothing():
    alone = grade("random", 25, events=["javelin"], seed=4)
    for pool in (ThreadPoolExecutor(2), ProcessPoolExecutor(1, get_context("spawn"))):
        with pool:
            assert grade("random", 25, events=["javelin"], seed=4, executor=pool) == alone


@pytest.mark.parametrize(
    "wrong", [{"bot": "casul"}, {"bot": None}, {"n": 0}, {"events": "discus"}, {"executor": 2}]
)
def test_bad_arguments_are_refused(wrong):
    with pytest.raises(dicebox.SetupError):
        grade(**{"bot": "casual", **wrong})
