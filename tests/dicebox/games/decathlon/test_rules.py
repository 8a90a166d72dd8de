import pytest

import dicebox
from dicebox import IllegalMove
from dicebox.games.decathlon.rules.events import awards


def start(event, players=("Ada",), **options):
    events = [event] if isinstance(event, str) else event
    return dicebox.new("decathlon", players, events=events, **{"order": "seats", **options})


def play(game, script):
    """Moves parted by commas, each with its dice after `=`."""
    for step in script.split(","):
        move, _, dice = step.partition("=")
        game = game.play(move, [int(face) for face in dice.strip()] or None)
    return game


def moves(game):
    return [str(move) for move in game.moves]


def result(game):
    [results] = game.results.values()
    return results["Ada"]


def test_published_long_jump():
    game = play(start("long-jump"), "roll=11256, keep 1 1 2, roll=36, keep 3, stop")
    game = play(game, "roll=6521, keep 6 5, roll=43, keep 3 4")
    game = play(game, "roll=66666, keep 6, roll=3333, roll=55555, keep 5, roll=4444")
    assert result(game) == 18


def test_published_high_jump():
    game = play(start("high-jump"), "skip, skip, roll=22334, skip")
    assert result(play(game, "roll=11111, roll=33344, roll=12345")) == 14


def test_published_pole_vault():
    game = play(start("pole-vault"), "skip, roll 3=444, skip")
    assert result(play(game, "roll 4=6661, roll 4=4443, roll 3=555")) == 12


@pytest.mark.parametrize(
    ("results", "honours"),
    [
        ([27, 27, 25, 20], (3, 3, 1, 0)),
        ([9, 5, 5, 4], (3, 2, 2, 0)),
        ([9, 8, 7, 7], (3, 2, 1, 1)),
        ([5, 5, 5, 4], (3, 3, 3, 0)),
        ([None, -6, 0], (0, 2, 3)),
    ],
)
def test_medals(results, honours):
    assert awards(results, "medals") == honours


@pytest.mark.parametrize(
    ("event", "script", "expected"),
    [
        ("100m", "roll=6666, keep, roll=6661, keep", -41),
        ("400m", "roll=12, roll=55, keep, roll=64, keep, roll=33, keep, roll=11, keep", 16),
        ("hurdles", "roll=66661, keep", 25),
        ("1500m", ",".join(["roll=5, keep"] * 7 + ["roll=6, keep"]), 29),
        ("shot-put", "roll=1, roll=6, roll=1, roll=1", None),
        ("shot-put", "roll=4, stop," + "roll=2," * 8 + "roll=1", 16),
        ("discus", "roll=13555, roll=24666, keep 2 4 6 6 6, roll=61111, keep 6, stop", 24),
        ("javelin", "roll=555246, keep 5 5, roll=2246, roll=222222, roll=311111, keep 3, stop", 3),
        ("high-jump", ",".join(["skip"] * 10 + ["roll=66666"]), 30),
        ("high-jump", ",".join(["skip"] * 11), None),
        ("pole-vault", ",".join(["skip"] * 19 + ["roll 8=66666666"]), 48),
    ],
)
def test_results(event, script, expected):
    game = play(start(event), script)
    assert game.over and result(game) == expected
    assert game.scores == {"Ada": expected or 0}


def test_five_rethrows_are_shared_and_a_first_throw_is_free():
    game = play(start("100m"), "roll, roll, roll, roll, keep, roll, roll")
    assert moves(game) == ["keep", "roll"]
    assert moves(game.play("roll")) == ["keep"]


def test_keeps_are_distinct_ascending_and_within_the_run_up():
    game = play(start("long-jump"), "roll=44662")
    assert moves(game) == ["keep 2", "keep 4", "keep 6", "keep 2 4", "keep 2 6", "keep 4 4"]


def test_keeping_five_ends_the_run_up_and_the_jump_cannot_stop():
    game = play(start("long-jump"), "roll=11112, keep 1 1 1 1 2, roll=65432, keep 6")
    assert moves(game) == ["roll"]
    assert len(game.play("roll").dice) == 4


