"""A profile whose files are held by another program, damaged, renamed or set aside."""

import errno
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

import dicebox
from dicebox.profile import Profile, database, upkeep
from dicebox.profile.folder import Folder
from dicebox.profile.renaming import with_player_renamed
from dicebox.saves.aids import take_back
from dicebox.training.daily_game import today
from dicebox.training.puzzle import Puzzle
from tests.dicebox.profile.test_history import finish, hurdles

SAMPLES = Path(__file__).with_name("samples")


@pytest.fixture
def profile(home):
    return Profile(Folder(home))


@pytest.fixture
def history(profile):
    finish(profile.folder, hurdles(2))
    return profile.folder.path / "history.sqlite"


@contextmanager
def half_read(path):
    with closing(sqlite3.connect(path)) as notebook:
        cursor = notebook.execute("SELECT * FROM sqlite_master")
        assert cursor.fetchone()
        yield


def restarted(profile):
    later = Profile(Folder(profile.folder.path))
    later.catch_up()
    return later


def scores():
    return [game.scores for game in dicebox.archive()]


def holders(profile):
    return {best.player for best in profile.bests()}


def test_no_move_waits_for_a_reader_and_the_games_get_there(profile, history, monkeypatch):
    timeouts, connect = [], sqlite3.connect
    first = hurdles(3)
    back = take_back(take_back(first, ()), ())
    with half_read(history):
        monkeypatch.setattr(
            sqlite3,
            "connect",
            lambda *a, **k: timeouts.append(k.get("timeout")) or connect(*a, **k),
        )
        keeper = finish(profile.folder, first)
        keeper.note_change(first, back)
        keeper.note_change(back, back.play("roll", [5] * 5).play("keep"))
        assert set(timeouts) == {0} and keeper.error is None
        assert len(profile.folder.problems) == 1 and scores() == [{"Ada": 10}]
    restarted(profile)
    assert scores() == [{"Ada": 10}, {"Ada": 25}] and not history.with_name("waiting.json").exists()


def test_on_a_disk_without_locks_the_history_goes_without(profile, history, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOLCK, "No locks")

    monkeypatch.setattr(pytest.importorskip("fcntl"), "lockf", refuse)
    with half_read(history):  # SQLite takes such a disk for one that is always busy
        finish(profile.folder, hurdles(3))
    assert scores() == [{"Ada": 10}, {"Ada": 15}]


def test_the_history_is_synced_with_its_folder(profile):
    with database.writing(profile.folder) as connection:
        asked = [connection.execute(f"PRAGMA {p}").fetchone() for p in ("synchronous", "fullfsync")]
    assert asked == [(3,), (1,)]


def test_the_grades_can_be_dropped(profile, history):
    grade = profile.progress("Ada").grade
    with closing(sqlite3.connect(history)) as notebook:
        notebook.execute("DROP TABLE grades")
    assert profile.progress("Ada", solve=False).pending and profile.progress("Ada").grade == grade
    assert not profile.progress("Ada", solve=False).pending and not profile.folder.problems


def test_no_flipped_bit_in_the_schema_loses_the_next_game(history, tmp_path):
    sound, game = history.read_bytes(), hurdles(3)
    for place in range(sound.index(b"tablegrades"), sound.index(b"opening, moves)"), 29):
        for bit in (1, 128):
            (folder := tmp_path / f"{place}-{bit}").mkdir()
            spoilt = sound[:place] + bytes([sound[place] ^ bit]) + sound[place + 1 :]
            (folder / history.name).write_bytes(spoilt)
            assert finish(Folder(folder), game).error is None
            assert Profile(Folder(folder)).archive()[-1] == game


def test_a_flipped_bit_in_one_result_leaves_the_history_in_place(profile, history):
    history.write_bytes(history.read_bytes().replace(b"Ada 10", b"\xc1da 10"))
    assert [kept.result for kept in profile.finished_games()] == ["�da 10"]


