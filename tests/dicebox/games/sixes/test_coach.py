"""The odds of a pool and the coach of a scene, held to the rules engine."""

from collections import Counter
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

import dicebox
from dicebox import odds
from dicebox.analysis.bots import BUILT_IN
from dicebox.spec.registry import coach_of
from tests.dicebox.games.sixes.test_directing import directed


def scene(**options):
    defaults = {"pools": {"Kai": 2, "Mo": 3, "Zed": 1}, "foes": {"Guard": 1, "Captain": 3}}
    return dicebox.new("sixes", ["Kai", "Mo", "Zed"], **defaults | options)


def values(game):
    return coach_of(game).seat_values(game, "points").values


@pytest.mark.parametrize("pool", [1, 2, 3, 4])
def test_the_odds_count_the_throws_of_the_engine(pool):
    game = dicebox.new("sixes", ["Kai"], pools={"Kai": pool}, foes={"Guard": 1, "Imp": 1})
    after = [game.play("roll", dice) for dice in product(range(1, 7), repeat=pool)]

    def share(test):
        return Fraction(sum(map(test, after)), len(after))

    counts = Counter(game.effects for game in after)
    assert odds.sixes(pool) == {k: Fraction(times, len(after)) for k, times in counts.items()}
    assert odds.success(pool) == share(lambda game: game.outcome != "failure")
    assert odds.critical(pool) == share(lambda game: game.outcome == "critical")
    assert odds.effects(pool, 1) == share(lambda game: game.effects >= 1)
    assert odds.down(game) == share(lambda game: game.effects >= 2)


def test_the_published_figures():
    assert round(float(odds.sixes(10).at_least(3)), 4) == 0.2248
    assert [round(float(odds.critical(pool)), 3) for pool in (4, 5)] == [0.132, 0.196]


def test_a_pool_of_a_thousand_is_exact():
    sixes = odds.sixes(1000)
    assert (sum(sixes.values()), sixes.mean) == (1, Fraction(1000, 6))
    assert sixes[1000] == odds.effects(1000, 1000) == Fraction(1, 6**1000)
    assert sixes.stdev == pytest.approx((1000 * 5 / 36) ** 0.5)
    assert "166.67" in str(sixes)


@pytest.mark.parametrize("pool", [0, 1001, 2.0, "four", "0d6", True, None])
def test_a_bad_pool_is_refused(pool):
    for ask in (odds.sixes, odds.success, odds.critical):
        with pytest.raises(dicebox.SetupError, match="1 to 1000"):
            ask(pool)


def test_downing_the_foes_left():
    game = scene(foes={"Guard": 2})
    assert odds.down(game, 3) == Fraction(16, 216)
    assert odds.down(game.play("roll", [6, 6])) == 1
    assert odds.down(game.play("roll", [6, 1])) == 0
    assert odds.down(scene(foes={"Guard": 1}, rule="base")) == 0
    with pytest.raises(dicebox.SetupError, match="scene"):
        odds.down(dicebox.new("galilee", ["A", "B"]))


@pytest.mark.parametrize("seed", range(3))
def test_every_value_is_the_mean_of_what_the_engine_does_next(seed):
    game = scene(seed=seed)
    while not game.over:
        advice = dicebox.advise(game)
        for option in advice:
            throws = product(range(1, 7), repeat=game.dice_due(option.move))
            after = np.mean([values(game.play(option.move, dice)) for dice in throws], axis=0)
            assert option.value == pytest.approx(after[game.seat], abs=1e-8)
            assert option.value <= advice[0].value
            if option is advice[0]:
                assert values(game) == pytest.approx(after, abs=1e-8)
        game = game.play(BUILT_IN["random" if len(game.history) < 40 else "champion"](game))
    assert values(game) == game.standing


@pytest.mark.parametrize("seed", range(3))
def test_the_values_follow_the_game_masters_order(seed):
    for game in directed(seed):
        move = game.moves[0]
        after = [np.multiply(values(game.play(move, d)), float(p)) for d, p in game.outcomes(move)]
        assert values(game) == pytest.approx(sum(after), abs=1e-8)


def test_the_largest_scene():
    foes = {f"Foe {number}": 999 for number in range(100)}
    game = dicebox.new("sixes", ["Kai", "Mo"], pools={"Kai": 100, "Mo": 50}, foes=foes)
    result = dicebox.simulate(game, 2000, seed=1)
    assert set(result.scores.sum(axis=1)) == {99_900}
    mean = result.means["Kai"]
    assert mean.value == pytest.approx(values(game)[0], abs=4 * mean.error)


@pytest.mark.parametrize("bots", ["expert", "random", {"Kai": "random", "Zed": "casual"}])
def test_the_kernels_agree_with_the_engine(bots):
    game = scene(pools={"Kai": 12, "Mo": 6, "Zed": 9}).play("join Liv 8").play("leave Mo")
    game = game.play("call Zed").play("roll 3", [6, 6, 1])
    batch = dicebox.simulate(game, 20_000, bots, seed=1)
    slow = dicebox.simulate(game, 500, {n: BUILT_IN[bot] for n, bot in batch.bots.items()}, seed=1)
    for name, mean in slow.means.items():
        assert batch.means[name].value == pytest.approx(mean.value, abs=4 * mean.error)
    assert not batch.wins


@pytest.mark.parametrize("options", [{"foes": {}}, {"rule": "base"}])
def test_an_endless_scene_gets_advice_but_no_simulation(options):
    game = scene(**options)
    advice = dicebox.advise(game)
    assert (advice[0].move, advice[0].value) == ("roll", 0)
    assert "55.6% to succeed" in advice.why
    with pytest.raises(dicebox.SetupError, match="never end"):
        dicebox.simulate(game, 10)


def test_heroes_are_no_rivals():
    with pytest.raises(dicebox.SetupError, match="together"):
        dicebox.chances(scene())
