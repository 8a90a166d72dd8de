import pytest

import dicebox
from dicebox.galilee.rules.board import RING_LENGTHS
from dicebox_tui.tabs.galilee.rings import lay_out
from tests.tui.driving import decathlon, playing


@pytest.mark.parametrize("size", [(46, 19), (92, 37)])
def test_every_board_has_a_place_for_every_cell(size):
    for length in RING_LENGTHS:
        places = set(lay_out(length, *size).places.values())
        assert len(places) == 2 * length, length
        assert all(0 <= x < size[0] and 0 <= y < size[1] for x, y in places)


async def test_galilee_shows_the_pawns_the_path_and_why_it_scored():
    game = dicebox.new("galilee", ["Ada", "Bo"], order="seats").play("roll", [2, 3])
    async with playing(game) as player:
        assert all(sign in player.text for sign in ("[A]", " B ", "(○)", "(■)", "(•)", "≈"))
        assert "Square: +10." in player.words and "dicebox's own board" in player.text


async def test_galilee_says_why_a_pawn_was_blocked():
    game = dicebox.new("galilee", ["Ada", "Bo"], order="seats", board=("O.O#....", "#......."))
    async with playing(game.play("roll", [2, 3])) as player:
        assert "no passing" in player.words


async def test_a_game_master_runs_a_fight():
    game = dicebox.new("sixes", ["Kai", "Mo", "Liv"], foes={"Rat": 1, "Ogre": 3})
    async with playing(game) as player:
        await player.press("right")
        assert "▼5d" in player.text and "40.2" in player.text
        await player.press("d", *"66662", "enter")
        assert "Critical, 4 effects" in player.text
        await player.press("down", "enter", "right", "space")
        await player.type("[b]trips[/]")
        await player.press("enter", "4", "down", "enter", "+")
        await player.type("Wolf")
        await player.press("tab", "2", "enter", "p", "l")
        assert [str(record.move) for record in player.game.history] == [
            "roll 5",
            "hit Ogre",
            "tactic: [b]trips[/]",
            "help Liv",
            "foe Wolf 2",
            "pass",
        ]
        assert "“[b]trips[/]”" in player.text


async def test_one_key_opens_the_rules_at_the_event_and_returns():
    async with playing(decathlon("javelin")) as player:
        before = player.text
        await player.press("i")
        await player.pilot.pause()
        assert "▶ Javelin" in player.text and "odd" in player.text
        await player.press("g")
        await player.pilot.pause()
        assert "▶ Javelot" in player.text and "impair" in player.text
        await player.press("g", "I")
        assert player.text == before


async def test_searching_the_rules():
    async with playing() as player:
        await player.press("i", "/")
        await player.type("SWAMP")
        await player.pilot.pause()
        assert "Discus" not in player.text and player.app.screen.query(".-found")
        await player.press("escape")
        assert "Discus" in player.text