def test_a_full_disk_says_so_in_every_store(profile, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "")

    monkeypatch.setattr("dicebox.disk.files.sync", full)
    daily = profile.dailies("Ada")
    for write in (
        lambda: daily.save(today(), daily.game(today())),
        lambda: profile.puzzles("Ada").note(Puzzle(hurdles(2).undo()), True, repeat=True),
        lambda: profile.boards().keep("Mine", ["O.......", "O......."]),
        lambda: profile.rename("Ada", "Bo"),
    ):
        with pytest.raises(dicebox.SaveError, match=r"json: the disk is full$"):
            write()
    assert str(finish(profile.folder, hurdles(2)).error).endswith("json: the disk is full")


def test_a_rename_that_the_history_refuses_is_finished_later(profile, history):
    with half_read(history):
        finish(profile.folder, hurdles(3))
        profile.rename("Ada", "Zoé")
        assert holders(profile) == {"Zoé"} and "later" in str(profile.folder.problems[-1])
        finish(profile.folder, hurdles(4))  # another Ada, who keeps her name
    assert holders(restarted(profile)) == {"Zoé", "Ada"}
    assert scores() == [{"Zoé": 10}, {"Zoé": 15}, {"Ada": 20}]
    assert not history.with_name("renaming.json").exists()


def test_a_name_corrected_in_one_game_stays_in_the_others(profile, history):
    game = hurdles(3, 4, players=["Ada", "Bo"])
    finish(profile.folder, game)
    profile.rename("Ada", "Ida", only_in=game)
    assert scores() == [{"Ada": 10}, {"Ida": 15, "Bo": 20}]
    assert {best.player: best.score for best in profile.bests()} == {"Ada": 10, "Ida": 15, "Bo": 20}
    assert profile.progress("Bo", solve=False).rivals == [("Ida", 1, 0, 0)]


def test_a_bot_can_be_renamed_and_so_can_a_player_with_an_events_name():
    events = ["discus", "hurdles"]
    game = dicebox.new("decathlon", ["Ada", "discus"], events=events, bots={"discus": "casual"})
    renamed = with_player_renamed(game.play("roll"), "discus", "Bo")
    assert renamed.bots == {"Bo": "casual"} and renamed.options == game.options


def test_files_that_were_set_aside_join_what_was_played_since(profile, history):
    for path in (history, history.with_name("records.json")):
        profile.folder.set_aside(path, dicebox.SaveError("newer").message)
    history.with_name("boards-unreadable-20260101-000000.json").write_text("{")
    finish(profile.folder, hurdles(3, players=["Bo"]))
    assert profile.set_aside() == ({"history.sqlite", "records.json"}, True)
    assert profile.set_aside() == ({"history.sqlite", "records.json"}, False)
    profile.take_back()
    assert scores() == [{"Ada": 10}, {"Bo": 15}] and profile.people() == ["Bo", "Ada"]
    assert holders(profile) == {"Ada", "Bo"} and profile.set_aside() == (set(), False)


def test_format_1_of_the_unfinished_work_opens(profile):
    shutil.copytree(SAMPLES / "unfinished-1", profile.folder.path)
    assert profile.folder.get(upkeep.OFFERED).files == ["records-unreadable-20261226-090000.json"]
    assert restarted(profile).people() == ["Zoé"] and scores() == [{"Zoé": 15}]
    assert profile.finished_games()[0].finished == "2026-12-26 09:00"


def test_a_renaming_leaves_alone_a_foe_or_an_event_of_the_same_name():
    def scene(hero):
        game = dicebox.new("sixes", [hero, "Mo"], foes={"Rex": 3}, late=[hero], seed=1)
        game = game.play(f"join {hero} 5").play("roll", [6, 6, 1, 1]).play("hit Rex")
        for move in ("help {}", "foe Rex 4", "pool {} 2", "call Mo", "call {}", "leave {}"):
            game = game.play(move.format(hero))
        return game

    assert with_player_renamed(scene("Rex"), "Rex", "Ada") == scene("Ada")
    solo = dicebox.new("decathlon", ["discus"], events=["discus"], scores={"discus": 3})
    renamed = with_player_renamed(solo, "discus", "Bo")
    assert (renamed.options.events, renamed.scores) == (("discus",), {"Bo": 3})
