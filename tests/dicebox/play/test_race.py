"""A rival's run: the challenge, the lane, the result, and keeping a race."""

import pytest

import dicebox
from dicebox.core.language import speaking
from dicebox.notebook.screen import screen
from dicebox.play.actions import actions_of
from dicebox.play.lane import lane_beside
from dicebox.play.race import DailyRace, Race, answered_by, enter_race, resume_race
from dicebox.play.taps import Taps
from dicebox.profile import Profile
from dicebox.profile.folder import Folder
from dicebox.saves.aids import aids_of
from dicebox.training.daily_game import today
from tests.dicebox.lines.typist import Typist

EVENTS = ["100m", "hurdles", "discus"]


def solo(name="Bo", **options):
    return dicebox.new("decathlon", [name], **{"events": EVENTS, "duplicate": True, **options})


@pytest.fixture
def run():
    return dicebox.autoplay(solo(seed="a" * 24), "casual")


@pytest.fixture
def profile(tmp_path):
    return Profile(Folder(tmp_path))


def test_a_challenge_has_the_runs_dice_and_options_and_none_of_its_bots():
    start = solo(bots={"Bo": "casual"}, scores={"Bo": 7}, scoring="medals")
    run = dicebox.autoplay(start)
    game = dicebox.challenge(run, " Ada ")
    assert game == solo("Ada", seed=run.seed, scores={"Ada": 7}, scoring="medals")
    assert aids_of(game) == ()
    assert [r.dice for r in dicebox.autoplay(game, "casual").history] == [
        r.dice for r in run.history
    ]


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (solo().play("roll"), "finished"),
        (dicebox.autoplay(solo(duplicate=False), "casual"), "duplicate"),
        (dicebox.autoplay(dicebox.new("decathlon", ["A", "B"], events=EVENTS), "casual"), "solo"),
        (dicebox.autoplay(solo().play("mark 30"), "casual"), "typed"),
        (dicebox.new("sixes", ["Kai"]), "expected a Decathlon"),
        ("dbx1", "expected a Decathlon"),
    ],
)
def test_any_other_game_is_refused(game, cause):
    with pytest.raises(dicebox.SetupError, match=cause):
        dicebox.challenge(game, "Ada")


def test_a_mark_shows_only_once_its_event_is_finished(run):
    race = Race(dicebox.challenge(run, "Ada"), run)
    for record in dicebox.autoplay(race.game, "expert").history:
        race.play(record.move)
        shown = {leg.event: leg.theirs for leg in race.lane.legs}
        assert shown == {event: run.results[event]["Bo"] for event in race.game.results}
    assert race.lane.totals == (race.game.standing[0], run.standing[0])
    race.undo()
    assert len(race.lane.legs) == 2


def test_the_lane_tells_of_a_change_of_leader():
    start = solo(events=["100m", "400m", "hurdles", "1500m"])
    run, game, said = start, start, []
    for mine, theirs in [(20, 24), (24, 20), (25, 20), (10, 20)]:
        run, game = run.play(f"mark {theirs}"), game.play(f"mark {mine}")
        said.append(lane_beside(game, run, "Bo").standing())
    assert said == [
        "You trail by 4.",
        "You are level.",
        "You take the lead, by 5!",
        "You lose the lead, and trail by 5.",
    ]


def test_a_page_shows_the_lane_and_a_name_stays_text():
    run = dicebox.autoplay(solo("<i>Bo"), "casual")
    html = screen(Taps(Race(dicebox.challenge(run, "Ada"), run), dict), [], None)["html"]
    assert "&lt;i&gt;Bo" in html and "<i>" not in html


def test_the_result_has_both_runs_and_the_code_to_send_back(run):
    game = dicebox.autoplay(dicebox.challenge(run, "Ada"), "random")
    result = Race(game, run).result()
    totals = result.to_frame().sum()
    assert (totals["result"], totals["rival"]) == (game.standing[0], run.standing[0])
    assert totals["loss"] == pytest.approx(-dicebox.review(game)["Ada"].decisions)
    assert totals["rival_loss"] == pytest.approx(-dicebox.review(run)["Bo"].decisions)
    assert dicebox.loads(str(result)) == dicebox.loads("\n".join(result.message())) == game
    with speaking("fr"):
        assert "Vous" in result._repr_html_()


def test_a_race_survives_a_save_that_a_released_dicebox_can_open(run, profile):
    game = enter_race(profile, run, "Ada").play("roll")
    assert '"format": 2' in dicebox.dumps(game) and aids_of(game) == ()
    assert resume_race(profile, dicebox.loads(dicebox.dumps(game))).run == run
    assert resume_race(profile, game.reseed()).lane is None
    assert resume_race(Profile(Folder(profile.folder.path / "other")), game).lane is None


def test_the_code_that_comes_back_is_set_beside_the_game_that_was_sent(run, profile):
    reply = dicebox.autoplay(dicebox.challenge(run, "Ada"), "expert")
    assert answered_by(profile, reply, "Bo") is None
    profile.keeper.keep_for(["Bo"], run)
    race = resume_race(profile, answered_by(profile, reply, "bo"))
    assert (race.game, race.run) == (run, reply)
    assert (
        race.why_no_undo
        and resume_race(profile, dicebox.loads(dicebox.share(race.game))).why_no_undo
    )
    assert answered_by(profile, run, "Bo") is None
    assert aids_of(enter_race(profile, run, "Bo")) == ("chosen-seed",)


def test_a_page_gives_no_podium_to_a_race_that_was_lost(run):
    lost = dicebox.autoplay(dicebox.challenge(run, "Ada"), lambda game: game.moves[-1])
    html = screen(Taps(race := Race(lost, run), lambda: actions_of(race)), [], None)["html"]
    assert "You lose to Bo" in html and "wins" not in html and "Review" in html


@pytest.mark.parametrize("is_daily", [False, True])
def test_no_face_can_type_dice_or_a_mark_into_a_race(run, profile, is_daily):
    log = profile.dailies("Ada")
    race = Race(dicebox.challenge(run, "Ada"), run)
    race = DailyRace(log, today(), profile.keeper.note_change) if is_daily else race
    refusal, taps = "This game allows no typed dice.", Taps(race, lambda: actions_of(race))
    for line in ("mark 40", "roll = 5 5 5 5"):
        assert Typist(race).types(line) == f"{refusal}\nMoves: roll."
    with pytest.raises(dicebox.IllegalMove, match="allows no typed dice"):
        taps.tap("play", "mark 40", {}, taps.revision)
    assert "dice" not in taps.actions()
    assert not race.game.history
    assert not log.game(today()).history
