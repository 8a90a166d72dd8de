"""Finished games, and the progress drawn from them."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

import dicebox
from dicebox.profile import Profile, grades
from dicebox.profile.archive import archive
from dicebox.profile.bests import read_bests
from dicebox.profile.finished import delete, keep, kept_games
from dicebox.profile.folder import Folder
from dicebox.profile.keeper import Keeper
from dicebox.profile.personal_progress import people, progress_of
from dicebox.saves.aids import stood_in, take_back

SAMPLE = Path(__file__).with_name("samples") / "history-1.sql"


@pytest.fixture
def folder(home):
    return Folder(home)


def hurdles(*faces, players=("Ada",), seed=None):
    game = dicebox.new("decathlon", players, events=["hurdles"], order="seats", seed=seed)
    for face in faces:
        game = game.play("roll", [face] * 5).play("keep")
    return game


def finish(folder, *games):
    keeper = Keeper(folder)
    for game in games:
        keeper.note_change(game.undo(), game)
    return keeper


def test_games_of_every_kind_are_kept_whole_and_in_order(folder):
    assert len(archive()) == 0 and not folder.path.exists()
    games = [
        dicebox.autoplay(dicebox.new(kind, ["Zoé", "=Bo"], seed=1, **options), "casual")
        for kind, options in {"decathlon": {}, "galilee": {}, "sixes": {"foes": {"Orc": 2}}}.items()
    ]
    finish(folder, *games)
    kept = archive()
    assert list(kept) == games and list(kept[1:]) == games[1:]
    assert list(map(dicebox.loads, kept.to_frame()["code"])) == games
    assert "3 finished games" in str(kept) and "Galilée" in kept._repr_html_()
    progress = kept.progress("zoé")
    assert progress.games == {"decathlon": 1, "galilee": 1, "sixes": 1}
    assert progress.totals == (games[0].scores["Zoé"],)
    assert sum(progress.rivals[0][1:]) == 2  # allies in a scene are no rivals
    assert "Weakest" in str(progress) and len(progress.to_frame()) == 10


def test_an_end_taken_back_and_played_again_leaves_one_entry(folder):
    first = hurdles(2)
    back = take_back(take_back(first, ()), ())
    finish(folder, first).note_change(first, back)
    assert list(archive()) == [first]
    second = back.play("roll", [5] * 5).play("keep")
    finish(folder, second)  # as after a restart
    assert list(archive()) == [second]


def test_two_games_on_one_seed_are_both_kept_and_one_game_only_once(folder):
    games = [hurdles(2, seed=7), hurdles(3, seed=7)]
    finish(folder, *games, games[0])
    assert list(archive()) == games


def test_a_table_game_counts_for_one_player_and_once(folder):
    game = hurdles(2, 3, players=["Ada", "Bo"])
    for _connection in range(2):
        Keeper(folder).keep_for(["Bo"], game)
    assert list(archive()) == [game] and people(folder) == ["Bo"]
    assert [(best.player, best.score) for best in read_bests(folder)] == [("Bo", 15)]


def test_a_game_that_ended_before_there_was_a_history_is_kept_but_stays_deleted(folder):
    old = hurdles(2)
    keeper = Keeper(folder)
    keeper.adopt([old])
    keeper.catch_up()
    [kept] = kept_games(folder)
    delete(folder, kept)
    keeper = Keeper(folder)
    keeper.adopt([old])
    keeper.catch_up()
    assert kept_games(folder) == [] and people(folder) == []


def test_tallies_count_each_rival(folder):
    duels = [hurdles(*faces, players=["Ada", "Bo"]) for faces in [(3, 2), (4, 2), (2, 2)]]
    finish(folder, *duels, hurdles(2, 3, 1, players=["ADA", "bo", "Cy"]))
    assert progress_of(folder, "Ada", solve=False).rivals == [("Bo", 2, 1, 1), ("Cy", 1, 0, 0)]


def test_a_grade_is_of_the_latest_games_and_is_worked_out_once(folder, monkeypatch):
    monkeypatch.setattr(grades, "GRADED_GAMES", 2)
    games = [hurdles(1), hurdles(2), hurdles(6), stood_in(hurdles(3), hurdles(3).players)]
    finish(folder, *games[:3])
    assert progress_of(folder, "Ada", solve=False).pending
    cost = dicebox.review(games[1], "points").mistakes[0].cost
    assert progress_of(folder, "Ada").grade == pytest.approx(10 * cost / 2, abs=0.01)
    assert progress_of(folder, "Ada", solve=False) == progress_of(folder, "Ada")
    finish(folder, games[3])
    found = [(game, index) for game, index, _cost in grades.mistakes_of(folder, "Ada")]
    assert found == [(games[1], 1), (games[0], 1)]


def test_taking_over_a_name_takes_its_games(folder):
    finish(folder, hurdles(2, players=["Player"]), hurdles(2, 3, players=["Player", "Ada"]))
    Profile(folder).rename("Player", "Ada")
    assert [game.players for game in archive()] == [("Ada",), ("Player", "Ada")]
    assert progress_of(folder, "Ada").games == {"decathlon": 2}


class Limited(Folder):
    room = 0

    @contextmanager
    def resizing(self, path, size):
        if size > self.room:
            raise dicebox.SaveError("no room")
        yield
        assert path.stat().st_size <= size


def test_a_game_waits_for_room(home):
    folder, game = Limited(home), hurdles(2)
    keeper = finish(folder, game)
    assert str(keeper.error) == "no room" and len(archive()) == 0
    folder.room = 100_000
    keeper.catch_up()
    assert keeper.error is None and list(archive()) == [game] and read_bests(folder)


def test_deleting_gives_the_room_back(folder):
    for seed in range(120):
        keep(folder, hurdles(2, seed=seed), ["Ada"])
    full = (folder.path / "history.sqlite").stat().st_size
    for kept in kept_games(folder):
        delete(folder, kept)
    assert (folder.path / "history.sqlite").stat().st_size < full


KEEPING = """
import itertools, sys, dicebox
from dicebox.disk.files import home
from dicebox.profile.finished import keep
from dicebox.profile.folder import Folder
for number in itertools.count():
    game = dicebox.new("decathlon", ["Ada"], events=["hurdles"], seed=f"{sys.argv[1]}{number}")
    keep(Folder(home()), game.play("roll").play("keep"), ["Ada"])
    print(game.seed, flush=True)
    sys.stdin.readline()
