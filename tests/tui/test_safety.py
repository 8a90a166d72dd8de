"""Nothing that was saved is lost."""

import errno
import os
import sqlite3
from contextlib import closing

import pytest

import dicebox
from dicebox.profile.autosave import Autosave
from dicebox.profile.folder import Folder
from tests.tui.driving import decathlon, playing
from tests.tui.terminal import DICEBOX, PATIENCE, Terminal


@pytest.mark.parametrize("name", ["session.json", "settings.json", "records.json"])
async def test_an_unreadable_file_is_set_aside_and_reported(home, name):
    home.mkdir()
    (home / name).write_text('{"format": 1, "gam')
    async with playing(decathlon("hurdles")) as player:
        await player.press("enter", "k", "t")
        [aside] = home.glob("*-unreadable-*")
        assert "cut short" in player.toasts and aside.name in player.toasts
    assert aside.read_text() == '{"format": 1, "gam'
    assert dicebox.resume()["decathlon"].over


def test_an_unreadable_autosave_that_cannot_be_moved_is_never_overwritten(home, monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EACCES, "Permission denied")

    home.mkdir()
    (home / "session.json").write_text("precious")
    monkeypatch.setattr(type(home), "rename", refuse)
    autosave = Autosave(Folder(home))
    autosave.save(autosave.open())
    autosave.close()
    assert (home / "session.json").read_text() == "precious" and autosave.error


@pytest.mark.parametrize(("code", "why"), [(errno.ENOSPC, "is full"), (errno.EROFS, "read-only")])
async def test_a_failing_disk_is_reported_and_play_goes_on(monkeypatch, code, why):
    def fail(descriptor):
        raise OSError(code, os.strerror(code))

    async with playing(decathlon("100m")) as player:
        await player.press("enter")
        saved = dicebox.resume()
        with monkeypatch.context() as broken:
            broken.setattr(os, "fsync", fail)
            await player.press("k", "q")
            assert why in player.words and "Quit anyway?" in player.words
            await player.press("escape")
            assert "NOT SAVED" in player.rows[0] and dicebox.resume() == saved
        await player.press("q")
    assert len(dicebox.resume()["decathlon"].history) == 2


async def test_a_folder_that_cannot_be_made_still_plays(home):
    home.write_text("a file in the folder's place")
    async with playing(decathlon("hurdles")) as player:
        await player.press("enter", "k", "t", "e", "escape", "o", "escape")
        assert player.game.over and "NOT SAVED" in player.rows[0]


async def test_a_second_app_saves_beside_the_first(home):
    first = Autosave(Folder(home))
    first.open()
    theirs = dicebox.Session([decathlon("100m").play("roll")])
    first.save(theirs)
    async with playing() as player:
        await player.press("k")
        assert "open elsewhere" in player.toasts
        mine = player.app.own_games.session
    first.close()
    [second] = (home / "saves").iterdir()
    assert dicebox.resume() == theirs and dicebox.load(second) == mine


@pytest.mark.parametrize(
    "text", ['{"format": 99, "theme": "nord"}', r'{"format": 1, "tab": "\ud800"}']
)
async def test_newer_or_unwritable_settings_are_set_aside(home, text):
    home.mkdir()
    (home / "settings.json").write_text(text)
    async with playing() as player:
        await player.press("t")
        [aside] = home.glob("settings-unreadable-*")
        assert aside.read_text() == text and aside.name in player.toasts


async def test_a_finished_game_reaches_a_busy_history_after_a_restart(home):
    async with playing(decathlon("hurdles").play("roll", [6] * 5)) as player:
        with closing(sqlite3.connect(home / "history.sqlite")) as other_program:
            other_program.execute("BEGIN EXCLUSIVE")
            await player.press("k")
            assert "another program" in player.toasts and "NOT SAVED" not in player.rows[0]
    assert not dicebox.archive()
    async with playing() as player:
        await player.press("t")
    assert [game.scores for game in dicebox.archive()] == [{"Ada": 30}]


def test_a_move_that_was_seen_survives_a_kill():
    dicebox_sixes = (*DICEBOX, "play", "sixes", "--players", "Kai", "--seed", "1")
    for moves, arguments in enumerate([dicebox_sixes, DICEBOX, DICEBOX], 1):
        with Terminal(*arguments) as terminal:
            terminal.expect("Kai")
            while terminal.read(0.3):
                pass
            terminal.send(b"\r")
            terminal.read(PATIENCE)  # the first bytes of the move's paint
            terminal.process.kill()
        assert len(dicebox.resume()["sixes"].history) == moves
