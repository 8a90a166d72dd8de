import pytest

import dicebox
from dicebox import IllegalMove, SetupError

GUARDS = {"Guard 1": 1, "Guard 2": 1, "Guard 3": 1}


def scene(heroes=("Kai", "Mo"), foes=GUARDS, **options):
    return dicebox.new("sixes", heroes, foes=foes, pools={"Kai": 6}, **options)


def test_published_example():
    game = scene().play("roll", [6, 6, 6, 4, 3, 2])
    assert (game.outcome, game.effects) == ("critical", 3)
    game = game.play("hit Guard 1").play("hit guard  2").play("reposition")
    assert game.foes == {"Guard 1": 0, "Guard 2": 0, "Guard 3": 1}
    assert game.scores == {"Kai": 2, "Mo": 0} and game.turn == "Mo"


def test_published_example_under_the_base_rule():
    game = scene(rule="base").play("roll", [6, 6, 6, 4, 3, 2])
    assert (game.outcome, game.effects, game.turn) == ("critical", 0, "Mo")
    assert "one opportunity" in str(game)


@pytest.mark.parametrize(
    ("dice", "outcome", "effects"),
    [([4, 4, 1], "failure", 0), ([5, 5, 5], "success", 0), ([6, 5, 1], "success", 1)],
)
def test_outcomes(dice, outcome, effects):
    game = scene().play("roll 3", dice)
    assert (game.outcome, game.effects) == (outcome, effects)
    assert game.turn == ("Kai" if effects else "Mo")


def test_moves_leave_out_free_arguments():
    game = scene(foes={"Rat": 1, "Ogre": 2})
    assert game.moves == ("roll", "pass")
    game = game.play("roll 2", [6, 6]).play("hit Rat")
    assert game.moves == ("hit Ogre", "tactic", "reposition", "help Mo", "narrate", "pass")


def test_a_pool_is_four_unless_set():
    assert len(scene().play("pass").play("roll").dice) == 4


def test_a_scene_ends_only_when_the_turn_does():
    game = scene(foes={"Rat": 1}).play("roll 2", [6, 6]).play("hit Rat")
    assert not game.over
    assert not game.play("foe Wolf 2").play("pass").over
    assert game.play("pass").winners == ("Kai", "Mo")


def test_a_scene_without_foes_never_ends():
    assert not scene(foes={}).play("pass").play("pass").over


def test_foe_adds_or_sets_without_using_the_turn():
    game = scene().play("roll 1", [6]).play("foe GUARD 1 5").play("foe Big Bad 9 2")
    assert game.foes == {**GUARDS, "Guard 1": 5, "Big Bad 9": 2}
    assert (game.turn, game.effects) == ("Kai", 1)


def test_notes_are_kept_and_names_may_hold_colons():
    game = scene(foes={"Orc: chief": 2}).play("roll 2", [6, 6])
    game = game.play("HIT orc: chief : at 10:30").play("tactic: Disarms the captain")
    assert [str(record.move) for record in game.history[1:]] == [
        "hit Orc: chief: at 10:30",
        "tactic: Disarms the captain",
    ]
    assert dicebox.loads(dicebox.dumps(game)) == game


def test_a_name_that_reads_as_another_with_a_note_is_refused():
    with pytest.raises(SetupError, match="with a note"):
        scene(foes={"Orc": 1, "orc: chief": 1})
    with pytest.raises(IllegalMove, match="with a note"):
        scene().play("foe Guard 1: left 2")


@pytest.mark.parametrize(
    ("move", "why"),
    [
        ("roll", "spend the effects"),
        ("hit Guard 1", "already down"),
        ("hit Gard 2", "did you mean 'Guard 2'"),
        ("help Kai", "another hero"),
        ("roll 101", "1 to 100"),
        ("foe Wolf", "name and its hits"),
        ("foe Wolf 1000", "0 to 999"),
        ("narrate: \x1b[31m", "control character"),
        ("narrate: " + "a" * 201, "200 characters at most"),
    ],
)
def test_refusals(move, why):
    with pytest.raises(IllegalMove, match=why):
        scene().play("roll 2", [6, 6]).play("hit Guard 1").play(move)
