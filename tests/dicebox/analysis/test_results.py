import operator
import pickle
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

import dicebox
from dicebox.analysis.results import Distribution, Estimate
from dicebox.core.language import speaking
from dicebox.core.work import listening, report
from dicebox.pages.blocks import bins

DIE = Distribution({face: Fraction(1, 6) for face in range(6, 0, -1)})


def test_a_distribution_sums_up_a_die():
    assert list(DIE) == [1, 2, 3, 4, 5, 6]
    assert (DIE.mean, DIE.stdev) == (Fraction(7, 2), pytest.approx((35 / 12) ** 0.5))
    assert (DIE.at_least(5), DIE.at_most(1), DIE.at_least(7)) == (Fraction(1, 3), Fraction(1, 6), 0)
    assert [DIE.percentile(k) for k in (0, 2, 3.5, 7)] == [0, 25, 50, 100]
    assert [DIE.quantile(share) for share in (0, 0.5, 0.51, 1)] == [1, 3, 4, 6]
    with pytest.raises(dicebox.SetupError, match="0 to 1"):
        DIE.quantile(50)


@pytest.mark.parametrize("most", [1, 5, 24])
def test_a_chart_leaves_off_only_thin_tails(most):
    for distribution in (DIE, dicebox.odds.decathlon(), dicebox.odds.event("discus")):
        rows = bins(distribution, most)
        assert len(rows) <= most
        assert 0.999 <= sum(chance for _, chance in rows) <= 1 + 1e-9


def test_wilsons_interval():
    rate = Estimate.of_rate(0, 10)
    assert (rate.low, rate.high) == (0, pytest.approx(0.2775, abs=1e-4))
    rate = Estimate.of_rate(0.5, 100)
    assert (rate.low, rate.high) == pytest.approx((0.4038, 0.5962), abs=1e-4)


def test_results_are_values_that_read_well_in_both_languages():
    game = dicebox.new("galilee", ["Ada", "Bo"], choose_left=True, order="seats", seed=1)
    game = game.play("roll", [1, 2])
    for result in (
        DIE,
        dicebox.advise(game),
        dicebox.chances(game),
        dicebox.review(dicebox.autoplay(game, "random")),
        dicebox.simulate(game, 10),
        dicebox.odds.galilee(),
    ):
        copy = pickle.loads(pickle.dumps(result))
        assert (copy, hash(copy)) == (result, hash(result))
        assert len(repr(result)) < 140
        english = str(result)
        with speaking("fr"):
            assert str(result) != english


def test_advice_checks_its_arguments_and_is_empty_at_the_end():
    game = dicebox.new("galilee", ["Ada", "Bo"])
    with pytest.raises(dicebox.SetupError, match="did you mean 'win'"):
        dicebox.advise(game, "wins")
    with pytest.raises(dicebox.SetupError, match="did you mean 'discus'"):
        dicebox.odds.event("discuss")
    advice = dicebox.advise(dicebox.autoplay(game, "casual"))
    assert (list(advice), str(advice)) == ([], "The game is over.")


def test_a_listener_hears_only_its_own_thread_and_block():
    heard = []
    with listening(lambda *step: heard.append(step)), ThreadPoolExecutor(1) as pool:
        pool.submit(report, 1, 3).result()
        report(2, 3)
    report(3, 3)
    assert heard == [(2, 3)]


def test_distributions_add_and_subtract_exactly():
    two = DIE + DIE
    assert [two[k] * 36 for k in two] == [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]
    assert {type(chance) for chance in two.values()} == {Fraction}
    assert (DIE - DIE, 7 - DIE, sum([DIE, DIE])) == (two - 7, DIE, two)
    assert np.int64(1) + DIE == DIE + 1 != DIE
    sixes = dicebox.odds.sixes
    assert sixes(60) + sixes("40d6") == sixes(100)
    assert hash(sixes(1) + sixes(2)) == hash(sixes(3))
    assert (sixes(2) - (sixes(1) + 1)).title == "Sixes on 2 dice - (Sixes on 1 die + 1)"


def test_events_add_up_to_their_total():
    both = dicebox.odds.event("discus") + dicebox.odds.event("hurdles")
    assert dict(both) == pytest.approx(dict(dicebox.odds.decathlon(["discus", "hurdles"])))
    assert both.exact and not (both + Distribution({0: 1.0}, error=0.01)).exact
    assert (both + DIE).mean == pytest.approx(both.mean + 3.5)


def test_comparing_gives_a_chance():
    assert [36 * p for p in (DIE > DIE, DIE >= DIE, DIE < DIE + 1, DIE <= DIE - 5)] == [
        15,
        21,
        21,
        1,
    ]
    assert [6 * p for p in (DIE > 4, DIE >= 4, DIE < 2.5, operator.gt(2, DIE))] == [2, 3, 2, 1]


@pytest.mark.parametrize("one", [DIE, Distribution({1: 0.5, 4: 0.5})])
def test_a_comparison_is_a_number_and_no_truth_value(one):
    for misuse in (lambda: 2 <= one <= 5, lambda: max(one, one + 1), lambda: not one > 9):
        with pytest.raises(TypeError, match=r"between\(low, high\)"):
            misuse()
    chance = one > 3
    assert (chance, 1 - chance, round(chance, 1), pickle.loads(pickle.dumps(chance))) == (0.5,) * 4
    assert repr(chance) == repr(one.at_least(4))


def test_between_includes_both_ends():
    assert [6 * DIE.between(*ends) for ends in [(2, 5), (3, 3), (2.5, 99), (7, 8)]] == [4, 1, 4, 0]
    with pytest.raises(dicebox.SetupError, match="goes up"):
        DIE.between(5, 2)


@pytest.mark.parametrize("bad", ["3", float("nan"), None, [3], True, 1j])
def test_what_is_no_number_is_refused(bad):
    asks = [DIE.at_least, DIE.at_most, DIE.percentile, DIE.quantile]
    for ask in (*asks, DIE.__lt__, DIE.__add__, DIE.__rsub__):
        with pytest.raises(dicebox.SetupError, match=r"expected a.* number, not"):
            ask(bad)


def test_an_estimate_takes_a_format():
    mean = Estimate.of_mean(18.637, 4, 101)
    assert (f"{mean:.2f}", f"{mean:>6.1f}", f"{mean}") == ("18.64", "  18.6", repr(mean))


def test_csv_suits_the_spreadsheets_of_each_language():
    chances = dicebox.chances(dicebox.new("decathlon", ["=Ada", "Bo"], events=["hurdles"]))
    assert chances.to_csv().splitlines()[:2] == ["player,chance,error", "'=Ada,0.5,0.0"]
    with speaking("fr"):
        assert chances.to_csv().splitlines()[2] == "Bo;0,5;0,0"


@pytest.mark.parametrize("holds", [operator.lt, operator.le, operator.gt, operator.ge])
def test_comparing_is_a_question_about_the_difference(holds):
    pools = dicebox.odds.sixes(7), dicebox.odds.sixes(3) + 2, 1 - dicebox.odds.sixes(2)
    for one, other in product([*pools, dicebox.odds.event("discus") - 20], repeat=2):
        chance, wanted = holds(one, other), holds(one - other, 0)
        assert chance == (wanted if isinstance(wanted, Fraction) else pytest.approx(wanted))
        assert type(chance) is type(wanted)
