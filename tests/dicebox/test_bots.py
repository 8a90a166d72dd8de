from statistics import mean

import pytest

import dicebox
from dicebox import IllegalMove, SetupError


def match(**options):
    return dicebox.new("decathlon", ["Ada", "Bo"], seed=3, order="seats", **options)


def test_autoplay_stops_at_a_person():
    game = dicebox.autoplay(match(bots={"Ada": "casual"}))
    assert game.turn == "Bo" and {record.player for record in game.history} == {"Ada"}
    assert dicebox.autoplay(game) == game


def test_a_mapping_adds_to_the_games_own_bots():
    assert dicebox.autoplay(match(bots={"Ada": "random"}), {"bo": "casual"}).over


def test_a_function_may_return_text_and_is_held_to_the_rules():
    game = dicebox.autoplay(match(events=["high-jump"]), lambda game: "skip")
    assert game.results == {"high-jump": {"Ada": None, "Bo": None}}
    with pytest.raises(IllegalMove):
        dicebox.autoplay(match(), lambda game: "skip")


def test_casual_plays_far_better_than_random():
    def average(bot):
        games = (dicebox.new("decathlon", ["Ada"], seed=seed) for seed in range(40))
        return mean(dicebox.autoplay(game, bot).scores["Ada"] for game in games)

    assert average("random") < 150 and average("casual") > 190


def test_the_random_bot_repeats_itself_and_tries_every_move():
    assert dicebox.autoplay(match(), "random") == dicebox.autoplay(match(), "random")
    games = (dicebox.new("decathlon", ["A"], events=["pole-vault"], seed=s) for s in range(80))
    assert len({dicebox.autoplay(game, "random").history[0].move for game in games}) == 9


@pytest.mark.parametrize(
    ("options", "why"), [({}, "no foes"), ({"foes": {"Rat": 1}, "rule": "base"}, "base rule")]
)
def test_bots_alone_refuse_an_endless_scene(options, why):
    with pytest.raises(SetupError, match=f"never end.*{why}"):
        dicebox.autoplay(dicebox.new("sixes", ["Kai"], **options), "casual")
