"""Whatever comes in, the outcome is a valid game or a `DiceboxError`."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

import dicebox
from dicebox import DiceboxError
from dicebox.core.language import speaking, translated
from tests.strategies import finished_games

VERBS = ["roll", "keep", "stop", "skip", "left", "hit", "help", "foe", "tactic", "narrate", "pass"]
VERBS += ["mark", "foul", "order"]
WORDS = [*VERBS, "1", "2", "6", "0", "-1", "٣", "²", "9" * 30, ":", ",", "Orc: é", "Ada", "{x}"]
TEXT = st.text(st.characters(), max_size=12)
MOVES = st.lists(st.sampled_from(WORDS) | TEXT, max_size=4).map(" ".join)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT | st.sampled_from(WORDS),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=6,
)
RINGS = st.text("O#~. o0…x\n", max_size=14) | st.sampled_from(["O..#.~..", "outer O.##.~.."])


def valid_or_refused(attempt):
    try:
        value = attempt()
    except DiceboxError as error:
        with speaking("fr"):
            assert translated(error).replace("\u00a0", " ").isprintable()
        assert str(error).strip() and "\x1b" not in str(error) and "\n" not in str(error)
    else:
        assert dicebox.loads(dicebox.dumps(value)) == value
        assert isinstance(str(value), str)


@settings(max_examples=100)
@given(
    finished_games(),
    st.integers(0),
    st.lists(st.tuples(MOVES | JSON, st.none() | JSON), min_size=5, max_size=5),
)
def test_the_move_parser(final, at, attempts):
    game = final.rewind(at % (len(final.history) + 1))
    for move, dice in attempts:
        valid_or_refused(lambda move=move, dice=dice: game.play(move, dice))


@settings(max_examples=300)
@given(st.tuples(RINGS, RINGS) | RINGS | JSON)
def test_the_board_parser(board):
    valid_or_refused(lambda: dicebox.new("galilee", ["Ada", "Bo"], board=board).play("roll"))


@settings(max_examples=200)
@given(
    st.sampled_from(["decathlon", "galilee", "sixes"]),
    st.sampled_from(["players", "seed", "bots", "events", "order", "pools", "foes", "rule"]),
    JSON,
)
def test_the_options(kind, option, value):
    valid_or_refused(lambda: dicebox.new(kind, **{"players": ["Ada", "Bo"], option: value}))


def places(node):
    keys = node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
    for key in keys:
        yield node, key
        yield from places(node[key])


@settings(max_examples=200)
@given(finished_games(), st.booleans(), st.integers(0), JSON | st.just(...))
def test_the_save_loader_on_changed_values(final, as_session, where, value):
    game = final.rewind(min(6, len(final.history)))
    data = json.loads(dicebox.dumps(dicebox.Session([game]) if as_session else game))
    spots = list(places(data))
    node, key = spots[where % len(spots)]
    if value is ...:
        del node[key]
    else:
        node[key] = value
    valid_or_refused(lambda: dicebox.loads(json.dumps(data)))


@settings(max_examples=200)
@given(st.integers(0, 400), st.integers(0, 400), st.binary(max_size=6))
def test_the_save_loader_on_changed_bytes(start, length, junk):
    game = dicebox.new("sixes", ["Zoé"], seed=1, foes={"Rat": 1}).play("roll")
    data = dicebox.dumps(game).encode()
    valid_or_refused(lambda: dicebox.loads(data[:start] + junk + data[start + length :]))
