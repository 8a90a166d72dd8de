"""The session and its journal."""

import errno
import os
import shutil
import time
from pathlib import Path

import filelock
import pytest
from hypothesis import given
from hypothesis import strategies as st

import dicebox
from dicebox import Session
from dicebox.profile import autosave as autosaving
from dicebox.profile.autosave import Autosave, resume, stored_session
from dicebox.profile.bests import BESTS
from dicebox.profile.folder import Folder
from dicebox.profile.save_store import SaveStore, typed_path
from dicebox.saves.aids import HINTS, aided, take_back
from dicebox.saves.journal import digest_of

SAMPLES = Path(__file__).with_name("samples")


def opened(home, game):
    autosave = Autosave(Folder(home))
    autosave.open()
    autosave.save(Session([game]))
    return autosave


def three_moves(home):
    game = dicebox.new("galilee", ["Ada", "Bo"], seed=1)
    autosave = opened(home, game)
    for _ in range(3):
        game = game.play("roll")
        autosave.save(Session([game]))
    return autosave, game


CHANGES = {
    "move": lambda game: game.play(game.moves[0]) if game.moves else game,
    "other": lambda game: game.play(game.moves[-1]) if game.moves else game,
    "undo": lambda game: take_back(game, ()) if game.history else game,
    "branch": lambda game: dicebox.autoplay(game.rewind(len(game.history) // 2), "casual"),
    "hint": lambda game: aided(game, HINTS),
    "bot": lambda game: game.with_bots({} if game.bots else {"Bo": "casual"}),
    "copy": lambda game: dicebox.loads(dicebox.dumps(game)),
}


@given(changes=st.lists(st.sampled_from(list(CHANGES)), max_size=12))
def test_every_change_is_on_disk_at_once(tmp_path_factory, changes):
    game = dicebox.new("decathlon", ["Zoé", "Bo"], seed=1, events=["hurdles", "discus"])
    autosave = opened(tmp_path_factory.mktemp("home"), game)
    for change in changes:
        game = CHANGES[change](game)
        autosave.save(Session([game]))
        stored = stored_session(autosave.folder)["decathlon"]
        assert (stored, stored.tags) == (game, game.tags)
    autosave.close()
    assert dicebox.load(autosave.path)["decathlon"] == game
    assert not list(autosave.folder.path.glob("*.journal"))


def test_a_move_writes_one_short_line_however_long_the_game(home):
    game = dicebox.autoplay(dicebox.new("decathlon", list("ABCDEFGH"), seed=1), "casual")
    autosave = opened(home, game.undo())
    before = autosave.path.read_bytes()
    autosave.save(Session([game]))
    assert autosave.path.read_bytes() == before and len(before) > 20_000
    assert (home / "session.journal").stat().st_size < 250


def test_undoing_for_ever_does_not_fill_the_disk(home, monkeypatch):
    monkeypatch.setattr(autosaving, "JOURNAL_BYTES", 0)
    autosave, game = three_moves(home)
    for _ in range(100):
        autosave.save(Session([game.undo()]))
        autosave.save(Session([game]))
    assert sum(path.stat().st_size for path in home.iterdir()) < 3000


def after_a_crash(home, change):
    """A copy of the folder as it stands, with its journal changed."""
    copy = Path(shutil.copytree(home, "crashed"))
    journal = copy / "session.journal"
    journal.write_bytes(change(journal.read_bytes()))
    return Autosave(Folder(copy))


def test_a_torn_line_is_dropped_and_play_goes_on(home):
    _running, game = three_moves(home)
    autosave = after_a_crash(home, lambda data: data[:-9])
    found = autosave.open()["galilee"]
    assert found == game.undo() and not autosave.folder.problems
    autosave.save(Session([found.play("roll")]))
    assert stored_session(autosave.folder)["galilee"] == game


def test_a_damaged_journal_is_set_aside_and_its_sound_part_kept(home):
    _running, game = three_moves(home)
    autosave = after_a_crash(home, lambda data: data.replace(b'"keep": 2', b'"keep": 99'))
    assert autosave.open()["galilee"] == game.undo()
    assert "session.journal:4" in str(autosave.folder.problems[0])
    assert len(list(autosave.folder.path.glob("session-unreadable-*.journal"))) == 1
    assert stored_session(autosave.folder)["galilee"] == game.undo()


def test_the_journal_of_another_session_is_passed_over(home):
    _running, game = three_moves(home)
    other = game.rewind(0).reseed(2)
    dicebox.save(Session([other]), home / "session.json")
    assert resume()["galilee"] == other


def test_a_second_window_that_crashes_keeps_its_moves(home):
    _first, theirs = three_moves(home)
    second = Autosave(Folder(home))
    game = second.open()["galilee"]
    for _ in range(2):
        game = game.play("roll")
        second.save(Session([game]))
    assert SaveStore(second.folder).load(second.path)["galilee"] == game
    assert dicebox.load(second.path)["galilee"] == game
    assert resume()["galilee"] == theirs


def test_windows_that_open_in_the_same_second_save_apart(home):
    _first, _game = three_moves(home)
    windows = [Autosave(Folder(home)) for _ in range(2)]
    games = [window.open()["galilee"].rewind(moves) for moves, window in enumerate(windows)]
    windows[1].path = windows[0].path
    for window, game in zip(windows, games, strict=True):
        window.save(Session([game]))
    assert [dicebox.load(window.path)["galilee"] for window in windows] == games


def test_loading_warns_of_a_damaged_journal(home):
    _running, game = three_moves(home)
    crashed = after_a_crash(home, lambda data: data.replace(b'"keep": 2', b'"keep": 99'))
    with pytest.warns(UserWarning, match="session.journal:4"):
        assert dicebox.load(crashed.path)["galilee"] == game.undo()


def two_tabs(home):
    """A session whose journal has a move of each game, the scene's first."""
    scene, race = dicebox.new("sixes", ["Kai"]), dicebox.new("galilee", ["Ada", "Bo"])
    autosave = opened(home, scene)
    autosave.save(Session([scene, race]))
    autosave.save(Session([scene.play("roll"), race]))
    autosave.save(Session([scene.play("roll"), race.play("roll")]))
    return race.play("roll")


def test_a_damaged_line_of_one_game_does_not_stop_another(home):
    race = two_tabs(home)
    found = after_a_crash(home, lambda data: data.replace(b'"roll"', b'"fly"', 1)).open()
    assert found["galilee"] == race and not found["sixes"].history


def test_an_unreadable_game_leaves_the_other_tabs(home):
    race = two_tabs(home)
    sound = (home / "session.json").read_bytes()
    spoilt = sound.replace(b'"rule": "sixes"', b'"rule": "sevens"')
    digests = [digest_of(data).encode() for data in (sound, spoilt)]
    autosave = after_a_crash(home, lambda data: data.replace(*digests))
    autosave.path.write_bytes(spoilt)
    assert SaveStore(Folder(home)).load(autosave.path) == Session([race])
    assert autosave.open() == stored_session(autosave.folder) == Session([race])
    [aside] = autosave.folder.set_aside_as("session.json")
    assert aside.read_bytes() == spoilt and "sevens" in str(autosave.folder.problems[0])


def test_a_journal_follows_the_session_that_an_older_dicebox_set_aside(home):
    _running, game = three_moves(home)
    autosave = after_a_crash(home, bytes)
    aside = autosave.path.rename(autosave.path.with_stem("session-unreadable-20260101-000000"))
    dicebox.save(Session([game.rewind(0).reseed(2)]), autosave.path)
    autosave.open()
    assert dicebox.load(aside)["galilee"] == game


def test_format_1_of_the_journal_opens(home):
    shutil.copytree(SAMPLES / "journal-1", home)
    game = resume()["decathlon"]
    assert str(game.history) == "1. Zoé: roll (3 3 3 3 3)\n2. Zoé: keep" and game.tags == {"undo"}


@pytest.mark.parametrize("error", [NotImplementedError(), OSError(errno.ENOLCK, "No locks")])
def test_a_disk_without_locks_still_saves(home, monkeypatch, error):
    def refuse(*_, **__):
        raise error

    monkeypatch.setattr("dicebox.disk.locks.strictly_locked", refuse)
    autosave, game = three_moves(home)
    assert resume()["galilee"] == game and not autosave.folder.problems


def test_an_older_dicebox_and_this_one_keep_each_other_out(home):
    older = filelock.FileLock(home / "session.lock", 0)
    with older, pytest.raises(TimeoutError), Folder(home).lock("session.lock", 0):
        pass
    with Folder(home).lock("session.lock", 0), pytest.raises(TimeoutError):
        older.acquire()
    with older:
        pass


def test_only_old_drafts_are_swept(home):
    (home / "saves").mkdir(parents=True)
    old, young = home / "saves" / ".ab.dicebox-tmp", home / ".cd.dicebox-tmp"
    for draft, age in ((old, 3600), (young, 0)):
        draft.touch()
        os.utime(draft, (time.time() - age,) * 2)
    Folder(home).sweep()
    assert list(home.rglob(".*")) == [young]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ('{"format": 3, "new": 1}', "upgrade"),
        ('{"format": 3}', "upgrade"),
        (
            r'{"bests": [{"player": "\ud800", "kind": "", "category": "", "score": 1, "date":""}]}',
            "not a character",
        ),
    ],
)
def test_newer_or_unwritable_values_are_set_aside(home, text, why):
    home.mkdir()
    (home / "records.json").write_text(text)
    folder = Folder(home)
    assert folder.get(BESTS).bests == ()
    assert why in str(folder.problems[0]) and [p.read_text() for p in home.iterdir()] == [text]


@pytest.mark.skipif(os.name == "nt", reason="these are a Unix terminal's ways")
@pytest.mark.parametrize(
    ("dropped", "meant"),
    [
        (r"/a/My\ game.json ", "/a/My game.json"),
        ("'/a/My game.json' ", "/a/My game.json"),
        ('"/a/My  game.json"', "/a/My  game.json"),
        (r"'/a/l'\''été (2).json'", "/a/l'été (2).json"),
        (r"/a/l\'été\ \(2\).json", "/a/l'été (2).json"),
        ("/a/l'été d'Ada.json", "/a/l'été d'Ada.json"),
        ("'/a/l'été d'Ada.json'", "/a/l'été d'Ada.json"),
        ("file:///a/My%20game.json", "/a/My game.json"),
    ],
)
def test_dropped_paths(home, dropped, meant):
    assert typed_path(dropped) == SaveStore(Folder(home)).path_for(dropped) == Path(meant)
