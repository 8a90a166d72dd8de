import pytest

import dicebox
from dicebox.training import levels
from dicebox.training.measure import cost, losses
from dicebox.training.tutor import objection


def solo(*events, **options):
    return dicebox.new("decathlon", ["Ada"], events=events or None, **options)


def test_alone_the_losses_are_the_reviews_decisions():
    game = dicebox.autoplay(solo(seed=3), "casual")
    lost, account = losses(game, "Ada"), dicebox.review(game)["Ada"]
    assert lost.total == pytest.approx(-account.decisions) and lost.total > 5
    assert {slip.index for slip in lost.mistakes} == {slip.index for slip in account.mistakes}
    assert tuple(lost.by_event) == game.options.events


def test_a_choice_that_is_right_for_the_win_costs_nothing():
    game = dicebox.new("decathlon", ["Bo", "Ada"], events=["hurdles"], order="seats")
    game = game.play("mark 26").play("roll", dice=[6, 5, 5, 4, 4])
    alone = solo("hurdles").play("roll", dice=[6, 5, 5, 4, 4])
    assert cost(alone, alone.check("roll")) == pytest.approx(2.99, abs=0.01)
    assert [cost(game, move) for move in game.moves] == [0, 0]
    assert objection(game, "roll") is None


def test_a_champion_gives_nothing_away_and_its_rival_does():
    game = dicebox.new("decathlon", ["Ada", "Bo"], events=["shot-put", "400m"], seed=2)
    game = dicebox.autoplay(game, {"Ada": "champion", "Bo": "random"})
    assert losses(game, "Ada").by_event == {"shot-put": 0, "400m": 0}
    assert losses(game, "Bo").total > 1


def test_typed_marks_are_no_decisions():
    game = solo("shot-put", "hurdles").play("roll", dice=[2]).play("stop")
    lost = losses(game.play("foul").play("mark 20").play("mark 12"), "Ada")
    (slip,) = lost.mistakes
    assert lost.by_event == {"shot-put": pytest.approx(3 * slip.cost)}


@pytest.mark.parametrize(("bot", "stated"), [("casual", levels.CASUAL), ("random", levels.RANDOM)])
def test_the_levels_stand_on_measured_play(bot, stated):
    mean = dicebox.simulate(solo(), 20_000, bot, seed=1).means["Ada"]
    assert 219.708826 - mean.value == pytest.approx(stated, abs=4 * mean.error + 0.1)


def test_the_tutor_lets_small_costs_and_other_games_pass():
    game = solo("hurdles").play("roll", dice=[6, 5, 4, 4, 2])
    assert 0 < cost(game, game.check("keep")) < 1 and objection(game, "keep") is None
    assert objection(dicebox.new("sixes", ["Kai"]), "roll") is None
