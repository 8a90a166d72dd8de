"""Whose dice lie on the table, what is at stake, and how a game ends."""

import sqlite3
from contextlib import closing

import pytest

import dicebox
from dicebox.saves.aids import had_stand_in
from dicebox_tui.tabs import bot_player
from tests.tui.driving import decathlon, playing


def against_a_bot(**options):
    return decathlon("hurdles", ["Ada", "Bo"], bots={"Bo": "casual"}, **options)


async def test_a_bots_dice_are_named_and_then_cleared_and_its_mark_counts(monkeypatch):
    game = against_a_bot(scores={"Bo": 1}).play("roll", [6, 6, 4, 4, 4]).play("keep")
    async with playing(game) as player:
        assert "▲ Bo's dice ▲" in player.text and "Bo +1 24 25" in player.words
        assert "26 to win" in player.text
        monkeypatch.setattr(bot_player, "LONG_PAUSE", 0.01)
        player.app.main.front.wake()
        await player.until(lambda: "Bo's dice" not in player.text)
        assert "kept" not in player.text and "Mark: 24." in player.text


async def test_a_change_of_leader_is_marked():
    game = dicebox.new("decathlon", ["Ada", "Bo"], order="seats", scores={"Ada": 1})
    async with playing(game.play("mark 20").play("mark 25")) as player:
        assert "Bo takes the lead!" in player.text


async def test_a_decided_game_is_finished_quickly_once_the_player_agrees():
    game = against_a_bot(scores={"Ada": 40})
    async with playing(game) as player:
        assert "The game is decided" in player.rows[-2]
        await player.press("f", "enter")
        assert player.game == game
        await player.press("f", "y")
        assert player.game.winners == ("Ada",) and had_stand_in(player.game, "Ada")
        assert player.game.bots == {"Bo": "casual"}


@pytest.mark.parametrize(("face", "won"), [(5, True), (3, False)])
async def test_only_a_win_gets_confetti_and_a_stronger_bot(face, won):
    async with playing(
        against_a_bot().play("roll", [face] * 5).play("keep").play("mark 20")
    ) as player:
        assert ("•" in player.text) == ("face the expert bot" in player.rows[-2]) == won
        await player.press(">")
        assert player.game.bots == {"Bo": "expert" if won else "casual"}


async def test_a_rematch_keeps_the_tally():
    async with playing(decathlon("hurdles", ["Ada", "Bo"])) as player:
        await player.burst("p", *"20", "enter", *"25", "enter")
        assert "Games won" not in player.text
        await player.burst("a")
        assert "Games won: Bo 1, Ada 0" in player.rows[-2]
        await player.burst(*"20", "enter", *"25", "enter", "u", *"10", "enter")
        assert "Games won: Bo 1, Ada 1" in player.rows[-2]


async def test_galilee_says_that_a_capture_ended_it():
    game = dicebox.autoplay(dicebox.new("galilee", ["A", "B"], seed=15), "casual")
    async with playing(game) as player:
        assert max(game.standing) == 30 and "A capture ends the game" in player.words


async def test_the_score_pad_never_takes_a_mark_as_a_die():
    game = dicebox.new("decathlon", ["Ada", "Bo"], events=["100m", "shot-put", "discus"])
    tied = game.play("order 1 2").play("mark 20").play("mark 20")
    async with playing(tied) as player:
        await player.burst("p", "4", "enter")
        await player.paste("4")
        assert player.game.history == tied.history and "press r to roll off" in player.rows[-2]
        await player.burst("r", "2", "enter", "5", "enter", "4", "enter")
        assert player.game.marks == {"Ada": None, "Bo": 4}
        await player.burst("4", "enter", *["0", "enter"] * 4, "6", "enter")
        assert player.game.event == "discus" and player.game.history[-1].move == "foul"
        await player.burst("s", "6", "enter")
        assert player.game.marks == {"Ada": 6, "Bo": None}


async def test_a_game_of_pure_luck_is_not_praised_for_its_choices():
    game = dicebox.autoplay(dicebox.new("galilee", ["A", "B"], seed=15), "casual")
    async with playing(game) as player:
        await player.press("v")
        assert "None: there was no choice to make." in player.text


async def test_the_tally_outlasts_a_restart_but_not_a_night(home):
    async with playing(decathlon("hurdles", ["Ada", "Bo"])) as player:
        await player.burst("p", *"20", "enter", *"25", "enter", "a", *"20", "enter", *"25", "enter")
    async with playing() as player:
        assert "Games won: Bo 2, Ada 0" in player.rows[-2]
        await player.burst("a", *"25", "enter", *"20", "enter")
        assert "Games won: Bo 2, Ada 1" in player.rows[-2]
    with closing(sqlite3.connect(home / "history.sqlite")) as history, history:
        history.execute("UPDATE games SET finished = datetime(finished, '-1 day')")
    async with playing() as player:
        assert "Games won: Bo 2, Ada 1" in player.rows[-2]
        await player.burst("a")
        assert "Games won" not in player.text
