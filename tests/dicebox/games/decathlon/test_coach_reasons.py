import pytest

import dicebox
from dicebox.core.language import speaking
from dicebox.games.decathlon import coach
from dicebox.games.decathlon.text import label
from tests.dicebox.games.decathlon.coaching import new, played, positions


def alone(key, *moves):
    return played(new(1, events=[key]), *moves)


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (new(2), "order of play"),
        (alone("hurdles", *[[1] * 5] * 5), "with 1 rethrow left you keep from 18 up"),
        (alone("hurdles", *[[1] * 5] * 6), "no rethrow is left"),
        (alone("hurdles", [6] * 5, "keep"), "over"),
        (alone("shot-put", [6], "stop", [3]), "stopping cannot beat your 6"),
        (alone("shot-put", "foul", "foul", *[[6]] * 5), "lose 30.0 by a foul (17%)"),
        (alone("discus", [6, 6, 6, 6, 1]), "then stop on 24: a throw fouls 50%"),
        (alone("discus", [6, 2, 1, 1, 1]), "Keep 6: more dice get another throw"),
        (alone("long-jump", [2, 2, 2, 1, 6], "keep 1 2 2 2"), "a foul (83%)"),
        (alone("high-jump", *["skip"] * 4), "clearing 18 (88% over all tries)"),
        (alone("pole-vault", "roll 1"), "Jump with 3 dice: 49% to clear 10"),
    ],
)
def test_the_reason_gives_the_figures_that_decide(game, words):
    assert words in coach.why(game, "points")


def test_the_reason_answers_the_move_that_was_played():
    game = alone("discus", [6, 4, 2, 1, 1])
    best, *others = (option.move for option in dicebox.advise(game))
    assert dicebox.advise(game).why == coach.why(game, "points", best)
    assert dicebox.advise(game).why == coach.why(game, "points", others[0])
    for move in others:
        assert f"“{label(game, move)}”" in dicebox.Puzzle(game).answer(move).advice.why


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
                assert len(reason) <= 150 and reason.endswith(".") and "{" not in reason, reason
