"""Typed faces and marks are read as they were meant, or refused."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dicebox
from dicebox import IllegalMove
from dicebox.play.typed import typed_faces, typed_mark
from dicebox.saves.aids import REAL_DICE, tagged
from tests.tui.driving import decathlon, playing

UNSHIFTED = dict(zip(range(1, 7), "&é\"'(-", strict=True))
faces = st.lists(st.integers(1, 6), min_size=1, max_size=8).map(tuple)


def real(event, *args, **options):
    return tagged(decathlon(event, *args, **options), REAL_DICE)


def keys(text):
    return ["space" if key == " " else key for key in text]


def moves(player):
    return [str(record.move) for record in player.game.history]


@given(faces, st.sampled_from(["", " ", ",", ", ", "-", " - ", ";", ".", "/", "+"]))
def test_digits_are_read_whatever_parts_them(faces, separator):
    assert typed_faces(separator.join(map(str, faces))) == faces


@given(faces, st.sampled_from(["", " ", ","]))
def test_azerty_is_read_without_shift(faces, separator):
    assert typed_faces(separator.join(UNSHIFTED[face] for face in faces)) == faces


@pytest.mark.parametrize("text", ["-1234", "12-3", "1--2", "1é", "é-3", "'66231'", "127", "1²"])
def test_what_could_be_read_in_two_ways_is_refused(text):
    with pytest.raises(IllegalMove):
        typed_faces(text)


@pytest.mark.parametrize("text", ["-", "1-", "1è", "1 8", "", "²"])
def test_an_unclear_mark_is_refused(text):
    with pytest.raises(IllegalMove):
        typed_mark(text)


async def test_throws_as_people_type_them():
    async with playing(real("discus")) as player:
        for text in ("1-2-3-4-5", "1,2,3,4,5", "1 2 3 4 5 ", "1.2.3.4.5", "&é\"'("):
            await player.burst(*keys(text), "enter")
            assert player.game.dice == (1, 2, 3, 4, 5), text
            await player.burst("u")
        await player.burst(*"é-'&(", "enter")
        assert player.game.dice == (2, 6, 4, 1, 5)


@pytest.mark.parametrize("text", ["112345", "127345", "-12345", "1234"])
async def test_a_slip_at_speed_plays_nothing(text):
    async with playing(real("discus")) as player:
        await player.burst(*text, "enter")
        assert not player.game.history and player.app.message[1] == "warn"


async def test_a_refused_key_says_why_and_the_throw_can_be_mended():
    async with playing(decathlon("100m")) as player:
        await player.burst("d", "enter")
        assert "Throw 4 dice" in player.rows[-2]
        await player.burst("6", "7")
        assert "A die shows 1 to 6, not 7." in player.rows[-2]
        await player.burst("5", "1", "backspace", "4", "3", "enter", *"5555")
        assert player.game.dice == (6, 5, 4, 3) and "Enter Rethrow" in player.rows[-1]
        await player.burst("enter", "k")
        assert moves(player) == ["roll", "roll", "keep"]


@pytest.mark.parametrize("text", ["112", "2 1 1", "1-1-2", "&&é"])
async def test_digits_pick_dice_by_face(text):
    async with playing(real("long-jump")) as player:
        await player.burst(*"65121", "enter", *keys(text), "enter")
        assert moves(player) == ["roll", "keep 1 1 2"]


async def test_a_face_that_was_not_thrown_is_not_picked():
    async with playing(real("long-jump")) as player:
        await player.burst(*"65121", "enter", "3")
        assert "not in the throw" in player.rows[-2] and "[3]" not in player.text
        await player.burst("enter")
        assert moves(player) == ["roll"]


async def test_digits_spend_no_effect_in_a_scene():
    scene = tagged(dicebox.new("sixes", ["Kai"], foes={"Rat": 3}), REAL_DICE)
    async with playing(scene) as player:
        await player.burst(*"6611", "enter", "1")
        assert moves(player) == ["roll"] and "no throw is due" in player.rows[-2]


async def test_a_real_vault_uses_as_many_dice_as_are_typed():
    async with playing(real("pole-vault")) as player:
        await player.burst("6", "5", "enter")
        assert moves(player) == ["roll 2"] and "Over 10!" in player.text


async def test_a_paste_is_used_or_refused_with_the_reason():
    async with playing(decathlon("discus")) as player:
        await player.paste("6 6 2 3 1")
        assert "press d" in player.rows[-2]
        await player.burst("d")
        await player.paste("6 6 2 3 1 4")
        assert "Too many faces" in player.rows[-2]
        await player.paste("6 6 2 3 1\n")
        await player.burst("enter")
        assert player.game.dice == (6, 6, 2, 3, 1)


async def test_the_score_pad_mixes_with_typed_dice():
    async with playing(decathlon("discus")) as player:
        await player.burst("p", *"17", "enter")
        assert not player.game.history and "17" in player.rows[-2]
        await player.burst(
            "0", "enter", "p", *"66421", "enter", *"664", "enter", "p", "s", *"&_", "enter"
        )
        assert moves(player) == ["foul", "roll", "keep 4 6 6", "stop", "mark 18"]
        assert player.game.scores == {"Ada": 18}


async def test_the_score_pad_takes_a_negative_run_and_a_bar_and_is_remembered():
    game = dicebox.new("decathlon", ["Ada"], events=["100m", "high-jump"])
    async with playing(game) as player:
        await player.burst("p", "enter")
        assert not player.game.history
        await player.burst(*"-3", "enter")
    async with playing() as player:
        assert "highest bar" in player.text
        await player.paste("22")
        await player.burst("enter")
        assert player.game.scores == {"Ada": 19}
