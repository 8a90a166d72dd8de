import datetime
import json
import shutil
from pathlib import Path
from statistics import fmean, stdev
from types import SimpleNamespace

import pytest

import dicebox
from dicebox.analysis.bots import expert
from dicebox.play.race import DailyRace, resume_race
from dicebox.profile import Profile
from dicebox.profile.daily_log import DAILIES, DailyLog
from dicebox.profile.folder import Folder
from dicebox.saves.aids import HINTS, aided, racing
from dicebox.training.daily_game import ONE_DAY, daily, streak

DAY = datetime.date(2026, 3, 14)
SAMPLES = Path(__file__).with_name("samples")


def test_a_day_has_one_game_however_it_is_written():
    days = (DAY, "2026-03-14", datetime.datetime(2026, 3, 14, 23, 59))
    assert len({daily("Ada", day) for day in days}) == 1
    assert daily("Ada", DAY + ONE_DAY) != daily("Ada", DAY)
    assert daily("Ada") == daily("Ada", datetime.date.today())


@pytest.mark.parametrize("date", ["tomorrow", "2026-02-30", 20260314, ""])
def test_a_bad_date_is_refused(date):
    with pytest.raises(dicebox.SetupError, match="expected a date"):
        daily("Ada", date)


def test_duplicate_dice_are_fair():
    known, games = {}, []
    for game in (daily("Ada", DAY + n * ONE_DAY) for n in range(500)):
        while not game.over:
            key = game.key[1:]  # alone, the total so far has no bearing on the best move
            game = game.play(known.get(key) or known.setdefault(key, expert(game)))
        games.append(game)
    totals = [game.scores["Ada"] for game in games]
    assert fmean(totals) == pytest.approx(219.71, abs=3 * stdev(totals) / len(games) ** 0.5)
    for event in games[0].results:
        results = [game.results[event]["Ada"] or 0 for game in games]
        best = dicebox.odds.event(event)
        assert fmean(results) == pytest.approx(best.mean, abs=3.5 * best.stdev / len(games) ** 0.5)


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(day=DAY)
    for module in ("profile.daily_log", "play.race"):
        monkeypatch.setattr(f"dicebox.{module}.today", lambda: clock.day)
    return clock


def test_the_result_sets_the_game_beside_the_perfect_players_and_spoils_nothing(tmp_path, clock):
    log = DailyLog(Folder(tmp_path), "Ada")
    for clock.day in (DAY - 2 * ONE_DAY, DAY - ONE_DAY, DAY):
        log.save(clock.day, game := dicebox.autoplay(log.game(clock.day), "casual"))
    result = DailyRace(log, DAY, print).result()
    assert result.run.scores == dicebox.autoplay(daily("Ada", DAY), "expert").scores
    assert result.lost.total == pytest.approx(-dicebox.review(game)["Ada"].decisions)
    heading, squares, total, days = result.message()
    assert (heading, days) == ("dicebox 2026-03-14", "Streak: 3 days")
    assert total == f"{game.scores['Ada']} points, {result.lost.total:.1f} given away"
    assert len(squares) == 10 and {"🟩"} < set(squares) <= set("🟩🟡🔻")
    assert result.to_frame()["result"].sum() == game.scores["Ada"]
    assert "Perfect" in str(result) and "Perfect" in result._repr_html_()


@pytest.mark.parametrize(("ago", "days"), [((), 0), ((0, 1, 3), 2), ((1, 2), 2), ((2, 3), 0)])
def test_a_streak_lasts_until_a_day_is_missed(ago, days):
    assert streak({DAY - n * ONE_DAY for n in ago}, DAY) == days


def test_the_first_finish_counts_and_each_person_has_their_own(tmp_path):
    log = DailyLog(Folder(tmp_path), "Ada")
    first = dicebox.autoplay(log.game(DAY), "random")
    log.save(DAY, first)
    log.save(DAY, dicebox.autoplay(daily("Ada", DAY), "expert"))
    again = DailyLog(Folder(tmp_path), "ADA")
    assert again.totals() == {DAY: first.scores["Ada"]} and again.game(DAY) == first
    assert DailyLog(Folder(tmp_path), "Bo").totals() == {}
    Profile(log.folder).rename("Ada", "Bo")
    assert DailyLog(Folder(tmp_path), "Bo").totals().keys() == {DAY} and log.totals() == {}


def finish(profile, day):
    race = DailyRace(profile.dailies("Ada"), day, profile.keeper.note_change)
    for record in dicebox.autoplay(race.game, "casual").history[len(race.game.history) :]:
        race.play(record.move)
    return race


def test_yesterday_keeps_a_streak_and_an_older_day_is_kept_apart(tmp_path, clock, monkeypatch):
    monkeypatch.setattr(
        "dicebox.profile.finished.to_the_minute", lambda _moment=None: f"{DAY} 12:00"
    )
    profile = Profile(Folder(tmp_path))
    days = [DAY, DAY - ONE_DAY, DAY - 2 * ONE_DAY]
    assert [finish(profile, day).result().streak for day in days] == [1, 2, 0]
    log = profile.dailies("Ada")
    assert log.totals().keys() == set(days) and log.on_time() == set(days[:2])
    assert str(days[2]) not in (tmp_path / "daily.json").read_text()
    titles = [kept.described()[1] for kept in profile.finished_games()]
    assert titles == ["Daily", "Daily 03-13", "Daily 03-12"]


