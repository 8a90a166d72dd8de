"""Each action and each form once, below any screen."""

import pickle

import pytest

import dicebox
from dicebox import DiceboxError, IllegalMove, Session
from dicebox.play.actions import actions_of
from dicebox.play.desk import Desk
from dicebox.play.match import FACES, MARKS, Match
from dicebox.play.outcomes import settled
from dicebox.play.real_dice import due_form
from dicebox.play.session_desk import SessionDesk
from dicebox.profile import Profile
from dicebox.profile.folder import Folder


@pytest.fixture
def desk(home):
    return Desk(Profile(Folder(home)), "Ada")


def do(match, action, desk=None):
    return settled(actions_of(match, desk)[action].do())


def decathlon(*events, players=("Ada", "Bo"), **options):
    return dicebox.new("decathlon", players, events=events, order="seats", seed=1, **options)


def played(game, *steps):
    for step in steps:
        move, _, faces = step.partition("=")
        game = game.play(move, [*map(int, faces)] if faces else None)
    return game


def test_an_action_that_is_refused_says_why_and_changes_nothing(desk):
    match = desk.open(start := decathlon("hurdles", bots={"Bo": "casual"}))
    refused = {a.id: str(a.refusal) for a in actions_of(match, desk).values() if a.refusal}
    assert refused == {
        "undo": "there is no move to undo",
        "redo": "there is no move to redo",
        "hurry": "no bot is to move",
        "finish": "only a decided game against bots can be finished quickly",
        "log": "no move has been made yet",
        "review": "there is nothing to review yet",
        "correct": "no move has been made yet",
        "rematch": "a rematch waits for the end of the game",
    }
    for action, why in refused.items():
        with pytest.raises(IllegalMove, match=why):
            do(match, action, desk)
    assert match.game is start


def test_a_hint_picks_its_dice_and_marks_the_game():
    match = Match(played(decathlon("discus"), "roll=66231"))
    do(match, "hint")
    assert match.picked == {0, 1} and "hints" in match.game.tags


def test_the_bots_are_hurried_and_a_decided_game_is_finished():
    match = Match(decathlon("hurdles", "discus", bots={"Ada": "casual"}, scores={"Bo": 90}))
    match.play("mark 20")
    do(match, "hurry")
    assert match.game.turn == "Bo"
    settled(do(match, "finish").send({}))
    assert match.game.winners == ("Bo",) and "stand-in:2" in match.game.tags


def test_what_there_is_to_read_can_be_worked_out_in_another_process(desk):
    match = desk.open(played(decathlon("hurdles"), "roll=65432"))
    slow = [actions_of(match, desk)[action].do() for action in ("log", "review")]
    log, review = (pickle.loads(pickle.dumps(each.work))() for each in slow)
    assert log.blocks[0].items == ["Ada rolls 6 5 4 3 2."] and "Review" in review.title
    assert dicebox.loads(do(match, "share").blocks[0]) == match.game
    assert do(match, "rules").blocks[0] == "110 metre hurdles"


def test_a_rematch_and_a_stronger_bot_get_fresh_dice_and_reach_the_history(desk):
    match = desk.open(played(decathlon("hurdles", bots={"Bo": "casual"}), "roll=66666", "keep"))
    match.play("mark 5")
    again, harder = (do(match, action, desk) for action in ("rematch", "stronger"))
    assert (again.game.bots, harder.game.bots) == ({"Bo": "casual"}, {"Bo": "expert"})
    assert again.game.seed != match.game.seed and not again.game.history
    again.play("mark 20"), again.play("mark 21")
    assert [game.winners for game in dicebox.archive()] == [("Ada",), ("Bo",)]


# Forms.


@pytest.mark.parametrize(
    "like",
    [
        decathlon("discus", scoring="medals", scores={"Bo": -3}, bots={"Bo": "expert"}),
        dicebox.new("galilee", ["A", "B"], board=["O......O", "#..~...."], choose_left=True),
        dicebox.new("sixes", ["A", "B"], pools={"A": "2d6+1d8"}, foes={"Rat x2": 1}, late=["B"]),
    ],
    ids=lambda game: game.kind,
)
def test_a_new_games_form_left_as_it_is_plays_the_same_again(desk, like):
    game = do(desk.open(like), "new", desk).send({}).game
    assert game.reseed(1) == like.reseed(1) and game.seed != like.seed


def test_a_solo_game_can_be_raced_unless_the_form_says_otherwise(desk):
    form, alone = do(desk.open(decathlon("discus")), "new", desk), {"players": [("Ada", None, 0)]}
    sent = [{}, alone, alone | {"dice": FACES}, alone | {"duplicate": False}]
    assert [form.send(v).game.options.duplicate for v in sent] == [False, True, False, False]


