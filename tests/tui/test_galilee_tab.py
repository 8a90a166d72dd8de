import pytest

import dicebox
from dicebox.games.galilee.rules.board import DEFAULT_BOARD, RING_LENGTHS
from dicebox.profile.boards import boards
from dicebox_tui.tabs.galilee.rings import lay_out
from tests.tui.driving import playing

SMALL = ("O#.~..#.", "..#O~#..")


def galilee(**options):
    return dicebox.new("galilee", ["Ada", "Bo"], order="seats", seed=1, **options)


@pytest.mark.parametrize("size", [(37, 17), (50, 21), (112, 45), (300, 90)])
def test_every_board_fits_with_each_cell_against_its_neighbours_and_the_one_it_faces(size):
    for length in RING_LENGTHS:
        rings = lay_out(length, *size)
        tiles = [tile for tiles in rings.tiles.values() for tile in tiles]
        assert len(rings.tiles) == 2 * length and len(set(tiles)) == len(tiles)
        assert rings.size[0] <= size[0] and rings.size[1] <= size[1], length
        for ring, place in rings.tiles if size[0] >= 50 else ():
            assert rings.door((ring, place), (ring, (place + 1) % length))
            assert rings.door((ring, place), (1 - ring, place))


def test_the_cells_grow_with_the_window():
    assert [lay_out(20, *size).tile for size in ((50, 21), (112, 45))] == [(6, 2), (12, 6)]


async def test_the_pawns_the_path_and_why_it_scored():
    async with playing(galilee().play("roll", [2, 3])) as player:
        assert all(sign in player.text for sign in ("[A]", " B ", "○", "■", "≈"))
        assert sum(map(player.text.count, "→↓")) == 3
        assert "Square: +10." in player.words and "dicebox's own board" in player.text


async def test_why_a_pawn_was_blocked():
    async with playing(galilee(board=("O.O#....", "#.......")).play("roll", [2, 3])) as player:
        assert "no passing" in player.words


async def test_the_winner_is_named_on_the_smallest_board():
    async with playing(galilee(board=("O.O#....", "#.......")).play("roll", [2, 2])) as player:
        assert "Ada wins!" in player.text


async def test_a_new_player_is_offered_the_house_rule():
    async with playing(galilee(scores={"Bo": 7})) as player:
        assert "all luck" in player.words and "+ House rule" in player.rows[-1]
        assert not player.game.options.choose_left
        await player.press("+", "enter")
        assert player.game.position.loose and player.game.scores["Bo"] == 7


async def test_entering_a_board_takes_one_key_a_cell():
    async with playing(galilee()) as player:
        await player.burst("#", "n", "8", "enter", *"o#.~..#.")
        assert "circles" in player.text
        await player.burst("enter")
        assert boards() == {}
        await player.burst(*"112432", "2", "backspace", "enter", *"Original", "enter")
        assert boards() == {"Original": SMALL} and player.game.options.board == SMALL


async def test_the_editor_warns_of_a_lock_up_and_works_out_the_odds():
    async with playing(galilee(board=SMALL)) as player:
        await player.burst("#", "down", "right", "#")
        assert "facing" in player.text and player.text.count("!■!") == 2
        await player.until(lambda: "Locks up" in player.text)
        never = dicebox.odds.galilee(("O#.~..#.", ".##O~#..")).never
        assert never > 0 and f"{never:.1%}" in player.text
        await player.burst("u")
        assert "facing" not in player.text and "Locks up" not in player.text


async def test_the_editor_takes_a_paste_and_loses_nothing_unasked():
    async with playing(galilee()) as player:
        await player.burst("#")
        await player.paste("outer O#.~..#.\ninner ..#O~#..")
        await player.burst("-")
        assert "8 to 48" in player.text
        await player.burst("+", "escape")
        assert "not saved" in player.text
        await player.burst("y")
        assert player.game.options.board == DEFAULT_BOARD and boards() == {}


async def test_a_kept_board_is_chosen_for_a_new_game_and_deleted():
    async with playing(galilee()) as player:
        player.app.profile.boards().keep("[/] Mine", SMALL)
        await player.press("n")
        player.app.screen.entries["board"].take_focus()
        await player.press("right")
        assert "[/] Mine" in player.text
        await player.press("enter")
        assert player.game.options.board == SMALL
        await player.burst("#", "l", "down", "delete", "y")
        assert boards() == {} and "Mine" not in player.text
