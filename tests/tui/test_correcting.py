"""Correcting from the log, undo and redo."""

import dicebox
from tests.tui.driving import playing


def played(game, *steps):
    """Digits are a throw; anything else is a move."""
    for step in steps:
        game = game.play("roll", list(map(int, step))) if step.isdigit() else game.play(step)
    return game


def family(*events):
    return dicebox.new("decathlon", ["Ada", "Bo"], events=events, order="seats")


async def correct(player, text, right):
    await player.burst("l", "/", *text, "enter", "home")
    while not player.app.screen.commands()[0].label:  # a heading
        await player.burst("down")
    await player.burst("enter", *right, "enter")


HURDLES = played(family("hurdles", "discus"), "66666", "keep", "44444", "keep")
TYPO = played(HURDLES, "61111", "keep 6", "stop", "11111")


async def test_a_typo_found_an_event_later_changes_the_lead_and_no_other_throw():
    async with playing(TYPO) as player:
        await correct(player, "6 6 6", "3-3-3-3-3")
        assert player.app.screen is player.app.main
        assert player.game.scores == {"Ada": 15, "Bo": 20}
        assert player.game.marks == {"Ada": 6, "Bo": None} and player.game.turn == "Bo"
        corrected = player.game
        await player.burst("u")
        assert player.game == TYPO
        await player.burst("ctrl+y")
        assert player.game == corrected


async def test_the_line_that_gives_a_mark_corrects_the_throw_behind_it():
    async with playing(TYPO) as player:
        await correct(player, "Mark: 30", "33333")
        assert player.game.scores == {"Ada": 15, "Bo": 20}


async def test_a_wrong_correction_is_refused_and_the_form_stays():
    async with playing(TYPO) as player:
        await correct(player, "6 6 6", "333")
        assert player.game == TYPO and "Correction" in player.text and player.app.message


async def test_the_app_names_the_move_that_falls_and_asks():
    game = played(family("shot-put"), "5", "4", "stop", "mark 12")
    async with playing(game) as player:
        await correct(player, "rolls 4", "1")
        assert "no longer stand" in player.words and "Ada stops" in player.words
        await player.burst("enter")
        assert player.game == game
        await player.burst("enter", "y")
        assert player.game.marks == {"Ada": None, "Bo": 12}


OPEN = played(family("shot-put"), "5", "1", "mark 12", "mark 9")


async def test_later_moves_wait_while_a_reopened_attempt_is_played_out():
    async with playing(OPEN) as player:
        await correct(player, "foul", "4")
        assert "later moves then come back" in player.text and player.game == OPEN
        await player.burst("s")
        assert player.app.screen is player.app.main
        assert player.game.position.current.marks == ((9, 9), (12,))


async def test_a_correction_left_half_done_changes_nothing():
    async with playing(OPEN) as player:
        await correct(player, "foul", "4")
        await player.burst("escape")
        assert player.app.screen is player.app.main and player.game == OPEN


async def test_the_later_moves_can_be_dropped():
    async with playing(OPEN) as player:
        await correct(player, "foul", "4")
        await player.burst("delete", "y")
        assert player.game.kept == (5, 4) and "undo" in player.game.tags


async def test_a_mark_becomes_a_foul():
    async with playing(OPEN) as player:
        await correct(player, "12", "x")
        assert player.game.marks == {"Ada": 9, "Bo": None}


async def test_a_vault_can_be_given_another_number_of_dice():
    game = family("pole-vault").play("roll 2", [6, 5])
    async with playing(game) as player:
        await player.burst("l", "enter", *"652", "enter")
        assert player.game.history[0].move == "roll 3" and player.game.dice == (6, 5, 2)


async def test_redo_retraces_the_undos_until_another_move_is_made():
    async with playing(TYPO) as player:
        await player.burst("u", "u", "u", *["ctrl+y"] * 3)
        assert player.game == TYPO and "undo" in player.game.tags
        await player.burst("u", "u", "r", "ctrl+y")
        assert "no move to redo" in player.rows[-2]
