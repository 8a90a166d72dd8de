import copy
import pickle
from collections import Counter

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import dicebox
from dicebox import IllegalMove, SetupError
from dicebox.core.dice import throw
from dicebox.core.game import dice_were_typed
from dicebox.core.language import speaking
from dicebox.spec.registry import log
from tests.strategies import finished_games

PINNED = [(2, 3, 1, 2, 6, 2, 4, 3), (5, 5, 6, 6, 5, 3, 5, 3)]


def test_the_dice_of_a_seed_never_change():
    assert [throw("7", before, 8) for before in (0, 1)] == PINNED
    assert dicebox.new("sixes", ["Kai"], seed=7).play("roll").dice == PINNED[0][:4]


def test_dice_are_fair():
    counts = Counter(face for before in range(1200) for face in throw("fair", before, 50))
    assert sum((counts[face] - 10_000) ** 2 / 10_000 for face in range(1, 7)) < 20.5  # p = 0.001


def test_dice_depend_only_on_the_seed_and_the_throws_before():
    one = dicebox.new("sixes", ["Kai"], seed="x").play("pass").play("roll 1", [1]).play("roll 2")
    other = dicebox.new("galilee", ["A", "B"], seed="x", order="seats").play("roll").play("roll")
    assert one.dice == other.dice == one.undo().play("roll 2").dice


def test_seeds_are_fresh_when_left_out():
    assert dicebox.new("sixes", ["Kai"]).seed != dicebox.new("sixes", ["Kai"]).seed


def test_typed_dice_can_be_told_from_seeded_ones():
    game = dicebox.new("sixes", ["Kai"], seed=7)
    assert not dice_were_typed(game.play("roll"))
    assert dice_were_typed(game.play("roll", [1, 1, 1, 1]))


@pytest.mark.parametrize(
    "dice", [[1], [1, 2, 3, 7], [1, 2, 3, 4.0], [1, 2, 3, True], "1234", 4, []]
)
def test_impossible_dice_are_refused(dice):
    with pytest.raises(IllegalMove):
        dicebox.new("sixes", ["Kai"]).play("roll", dice)


def test_games_are_frozen():
    game = dicebox.new("galilee", ["Ada", "Bo"])
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        game.history = None
    game.scores["Ada"] = 99
    assert game.scores["Ada"] == 0


@given(finished_games(), st.data())
def test_properties_of_random_games(final, data):
    assert final.over and final.winners and final.moves == () and final.turn is None
    at = data.draw(st.integers(0, len(final.history) - 1))
    game, record = final.rewind(at), final.history[at]
    assert list(game.history) == list(final.history)[:at]
    assert game.turn == record.player and not game.winners
    assert len(set(map(str, game.moves))) == len(game.moves)
    for move in game.moves:
        after = game.play(move)
        assert after == game.play(f" {str(move).upper()} ") != game
        assert after.undo() == game and hash(after.undo()) == hash(game)
    assert game.play(record.move, record.dice) == final.rewind(at + 1)
    for twin in (pickle.loads(pickle.dumps(game)), dicebox.loads(dicebox.dumps(game))):
        assert twin == game and twin.position == game.position and hash(twin) == hash(game)
        assert twin.play(game.moves[0]) == game.play(game.moves[0])
    assert len(repr(game)) < 120
    with speaking(data.draw(st.sampled_from(["en", "fr"]))):
        assert game.turn in str(game)
        assert all(line.strip() for line in log(game, 20))


def test_a_long_scene_overflows_no_stack():
    game = dicebox.new("sixes", ["Kai", "Mo"], seed=1)
    for _ in range(20_000):  # many times Python's limit on recursion
        game = game.play(game.moves[0])
    loaded = dicebox.loads(dicebox.dumps(game))
    assert loaded == game == pickle.loads(pickle.dumps(game))
    assert hash(loaded) == hash(game) and loaded != game.undo()
    assert game.history[12_345] == list(game.history)[12_345]


def test_games_can_be_copied():
    game = dicebox.autoplay(dicebox.new("decathlon", list("ABCDEF"), seed=1), "random")
    assert copy.deepcopy(game) == game


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ({"kind": "galile"}, "did you mean 'galilee'"),
        ({"events": ["diskus"]}, "did you mean 'discus'"),
        ({"scorng": "medals"}, "did you mean 'scoring'"),
        ({"scoring": "medal"}, "did you mean 'medals'"),
        ({"bots": {"Ada": "expret"}}, "did you mean 'expert'"),
        ({"bots": {"Adda": "expert"}}, "did you mean 'Ada'"),
        ({"events": []}, "at least one event"),
        ({"events": "discus"}, "must be a list"),
        ({"players": "Ada"}, "must be a list"),
        ({"players": []}, "1 to 64 players"),
        ({"players": map(str, range(65))}, "limit is 64"),
        ({"players": ["Zoé", "ZOE\u0301"]}, "used twice"),
        ({"players": ["Straße", "STRASSE"]}, "used twice"),
        ({"players": ["Ada", "Ａｄａ"]}, "used twice"),
        ({"players": ["a" * 33]}, "32 characters at most"),
        ({"players": ["A\x1b[31m"]}, "control character"),
        ({"players": ["A\u202eB"]}, "control character"),
        ({"players": [" \u200b"]}, "empty"),
        ({"players": ["\u200f\u3164"]}, "empty"),
        ({"handicap": 5}, r"unknown option 'handicap' \(choose from"),
        ({"events": ["6d6"]}, r"unknown event '6d6' \(choose from"),
        ({"events": ["pole"]}, "did you mean 'pole-vault'"),
        ({"seed": 1.5}, "text or a whole number"),
        ({"seed": 10**5000}, "text or a whole number"),
    ],
)
def test_bad_setups(arguments, why):
    with pytest.raises(SetupError, match=why):
        dicebox.new(**{"kind": "decathlon", "players": ["Ada"], **arguments})


def test_names_in_any_script():
    names = ["李明", "Zoe\u0301", "محمد", "👩\u200d🚀", "[/]"]
    assert dicebox.new("decathlon", names).players == (names[0], "Zoé", *names[2:])


def test_direction_marks_are_stripped_from_names():
    names = ["\u200eAda\u200f", "\u202aBo\u202c", "\u2068محمد\u2069"]
    assert dicebox.new("decathlon", names).players == ("Ada", "Bo", "محمد")


def test_errors_survive_pickling():
    with pytest.raises(IllegalMove) as caught:
        dicebox.new("sixes", ["Kai"]).play("{oops}")
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@pytest.mark.parametrize("kind", ["decathlon", "galilee", "sixes"])
@pytest.mark.parametrize("move", ["sing: a song", "sing 2", "sing"])
def test_an_unknown_move_is_quoted_as_it_was_written(kind, move):
    with pytest.raises(dicebox.IllegalMove, match=f"'{move}' is not a move"):
        dicebox.new(kind, ["Ada", "Bo"]).check(move)
