import pytest

import dicebox
from dicebox.play.match import Match
from dicebox.play.own_seats import seated
from dicebox.play.typed import typed_correction
from dicebox.saves.aids import aids_of, had_stand_in, moved_by_bot, own_bot_seats
from dicebox.spec.registry import log
from tests.dicebox.core.test_positions import played

EVENTS = ["hurdles", "discus", "javelin"]


def corrected(game, index, text):
    match, correction = Match(game), typed_correction(game, index, text)
    match.correct(correction.game, correction.fallen)
    return match


def undone_events(game):
    return [event for event in EVENTS if "undo" in aids_of(game, event)]


def test_a_correction_that_removes_a_tie_break_is_no_undo():
    game = dicebox.new("decathlon", ["Ada", "Bo"], events=EVENTS)
    game = played(game, "roll/6", "roll/1", "mark 20", "mark 20", "roll/1", "roll/6", "mark 8")
    fixed = corrected(game, 2, "19").game
    assert len(fixed.history) == len(game.history) - 2 and undone_events(fixed) == []


def test_a_correction_that_drops_a_move_is_an_undo_in_that_event_alone():
    game = dicebox.new("decathlon", ["Ada"], events=EVENTS)
    game = played(game, "mark 20", "roll/6 1 1 1 1", "keep 6", "stop")
    match = corrected(game, 1, "11111")
    assert undone_events(match.game) == ["discus"]
    match.undo()
    assert match.game == game


def test_picks_and_the_hint_last_until_the_next_move():
    game = dicebox.new("decathlon", ["Ada"], events=["discus"]).play("roll", [6, 3, 4, 6, 1])
    match = Match(game)
    match.pick(0)
    match.show_hint(game, match.hint_work()())
    for place, why in ((1, "only these faces"), (5, "no die number 6")):
        with pytest.raises(dicebox.IllegalMove, match=why):
            match.pick(place)
    assert (match.picked, match.hint[0].move, match.game.tags) == ({0}, "keep 6 6", {"hints"})
    match.play("keep 6")
    assert (match.picked, match.hint, match.show_hint(game, None)) == (set(), None, False)


def test_a_function_plays_its_seat_and_stays_out_of_the_save():
    game = dicebox.new("galilee", ["Ada", "Bo"], order="seats")
    match = Match(game, {"Bo": lambda game: "roll"})
    match.play("roll")
    assert (match.bot_to_move, str(match.why_no_hint)) == (True, "it is Bo's turn")
    assert match.bot_work()() == game.play("roll").play("roll") and match.game.bots == {}


def test_bots_wait_in_a_scene_with_no_end_while_the_only_person_sits_out():
    match = Match(dicebox.new("sixes", ["Kai", "Mo"]).play("leave Kai"), {"Mo": "casual"})
    assert (match.game.turn, match.bot_to_move) == ("Mo", False)
    with pytest.raises(dicebox.SetupError, match="never end this game: the scene has no foes"):
        dicebox.autoplay(match.game)
    for move in ("join Kai", "foe Rat 1"):
        assert Match(match.game.play(move)).bot_to_move


@pytest.mark.parametrize("faces", ["666", "1234566"])
@pytest.mark.parametrize(
    "game",
    [
        dicebox.new("sixes", ["Kai"]).play("roll"),
        dicebox.new("sixes", ["Kai"]).play("roll 5: climbs"),
        dicebox.new("decathlon", ["Ada"]).play("roll"),
        dicebox.new("galilee", ["Ada", "Bo"], order="seats").play("roll"),
    ],
)
def test_a_correction_keeps_the_number_of_dice(game, faces):
    with pytest.raises(dicebox.IllegalMove, match=f"throws {len(game.dice)}, not {len(faces)}"):
        Match(game).correct_throw(0, faces)


def roller(game):
    return "roll"


def handed_in_the_app(game):
    match = Match(game)
    match.seat_bots({"Bo": "casual"})
    return match.game


@pytest.mark.parametrize("holder", [{}, {"Bo": "champion"}])
@pytest.mark.parametrize(
    ("hand_over", "bots", "own"),
    [
        (lambda game: Match(game, {"Bo": roller}).game, {}, ("Bo",)),
        (lambda game: Match(game, {"Bo": "casual"}).game, {"Bo": "casual"}, ()),
        (lambda game: seated(dicebox.Session([game]), {"Bo": roller})[0]["galilee"], {}, ("Bo",)),
        (handed_in_the_app, {"Bo": "casual"}, ()),
    ],
)
def test_a_seat_that_changes_hands_is_saved_as_its_new_holders(holder, hand_over, bots, own):
    fresh = dicebox.new("galilee", ["Ada", "Bo"], seed=1, order="seats", bots=holder)
    for game, has_moved in ((fresh, False), (fresh.play("roll").play("roll"), True)):
        saved = dicebox.loads(dicebox.dumps(hand_over(game)))
        assert (saved.bots, own_bot_seats(saved)) == (bots, own)
        assert (had_stand_in(saved, "Ada"), had_stand_in(saved, "Bo")) == (False, has_moved)


def test_a_bot_that_is_named_again_has_had_no_stand_in():
    game = dicebox.new("galilee", ["Ada", "Bo"], seed=1, order="seats")
    for bot in (roller, "casual"):
        begun = Match(game, {"Bo": bot}).game.play("roll").play("roll")
        assert not had_stand_in(Match(begun, {"Bo": bot}).game, "Bo")


def by_bot(game):
    return [at for at, line in enumerate(log(game)) if line.endswith("(A bot played this.)")]


def test_a_bots_moves_for_a_person_are_told_so_until_they_are_played_again():
    game = dicebox.new("sixes", ["Kai", "Mo"])
    for index in range(40):
        game = game.play("pass")
        game = moved_by_bot(game, index, ["Kai"]) if index in range(4, 36, 2) else game
    assert game.tags == {"by-bot:5-35", "stand-in", "stand-in:1"}
    match = Match(dicebox.loads(dicebox.share(game)))
    assert by_bot(match.game) == [*range(4, 36, 2)]
    for _ in range(32):
        match.undo()
    match.play("pass")
    assert by_bot(match.game) == [4, 6]
