"""Personal records, and the aids that mark them."""

import shutil
from pathlib import Path

import pytest
from attrs import evolve

import dicebox
from dicebox.games.decathlon.rules.events import EVENTS
from dicebox.profile import Profile
from dicebox.profile.bests import read_bests, update_bests
from dicebox.profile.daily_log import DailyLog
from dicebox.profile.folder import Folder
from dicebox.profile.renaming import with_player_renamed
from dicebox.saves.aids import HINTS, TUTOR, aided, aids_of, had_stand_in, stood_in, take_back
from dicebox.training.daily_game import today

SAMPLES = Path(__file__).with_name("samples")


def played(home, *states):
    """The records after a game has gone through these states."""
    for before, game in zip(states, states[1:], strict=False):  # noqa: RUF007
        update_bests(Folder(home), before, game, game.players)
    return {(best.category, best.score): best.aids for best in read_bests(Folder(home))}


def hurdles(**options):
    return dicebox.new("decathlon", ["Ada"], events=["hurdles"], **options)


def scoring(game, face):
    return game.play("roll", [face] * 5).play("keep")


def test_an_undone_typo_gives_way_to_the_record_before_it(home):
    earlier, game = hurdles(), hurdles()
    played(home, earlier, scoring(earlier, 4))
    typo = scoring(game, 6)
    assert played(home, game, typo) == {("hurdles", 30): ("real-dice",)}
    assert played(home, typo, game, scoring(game, 3)) == {("hurdles", 20): ("real-dice",)}


def test_a_corrected_typo_is_no_record(home):
    game = hurdles()
    typo = scoring(game, 6)
    assert list(played(home, game, typo, typo.correct(0, [3] * 5))) == [("hurdles", 15)]


def test_undoing_leaves_the_same_score_of_another_game(home):
    mine, opened = hurdles(), hurdles()
    played(home, mine, scoring(mine, 6))
    assert list(played(home, scoring(opened, 6), opened)) == [("hurdles", 30)]


@pytest.mark.parametrize(("seed", "aids"), [(None, ()), (7, ("chosen-seed",))])
def test_a_chosen_seed_is_marked(home, seed, aids):
    game = hurdles(seed=seed)
    assert list(played(home, game, game.play("roll").play("keep")).values()) == [aids]


def test_a_hint_marks_its_event_and_the_total(home):
    game = dicebox.new("decathlon", ["Ada"])
    end = dicebox.loads(dicebox.dumps(dicebox.autoplay(aided(game, HINTS), "casual")))
    assert {what for (what, _), aids in played(home, game, end).items() if aids} == {
        "100m",
        "total",
    }


def test_undo_and_typed_dice_mark_the_events_that_they_touch():
    game = dicebox.new("decathlon", ["Ada"], events=["100m", "400m", "hurdles"])
    game = take_back(game.play("mark 20").play("mark 20"), ())
    assert [aids_of(game, event) for event in game.options.events] == [
        ("real-dice",),
        ("undo",),
        (),
    ]


def test_a_bare_tag_covers_the_whole_game_and_goes_on_doing_so():
    game = evolve(dicebox.new("decathlon", ["Ada"]), tags=frozenset({"hints"}))
    assert aided(game, HINTS) is game and all(aids_of(game, e) == ("hints",) for e in EVENTS)


def test_aids_fit_a_format_1_save():
    game = evolve(dicebox.new("decathlon", ["Ada"]), tags=frozenset("abcdefghijklmnop"))
    while not game.over:
        if game.event != "100m":
            game = aided(aided(game, HINTS), TUTOR)
        game = game.play(game.moves[0])
    text = dicebox.dumps(game)
    assert '"format": 1' in text and "hints:2,3,4,5,6,7,8,9,10" in dicebox.loads(text).tags


@pytest.mark.parametrize("sample", ["records-1.json", "records-2.json"])
def test_records_of_each_format_carry_over_and_can_be_taken_over(home, sample):
    home.mkdir()
    shutil.copy(SAMPLES / sample, home / "records.json")
    game = hurdles()
    played(home, game, scoring(game, 2))
    Profile(Folder(home)).rename("player", "Ada")
    found = [(best.player, best.score, best.aids) for best in read_bests(Folder(home))]
    assert found == [("Ada", 30, ("hints", "real-dice"))]


def test_a_renamed_player_keeps_their_game():
    game = dicebox.new("sixes", ["Player", "Mo"], pools={"Player": 6}, foes={"Orc": 30}, seed=1)
    game = game.play("roll", [6, 1, 1, 1, 1, 1]).play("hit Orc").play("roll", [6, 1, 1, 1])
    renamed = with_player_renamed(game.play("help Player"), "Player", "Ada")
    assert dict(renamed.options.pools)["Ada"] == 6 and renamed.history[-1].move == "help Ada"


def test_undo_takes_back_only_the_game_masters_move_on_a_bots_turn():
    game = dicebox.new("sixes", ["Kai", "Mo"], bots={"Mo": "casual"}).play("roll", [1, 1, 1, 1])
    assert take_back(game.play("pool Kai 5"), game.bots) == game


def test_a_stand_in_marks_only_its_own_seat(home):
    start = stood_in(dicebox.new("decathlon", ["Ada", "Bo"], events=["hurdles"]), ["Bo"])
    update_bests(Folder(home), start, dicebox.autoplay(start, "casual"), start.players)
    aids = {best.player: best.aids for best in read_bests(Folder(home))}
    assert aids == {"Ada": (), "Bo": ("stand-in",)}
    crowd = dicebox.new("decathlon", map(str, range(64)))
    crowd = dicebox.loads(dicebox.dumps(stood_in(crowd, crowd.players[1:])))
    assert had_stand_in(crowd, "63")


def test_only_the_days_own_try_has_no_chosen_seed(home):
    assert aids_of(DailyLog(Folder(home), "Ada").game(today())) == ()
    assert aids_of(dicebox.daily("Ada")) == ("chosen-seed",)
