import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import dicebox
from dicebox import IllegalMove
from dicebox.core.corrections import ROLL_OFF, correct_throw
from tests.dicebox.core.test_positions import event, played
from tests.strategies import finished_games

HURDLES = ["roll/6 6 6 6 6", "keep", "roll/4 4 4 4 4", "keep"]


def family(order="seats"):
    return dicebox.new("decathlon", ["Ada", "Bo"], events=["hurdles", "discus"], order=order)


def throws(game):
    """Each throw but the roll-offs, with whose it is and where."""
    slots = (game.rewind(index).slot for index in range(len(game.history)))
    pairs = zip(slots, game.history, strict=True)
    return sorted((slot, r.dice) for slot, r in pairs if r.dice and slot.stage != ROLL_OFF)


def test_a_new_leader_keeps_their_own_throws():
    ada, bo = ["roll/6 6 1 1 1", "keep 6 6", "stop"], ["roll/2 1 1 1 1", "keep 2", "stop"]
    fixed = played(family(), *HURDLES, *ada, *bo).correct(0, [3] * 5)
    assert (fixed.lineup, fixed.marks) == (("Bo", "Ada"), {"Ada": 12, "Bo": 2})
    assert fixed == played(family().reseed(fixed.seed), "roll/3 3 3 3 3", *HURDLES[1:], *bo, *ada)


@pytest.mark.parametrize("face", [3, 4], ids=["behind", "level"])
def test_an_event_under_way_keeps_the_order_that_it_was_begun_in(face):
    game = played(family("roll"), "roll/6", "roll/1", *HURDLES, "mark 12", "roll/2 1 1 1 1")
    fixed = game.correct(2, [face] * 5)
    assert (fixed.scores["Ada"], fixed.marks["Ada"], fixed.turn) == (5 * face, 12, "Bo")
    assert fixed.moves == game.moves and dicebox.loads(dicebox.dumps(fixed)) == fixed
    assert fixed.correct(2, [6] * 5) == game


def test_a_roll_off_that_is_no_longer_called_for_goes():
    level = ["roll/6", "roll/1", "mark 20", "mark 20", "roll/1", "roll/6", "mark 8", "mark 10"]
    fixed = played(family("roll"), *level).correct(2, "mark 25")
    assert (fixed.marks, len(fixed.history)) == ({"Ada": 10, "Bo": 8}, 6)


def test_a_move_that_cannot_stand_is_named_and_the_others_wait():
    game = played(event("discus", ["Ada", "Bo"]), "roll/6 1 1 1 1", "keep 6", "stop", "mark 8")
    with pytest.raises(IllegalMove, match=r"move 2 \(Ada: keep 6\) can no longer stand"):
        game.correct(0, [4, 1, 1, 1, 1])
    correction = correct_throw(game, 0, [4, 1, 1, 1, 1])
    assert [move.index for move in correction.waiting] == [2, 3]
    correction = correction.resumed(correction.game.play("keep 4"))
    assert correction.whole().marks == {"Ada": 4, "Bo": 8}


def test_a_throw_that_turns_out_a_foul_drops_only_its_own_attempt():
    game = played(event("shot-put", ["Ada", "Bo"]), "roll/6", "roll/5", "stop", "roll/4")
    correction = correct_throw(game, 0, [1])
    assert [move.index for move in correction.fallen] == [1, 2] and not correction.waiting
    assert (correction.game.turn, correction.game.kept) == ("Bo", (4,))


def test_the_other_games_are_corrected_too():
    race = dicebox.new("galilee", ["Ada", "Bo"], order="seats")
    assert played(race, "roll/2 2", "roll/1 1").correct(0, [2, 3]).scores["Ada"] == 10
    scene = dicebox.new("sixes", ["Kai", "Mo"], foes={"Orc": 3})
    scene = played(scene, "roll/6 6 1 1", "hit Orc", "hit Orc", "roll/1 1 1 1")
    correction = correct_throw(scene, 0, [6, 1, 1, 1])
    assert (correction.game.foes, correction.game.dice) == ({"Orc": 2}, (1, 1, 1, 1))
    assert [move.index for move in correction.fallen] == [2]


def test_in_galilee_a_new_starter_keeps_their_own_throws():
    race = dicebox.new("galilee", ["Ada", "Bo"])
    ada, bo, again = "roll/2 3", "roll/1 1", "roll/4 1"
    game, right = (
        played(race, "roll/6", "roll/3", ada, bo),
        played(race, "roll/1", "roll/3", bo, ada),
    )
    assert game.correct(0, [1]) == right
    with pytest.raises(IllegalMove, match=r"move 5 \(Ada: roll\)"):  # Bo now owes a throw
        played(game, again).correct(0, [1])
    correction = correct_throw(played(game, again), 0, [1])
    assert correction.resumed(played(correction.game, bo)).whole() == played(right, bo, again)


def test_a_mark_is_corrected_by_any_whole_number():
    game = played(family(), "mark 9")
    for mark in (18, [18], np.int64(18), "mark 18"):
        assert game.correct(0, mark).marks["Ada"] == 18
    for wrong in (None, [6, 6, 2, 2, 2], 18.0):
        with pytest.raises(IllegalMove, match="corrected by another mark"):
            game.correct(0, wrong)


@pytest.mark.parametrize(
    ("index", "dice"),
    [(9, [1] * 5), ("0", [1] * 5), (1, []), (0, [1]), (0, None), (0, "mark 5"), (2, "roll")],
)
def test_what_is_no_correction(index, dice):
    with pytest.raises(IllegalMove):
        played(family(), *HURDLES[:2], "mark 9").correct(index, dice)


@given(finished_games(), st.data())
def test_a_correction_moves_no_other_throw(game, data):
    index = data.draw(st.sampled_from([i for i, r in enumerate(game.history) if r.dice] or [None]))
    if index is None:
        return
    old = game.history[index].dice
    assert game.correct(index, old) == game
    new = data.draw(st.tuples(*[st.integers(1, 6)] * len(old)))
    correction = correct_throw(game, index, new)
    assert correction.game.history[index].dice == new
    if not correction.fallen and not correction.waiting:
        assert len(throws(correction.game)) == len(throws(game))
        assert len(set(throws(correction.game)) - set(throws(game))) <= 1


@pytest.mark.parametrize("dice", [[3] * 5, [5, 4, 3, 2, 1]], ids=["the same", "the same total"])
def test_a_stated_order_stands_while_the_ranking_does(dice):
    game = played(family(), "roll/3 3 3 3 3", *HURDLES[1:], "order 1 2")
    assert game.turn == "Ada" and game.correct(0, [3] * 5) == game
    assert game.correct(0, dice).turn == "Ada"
    assert played(game, "mark 8", "mark 10").correct(0, dice).lineup == ("Ada", "Bo")


def test_the_game_masters_moves_stand_when_the_effects_around_them_fall():
    game = dicebox.new("sixes", ["Ada", "Bo"], foes={"Guard": 5}).play("roll", [6, 6, 1, 1])
    game = game.play("foes Wolf x2 1").play("hit Guard")
    corrected = correct_throw(game, 0, [1] * 4)
    assert [str(move.record.move) for move in corrected.lost] == ["hit Guard"]
    assert corrected.game.foes == {"Guard": 5, "Wolf 1": 1, "Wolf 2": 1}
