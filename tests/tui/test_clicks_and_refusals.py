"""Keys that say why they do nothing, and clicks that come too late."""

import pytest
from textual import events

import dicebox
from dicebox.profile.finished import keep
from dicebox.profile.folder import Folder
from tests.tui.driving import decathlon, playing
from tests.tui.terminal import DICEBOX, Terminal


async def test_every_key_of_a_command_gives_its_refusal():
    async with playing(decathlon("hurdles")) as player:
        for keys, why in (("u ctrl+z", "no move to undo"), ("ctrl+y ctrl+r", "no move to redo")):
            for key in keys.split():
                await player.burst(key)
                assert why in player.rows[-2], key


async def click_twice(player, text):
    """In one read, as over a slow link."""
    x, y = player.rows[-1].index(text), len(player.rows) - 1
    for event in (events.MouseDown, events.MouseUp) * 2:
        player.app.post_message(event(None, x, y, 0, 0, 1, False, False, False, x, y))
    await player.burst()
    await player.pilot.pause()


async def test_two_clicks_on_correct_correct_once():
    async with playing(decathlon("hurdles").play("roll", [1] * 5)) as player:
        await player.burst("l", "enter", *"66666")
        await click_twice(player, "Correct")
        assert player.app.screen is player.app.main
        assert [record.dice for record in player.game.history] == [(6,) * 5]


async def test_two_clicks_on_delete_delete_one_game(home):
    games = [decathlon("hurdles").play(f"mark {mark}") for mark in (10, 20)]
    for game in games:
        keep(Folder(home), game, game.players)
    async with playing() as player:
        await player.burst(".", *"history", "enter", "delete")
        await click_twice(player, "Delete")
        assert list(dicebox.archive()) == games[:1] and "Ada 10" in player.text


@pytest.mark.parametrize("closer", [b"q", b"\x03"])
def test_the_terminal_has_the_mouse_while_a_code_is_shown(closer):
    reporting = 1000 << 5  # as pyte numbers a private mode
    with Terminal(*DICEBOX, "play", "galilee") as terminal:
        terminal.expect("First to 100")
        assert reporting in terminal.screen.mode
        terminal.send(b".share\r")
        terminal.until(lambda: reporting not in terminal.screen.mode)
        terminal.send(closer)
        terminal.until(lambda: reporting in terminal.screen.mode)