def test_an_older_game_goes_on_where_it_was_or_comes_from_the_history(tmp_path, clock):
    profile = Profile(Folder(tmp_path))
    log, first = profile.dailies("Ada"), finish(profile, DAY).game
    log.save(DAY + ONE_DAY, log.game(DAY + ONE_DAY).play("roll"))
    clock.day = DAY + 9 * ONE_DAY
    log.save(clock.day, log.game(clock.day).play("roll"))
    assert dicebox.share(first) not in (tmp_path / "daily.json").read_text()
    assert log.game(DAY) == first and len(log.game(DAY + ONE_DAY).history) == 1
    profile.delete(profile.finished_games()[0])
    with pytest.raises(dicebox.DiceboxError, match=f"you scored {first.standing[0]} that day"):
        DailyRace(log, DAY, print)


def test_format_1_opens_and_its_days_keep_their_dice(tmp_path):
    shutil.copy(SAMPLES / DAILIES.file, tmp_path)
    log = DailyLog(Folder(tmp_path), "Ada")
    assert log.game(DAY) == dicebox.autoplay(daily("Ada", DAY), "casual")
    assert log.totals() == {DAY: log.game(DAY).scores["Ada"]}


@pytest.mark.parametrize(
    "content",
    [
        {"format": 2},
        {"players": {"Ada": {"totals": {"soon": 1}}}},
        {"players": {"Ada": {"games": {"2026-03-14": "dbx1n3xabc"}}}},
        {"players": {"Ada": {"games": {"2026-03-14": dicebox.share(dicebox.new("sixes", ["A"]))}}}},
    ],
)
def test_a_damaged_or_newer_file_is_set_aside(tmp_path, content):
    (tmp_path / DAILIES.file).write_text(json.dumps(content))
    folder = Folder(tmp_path)
    assert DailyLog(folder, "Ada").game(DAY) == daily("Ada", DAY)
    [aside] = tmp_path.glob("daily-unreadable*")
    assert json.loads(aside.read_text()) == content and len(folder.problems) == 1


def test_the_samples_of_a_past_day_and_of_a_rival_open(tmp_path):
    for file in ("past-days.json", "rivals.json"):
        shutil.copy(SAMPLES / file, tmp_path)
    profile, run = Profile(Folder(tmp_path)), dicebox.autoplay(daily("Ada", DAY), "casual")
    log = profile.dailies("Ada")
    assert (log.game(DAY), log.totals(), log.on_time()) == (run, {DAY: run.standing[0]}, set())
    [key] = json.loads((tmp_path / "rivals.json").read_text())["runs"]
    assert resume_race(profile, racing(dicebox.challenge(run, "Bo"), key)).run == run


# The first go at a day's dice is the try.


def go(profile, game, moves):
    """Play on a tab, as the app does."""
    for _ in range(moves):
        if not game.over:
            before, game = game, game.play(expert(game))
            profile.keeper.note_change(before, game)
    return game


def finish_the_daily(profile):
    race = DailyRace(profile.dailies("Ada"), DAY, profile.keeper.note_change)
    while not race.game.over:
        race.play(expert(race.game))
    return race


def test_a_go_elsewhere_is_carried_on_as_the_try(home):
    profile = Profile(Folder(home))
    begun = go(profile, daily("Ada", DAY), 9)
    assert profile.dailies("Ada").game(DAY) == begun
    total = finish_the_daily(profile).game.standing[0]
    assert profile.dailies("Ada").ranked_total(DAY) == total


@pytest.mark.parametrize(
    ("first", "other"),
    [
        (3, daily("Ada", DAY)),
        (0, dicebox.autoplay(daily("Ada", DAY), "casual").rewind(40)),
        (0, dicebox.new("decathlon", ["Ada", "Bo"], seed=f"daily:{DAY}", duplicate=True)),
        (0, aided(daily("Ada", DAY), HINTS)),
    ],
    ids=["a second go", "another's moves", "with company", "with a hint"],
)
def test_a_look_ahead_or_an_aid_unranks_the_try(home, first, other):
    profile = Profile(Folder(home))
    go(profile, daily("Ada", DAY), first), go(profile, other, 9)
    race = finish_the_daily(profile)
    assert DAY in race.log.totals() and race.log.ranked_total(DAY) is None
    assert "not ranked" in race.result().message("+~x")[3]


def test_a_new_name_in_another_window_does_not_start_the_try_again(home):
    profile = Profile(Folder(home))
    race = DailyRace(profile.dailies("Ada"), DAY, profile.keeper.note_change)
    race.play("roll")
    profile.rename("Ada", "Eve")
    with pytest.raises(dicebox.DiceboxError, match="kept under another name"):
        race.play("roll")
    assert profile.dailies("Eve").game(DAY) == daily("Eve", DAY).play("roll")


def test_neither_a_lost_file_nor_another_language_gives_a_second_try(home):
    profile = Profile(Folder(home))
    first = go(profile, aided(daily("Ada", DAY), HINTS), 1000)
    (home / "daily.json").write_text("{")
    assert profile.dailies("Ada").game(DAY) == first
    assert profile.dailies("Ada").ranked_total(DAY) is None
    go(profile, daily("Joueur", DAY), 3)
    assert len(profile.dailies("Player").game(DAY).history) == 3
