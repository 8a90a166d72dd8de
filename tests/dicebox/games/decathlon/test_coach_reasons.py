import pytest

from dicebox.core.language import speaking
from dicebox.games.decathlon import coach
from tests.dicebox.games.decathlon.coaching import new, played, positions


def alone(key, *moves):
    return played(new(1, events=[key]), *moves)


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (new(2), "order of play"),
        (alone("hurdles", *[[1] * 5] * 5), "worth 5, and with 1 rethrow left you can aim for 18"),
        (alone("hurdles", *[[1] * 5] * 6), "no rethrow is left"),
        (alone("hurdles", [6] * 5, "keep"), "over"),
        (alone("shot-put", [6], "stop", [3]), "3 does not beat your 6"),
        (alone("shot-put", *[[6]] * 5), "17% risk of losing 30"),
        (alone("discus", [6, 6, 6, 6, 1]), "then stop on 24: another throw would foul 50%"),
        (alone("discus", [6, 2, 1, 1, 1]), "Keep 6 and no more"),
        (alone("long-jump", [2, 2, 2, 1, 6], "keep 1 2 2 2"), "1 left under the limit"),
        (alone("long-jump", [2, 2, 2, 1, 6], "keep 1 2 2 2"), "fouls 83%"),
        (alone("high-jump", *["skip"] * 4), "clear 18 is 50% a try, and 88% in 3 tries"),
        (alone("pole-vault", "roll 1"), "Jump with 3 dice: 49% to clear 10"),
    ],
)
def test_the_reason_gives_the_figures_that_decide(game, words):
    assert words in coach.why(game, "points")


def test_equal_moves_are_called_equal():
    game = alone("shot-put", [1], [1], [6], [6], [6], [2])
    assert coach.move_values(game, "points").values == pytest.approx((20, 20))
    assert coach.why(game, "points").endswith("are equal: they are worth the same.")


def test_a_risk_that_changes_no_chance_to_win_is_taken_for_the_points():
    game = played(new(2, events=["shot-put"], order="seats", scores={"P0": 99}), [6])
    assert coach.move_values(game, "win").values == pytest.approx((1, 1))
    assert coach.why(game, "win").endswith("win equally often, and the first scores more.")


def test_the_reason_to_gamble_names_the_mark_to_beat():
    game = played(new(2, events=["hurdles"], order="seats"), [6, 6, 6, 5, 5], "keep", [5] * 5)
    assert coach.why(game, "win").startswith("Rethrow: you need 29 to lead.")


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("game", [new(2, seed=3), new(3, scoring="medals")], ids=repr)
def test_every_reason_is_one_short_line(game, language):
    with speaking(language):
        for position in positions(game):
            for goal in ("points", "win"):
                reason = coach.why(position, goal)
                assert len(reason) <= 110 and reason.endswith(".") and "{" not in reason, reason