@pytest.mark.parametrize(
    ("event", "script", "move", "why"),
    [
        ("long-jump", "roll=45666", "keep 4 5", "would total 9"),
        ("discus", "roll=12345", "keep 1", "only these faces can be kept: 2 4 6"),
        ("discus", "roll=12345", "keep 6", "not in the throw 1 2 3 4 5"),
        ("discus", "roll=12345", "stop", "keep at least one die"),
        ("discus", "roll=12345", "roll", "keep at least one die"),
        ("high-jump", "roll=11111", "skip", "after a miss"),
        ("high-jump", "skip", "roll 4", "fixed"),
        ("pole-vault", "skip", "roll", "choose 1 to 8"),
        ("pole-vault", "skip", "roll 9", "choose 1 to 8"),
        ("shot-put", "roll=1", "stop", "roll the dice first"),
        ("100m", "roll=1234", "keep 1", "kept whole"),
        ("100m", "roll=1234", "jump", "not a move"),
    ],
)
def test_refusals_say_why_and_what_is_legal(event, script, move, why):
    game = play(start(event), script)
    with pytest.raises(IllegalMove, match=why) as refusal:
        game.play(move)
    assert f"legal moves: {game.moves[0]}" in str(refusal.value)


@pytest.mark.parametrize("text", ["keep 2 4", " KEEP  4,2 ", "Keep42", "keep\t4 2\n"])
def test_any_case_and_spacing(text):
    assert play(start("discus"), "roll=12345").play(text).history[-1].move == "keep 2 4"


def test_a_set_may_be_kept_by_its_faces():
    assert play(start("100m"), "roll=4321, keep 1 2 3 4").history[-1].move == "keep"


def test_attempts_interleave_and_join_the_standings_at_the_end():
    game = play(start("shot-put", ["Ada", "Bo"]), "roll=5, stop, roll=1, roll=1, roll=3, stop")
    assert [record.player for record in game.history] == ["Ada", "Ada", "Bo", "Ada", "Bo", "Bo"]
    assert game.scores == {"Ada": 0, "Bo": 0} and game.results == {} and game.winners == ()
    game = play(game, "roll=1, roll=5, stop")
    assert game.winners == ("Ada", "Bo") and game.event is None and game.turn is None


def test_heights_interleave_and_three_misses_put_a_player_out():
    game = play(start("high-jump", ["Ada", "Bo"]), "roll=11111, roll=11111, roll=11111")
    game = play(game, "roll=11111, roll=66666, skip")
    assert [record.player for record in game.history] == ["Ada"] * 3 + ["Bo"] * 3
    assert game.turn == "Bo"


def test_higher_ties_are_settled_completely_first():
    game = start(["hurdles", "discus"], list("ABCD"), order="roll")
    game = play(game, "roll=2, roll=5, roll=2, roll=5, roll=3, roll=3, roll=1, roll=4")
    game = play(game, "roll=6, roll=1")
    assert "".join(record.player for record in game.history) == "ABCDBDBDAC"
    game = play(game, "roll=11111, keep, roll=22222, keep, roll=33333, keep, roll=33333, keep")
    assert "".join(record.player for record in game.history[10::2]) == "DBAC"
    game = play(game, "roll=1, roll=2")
    assert (game.event, game.turn) == ("discus", "C")


def test_honours_decide_the_order_of_a_championship():
    game = start(["100m", "hurdles", "discus"], ["Ada", "Bo"], scoring="medals")
    game = play(game, "roll=1111, keep, roll=1111, keep, roll=5555, keep, roll=5555, keep")
    assert game.turn == "Bo"
    game = play(game, "roll=11111, keep, roll=11112, keep")
    assert game.scores == {"Ada": 5, "Bo": 5} and game.turn == "Ada"


def test_events_keep_their_published_order():
    assert start(["discus", "100m", "discus"]).options.events == ("100m", "discus")