"""


def test_two_windows_that_are_killed_lose_nothing():
    windows = [
        subprocess.Popen([sys.executable, "-c", KEEPING, name], stdin=-1, stdout=-1, text=True)
        for name in "ab"
    ]
    seen = set()
    for _ in range(20):
        for window in windows:
            seen.add(window.stdout.readline().strip())
            print(file=window.stdin, flush=True)
    for window in windows:
        window.kill()
        window.communicate()
    assert len(seen) == 40 and seen <= {game.seed for game in archive()}


def newer(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 2")


@pytest.mark.parametrize(
    ("spoil", "why"), [(newer, "upgrade"), (lambda path: path.write_text("?" * 999), "damaged")]
)
def test_an_unreadable_history_is_set_aside_whole(folder, spoil, why):
    finish(folder, hurdles(2))
    spoil(folder.path / "history.sqlite")
    before = shutil.copy(folder.path / "history.sqlite", "before")
    with pytest.raises(dicebox.SaveError, match=why):
        archive()
    assert finish(folder, hurdles(3)).error is None and len(archive()) == 1
    [aside] = folder.path.glob("history-unreadable-*")
    assert aside.read_bytes() == Path(before).read_bytes() and why in str(folder.problems[0])


def test_format_1_opens(folder):
    folder.path.mkdir()
    with closing(sqlite3.connect(folder.path / "history.sqlite")) as database:
        database.executescript(SAMPLE.read_text(encoding="utf-8"))
    assert [game.kind for game in archive()] == ["decathlon", "galilee", "sixes"]
    progress = progress_of(folder, "Zoé", solve=False)
    assert (progress.totals, progress.weakest, progress.rivals) == (
        (205,),
        "long-jump",
        [("Bo", 1, 0, 1)],
    )
    assert not keep(folder, archive()[0], ["Zoé"])


def test_a_past_game_goes_by_the_name_of_its_house_rules(folder):
    short = {"programme": ["hurdles"], "events": {"hurdles": {"rethrows": 3}}}
    games = (
        dicebox.new("decathlon", ["Ada"], house_rules=r) for r in (short, short | {"name": "Ours"})
    )
    finish(folder, hurdles(6), *(dicebox.autoplay(game, "casual") for game in games))
    titles = [kept.described()[1] for kept in kept_games(folder)]
    assert titles == ["Decathlon", "House rules", "Ours"]