@pytest.mark.parametrize(
    ("values", "refusal"),
    [
        ({"players": [("Ada", None, "x")]}, "expected a whole number"),
        ({"players": [("Ada", None, 1000)]}, "from 0 to 999, not 1000"),
        ({"players": [("Ada", "genius", 0)]}, "not among the choices"),
        ({"players": [("Ada", None, 0), (" ada", None, 0)]}, "used twice"),
        ({"events": []}, "at least one event"),
    ],
)
def test_a_form_says_what_is_wrong(desk, values, refusal):
    with pytest.raises(DiceboxError, match=refusal):
        do(desk.open(decathlon("discus")), "new", desk).send(values)


def test_real_dice_are_asked_for_as_faces_or_as_a_mark():
    match = Match(decathlon("hurdles"))
    assert due_form(match) is None
    do(match, "dice").send({"dice": FACES})
    due_form(match).send({"faces": "6 5 4 3 2"})
    assert due_form(match) is None  # Ada must first choose
    match.play("keep"), do(match, "dice").send({"dice": MARKS})
    due_form(match).send({"mark": "21"})
    (jumper := Match(decathlon("long-jump"))).set_way(MARKS)
    due_form(jumper).send({"mark": "0"})
    assert jumper.game.history[0].move == "foul"
    assert match.game.scores == {"Ada": 20, "Bo": 21}


def test_a_seat_goes_to_a_bot():
    match = Match(decathlon("hurdles"))
    do(match, "seats").send({"seat1": "expert"})
    assert match.game.bots == {"Bo": "expert"}


def test_the_game_master_runs_a_scene_by_forms():
    match = Match(dicebox.new("sixes", ["Kai", "Mo"]))
    for action, values in [
        ("foe", {"foe": "Rat x2", "hits": "3"}),
        ("hero", {"name": "Liv", "pool": "2d6+d8"}),
        ("pool", {"hero": "Mo", "pool": "6"}),
        ("sit-out", {"hero": "Kai"}),
        ("come-back", {}),
        ("call", {"hero": "Liv"}),
        ("note", {"note": "it rains"}),
    ]:
        do(match, action).send(values)
    game = match.game
    assert game.foes == {"Rat 1": 3, "Rat 2": 3} and game.turn == "Liv"
    assert game.pools == {"Kai": 4, "Mo": 6, "Liv": "2d6 + 1d8"} and len(game.present) == 3
    do(match, "end").send({})
    do(match, "next").send({"foes": [("Ogre", 5)]})
    assert match.game.foes == {"Ogre": 5} and match.game.players == game.players


# Corrections.


def correct(match, words, typed):
    choice = do(match, "correct")
    [index] = [at for at, told in choice.fields[0].choices.items() if words in told]
    form = choice.send({"throw": index})
    return form.send({form.fields[0].key: typed})


@pytest.mark.parametrize(
    ("start", "wrong", "words", "right", "later"),
    [
        (decathlon("hurdles"), "roll=11111", "1 1 1", "roll=21111", ["keep", "roll=66666"]),
        (decathlon("discus"), "mark 12", "12", "mark 22", ["mark 8", "foul"]),
        (
            dicebox.new("galilee", ["A", "B"], order="seats"),
            "roll=21",
            "A ",
            "roll=22",
            ["roll=13"],
        ),
        (dicebox.new("sixes", ["A", "B"]), "roll=1234", "1 2 3", "roll=1235", ["roll=2222"]),
    ],
)
def test_an_earlier_throw_or_mark_is_put_right_and_undo_takes_that_back(
    start, wrong, words, right, later
):
    match = Match(played(start, wrong, *later))
    assert correct(match, words, right[5:]).startswith("Corrected")
    assert match.game == played(start, right, *later)
    do(match, "undo")
    assert match.game == played(start, wrong, *later)


def test_what_a_correction_leaves_open_is_asked_for_and_the_later_turns_follow():
    later = ["roll=22222", "keep 2 2 2 2 2"]
    match = Match(before := played(decathlon("discus"), "roll=66231", "keep 6 6", "stop", *later))
    match.set_way(FACES)
    asked = correct(match, "6 6 2 3 1", "64231")
    assert "can no longer stand" in asked.notes[0]
    asked = asked.send({})
    assert match.game == before
    [move] = [move for move, text in asked.fields[0].choices.items() if "Keep 4 6" in text]
    asked.send({"move": move})
    assert match.game == played(decathlon("discus"), "roll=64231", "keep 6 4", "stop", *later)


# The desk.


@pytest.mark.parametrize("asks", [True, False])
def test_an_unfinished_game_is_replaced_with_its_players_say_or_else_kept(home, asks):
    desk = SessionDesk(Profile(Folder(home)), "Ada")
    desk.asks = asks
    desk.match("galilee").play("roll")
    first, other = desk.match("galilee").game, dicebox.new("galilee", ["Cy", "Di"])
    outcome = desk.start(other)
    if asks:
        assert dicebox.resume()["galilee"] == first
        outcome = outcome.send({})
    assert outcome is desk.match("galilee") and dicebox.resume() == Session([other])
    [kept] = home.glob("saves/*.json")
    assert dicebox.load(kept) == first and ("Unfinished" in kept.name) != asks
    desk.profile.autosave.close()
