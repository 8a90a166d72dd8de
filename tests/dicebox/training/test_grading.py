from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import pytest

import dicebox
from dicebox.training.grading import grade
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
