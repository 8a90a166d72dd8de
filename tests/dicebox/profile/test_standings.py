"""Leagues: their names on games, and their standings."""

import json
import sqlite3
from contextlib import closing

import pytest

import dicebox
from dicebox.play.desk import Desk
from dicebox.play.match import rematch, sequel_of
from dicebox.profile import Folder, Profile
from dicebox.saves.aids import stood_in
from dicebox_tui.cli import run_command
from tests.dicebox.lines.typist import Typist


def game(league="Sundays", event="hurdles", bots=None, **marks):
    played = dicebox.new(
        "decathlon", list(marks), events=[event], order="seats", league=league, bots=bots
    )
    for mark in marks.values():
        played = played.play(f"mark {mark}")
    return played


@pytest.fixture
def own(home):
    return Profile(Folder(home))


def keep(own, *games):
    for each in games:
        own.keeper.keep_for(each.players, each)


@pytest.mark.parametrize("name", ["Sundays", "a:b", "x" * 25 + " " + "é" * 6, "x" * 24 + " [/]<b>"])
@pytest.mark.parametrize("kind", ["decathlon", "galilee", "sixes"])
def test_saves_codes_and_rematches_keep_the_name_in_an_old_format(kind, name):
    start = dicebox.new(kind, ["Ada", "Bo"], league=name).play("roll")
    following = sequel_of(start.play("note: x")) if kind == "sixes" else rematch(start)
    for same in (
        dicebox.loads(dicebox.dumps(start)),
        dicebox.loads(dicebox.share(start)),
        following,
    ):
        assert same.league == name and not same.tags
    saved = json.loads(dicebox.dumps(start))
    assert saved["format"] == 1 and max(map(len, saved["game"]["tags"])) <= 32


@pytest.mark.parametrize(("name", "cause"), [(" ", "empty"), ("x" * 33, "too long"), (7, "text")])
def test_a_bad_name_is_refused(name, cause):
    with pytest.raises(dicebox.SetupError, match=f"league's name.*{cause}"):
        dicebox.new("galilee", ["Ada", "Bo"], league=name)


def test_games_wins_best_totals_runs_and_records():
    games = [game(Ada=30, Bo=10, Cy=30), game(ada=12, Bo=20), game(Ada=5), game(Cy=9, Bo=21)]
    table = dicebox.standings(iter(games))
    assert list(table) == [
        ("Bo", 3, 2, 21, 2, 0),
        ("Cy", 2, 0.5, 30, 0, 0),
        ("Ada", 3, 0.5, 30, 0, 0),
    ]
    assert table.records == (("hurdles", 30, ("Ada", "Cy"), {}),) and table.league == "Sundays"
    assert list(table.to_frame()["wins"]) == [2, 0.5, 0.5]
    assert "Sundays · 4 games" in str(table) and "Held by" in table._repr_html_()
    assert dicebox.standings([]).to_frame().empty


def test_only_like_totals_are_compared_and_a_head_start_is_no_total():
    ahead = dicebox.new("decathlon", ["Ada"], events=["hurdles"], scores={"Ada": 90}).play("mark 6")
    table = dicebox.standings([ahead, game(Ada=7), game(event="100m", Ada=40)])
    assert table[0].best == 7 and "as it was set up most often" in str(table)
    tied = dicebox.standings([game(Ada=7), game(event="100m", Ada=40)])
    assert tied[0].best == 40 and "set up like the last one" in str(tied)


def test_a_bot_is_ranked_apart_and_one_in_a_persons_seat_is_told():
    helped = stood_in(game(Ada=30, Bo=10), ["Ada"])
    table = dicebox.standings([helped, game(bots={"Robo": "casual"}, Ada=8, Robo=25)])
    assert [(one.name, one.wins, one.best, one.with_bot) for one in table] == [
        ("Ada", 1, 8, 1),
        ("Bo", 0, 10, 0),
    ]
    assert "A bot played for Ada in 1 game." in str(table) and "Robo (bot)" in str(table)
    assert table.records[0].holders == ("Bo",)


def test_an_unfinished_game_is_refused():
    with pytest.raises(dicebox.SetupError, match="finished games"):
        dicebox.standings([game(Ada=9, Bo=9).undo()])


def test_a_correction_a_rename_and_a_deletion_put_them_right(own):
    def line():
        assert (
            dicebox.standings(dicebox.archive("SUNDAYS")).people == own.standings("Sundays").people
        )
        return dicebox.standings(list(dicebox.archive(league="Sundays"))).line()

    keep(own, first := game(Ada=20, Bo=10), game(None, Ada=20, Bo=10), game("Other", Ada=20, Bo=9))
    match = Desk(own).open(game(Ada=20, Bo=10).undo())
    match.play("mark 12")
    assert line() == match.standings.line() == "Sundays: Ada 2, Bo 0"
    match.correct_throw(1, "22")
    assert line() == match.standings.line() == "Sundays: Bo 1, Ada 1"
    own.rename("Bo", "Bob"), own.forget(first)
    own.delete(own.finished_games()[0])
    assert line() == "Sundays: Bob 1, Ada 0" and own.leagues() == {"Sundays": 1, "Other": 1}


@pytest.mark.parametrize("damage", ["DROP TABLE results", "UPDATE results SET figures = '[7'"])
def test_the_kept_figures_are_safe_to_lose(own, home, damage):
    keep(own, game(Ada=20, Bo=10), game(None, Ada=20, Bo=10))
    with closing(sqlite3.connect(home / "history.sqlite")) as history, history:
        history.execute(damage)
    assert own.standings("Sundays").line() == "Sundays: Ada 1, Bo 0"


def test_a_race_counts_as_a_game_against_that_rival(own):
    desk = Desk(own, "Ada")
    for seed, mine, theirs in [(4, "casual", "random"), (5, "expert", "random")]:
        start = dicebox.new(
            "decathlon", ["Bo"], seed=seed, duplicate=True, events=["100m", "discus"]
        )
        match = desk.race(run := dicebox.autoplay(start, theirs))
        match.publish(dicebox.autoplay(match.game, mine))
        assert match.game.standing > run.standing
    assert match.standings.line() == "Games won: Ada 2, Bo 0"
    assert [(one.name, one.played) for one in dicebox.standings(dicebox.archive())] == [
        ("Ada", 2),
        ("Bo", 2),
    ]


def test_the_line_mode_and_the_widget_tell_them_after_a_game(own):
    keep(own, game(Ada=20, Bo=10))
    typist = Typist(Desk(own).open(game(Ada=20, Bo=10).undo()))
    assert "Sundays: Bo 1, Ada 1." in typist.types("mark 25")
    assert "Bo: Games 2, Wins 1, Best 25, In a row 1." in typist.types("leagues")
    assert "Sundays: Bo 1, Ada 1" in dicebox.widget(dicebox.archive()[-1])._screen["html"]


def test_the_command_line(own, capsys):
    def printed(*words, status=0):
        assert run_command(words) == status
        return "".join(capsys.readouterr())

    assert "no league yet" in printed("standings")
    assert dicebox.loads(printed("new", "galilee", "--league", "Sundays")).league == "Sundays"
    keep(own, game(**{"=Ada": 20, "Bo": 20}))
    assert json.loads(printed("standings", "--json")) == [{"league": "Sundays", "games": 1}]
    assert json.loads(printed("standings", "sundays", "--json"))["standings"][1]["wins"] == 0.5
    assert printed("standings", "Sundays", "--csv").splitlines()[1] == "'=Ada,1,0.5,20,1,0"
    assert "Sundays" in printed("standings", "Sunday", status=1)
