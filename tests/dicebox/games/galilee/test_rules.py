import pytest

import dicebox
from dicebox import IllegalMove, SetupError


def play(board, *throws, **options):
    game = dicebox.new("galilee", ["Ada", "Bo"], board=board, order="seats", **options)
    for left, right in throws:
        game = game.play("roll", [left, right])
    return game


def test_the_left_die_gives_the_way_and_the_right_die_the_steps():
    game = play(None, (2, 5), (3, 2))
    assert game.pawns == {"Ada": (0, 5), "Bo": (0, 8)}
    assert game.scores == {"Ada": 0, "Bo": 10}


def test_a_pawn_on_a_square_slides_first_and_the_slide_scores_nothing():
    game = play(("O#..........", ".#......O..."), (2, 1), (2, 1), (2, 2))
    assert game.pawns["Ada"] == (1, 3) and game.scores["Ada"] == 10


def test_a_pawn_cannot_pass_the_other():
    game = play(("O.O#....", "........"), (2, 3))
    assert game.pawns["Ada"] == (0, 0) and game.scores["Ada"] == 0 and game.turn == "Bo"


def test_sliding_onto_the_other_pawn_is_blocked():
    game = play(("O#......", "O......."), (2, 1), (2, 1), (1, 4))
    assert game.pawns == {"Ada": (0, 1), "Bo": (1, 1)} and not game.over


def test_a_square_and_a_capture_add_up():
    game = play(("O#.O....", "........"), (2, 1), (1, 2))
    assert game.scores == {"Ada": 10, "Bo": 40} and game.winners == ("Bo",)


def test_a_swamp_takes_nothing_from_nothing_and_five_after_a_capture():
    game = play(("O~.O....", "........"), (2, 1), (1, 2))
    assert game.scores == {"Ada": 0, "Bo": 25}


SQUARES = ("O#######....O...", ".#######........")


def test_the_capturer_can_lose():
    game = play(SQUARES, (2, 1), (2, 1), (2, 1), (1, 1), (2, 1), (2, 1), (2, 1), (1, 1))
    game = game.play("roll", [2, 3]).play("roll", [1, 5])
    assert game.scores == {"Ada": 50, "Bo": 40} and game.winners == ("Ada",)


def test_equal_scores_share_the_win():
    board = ("O#.#........", "..#......O..")
    game = play(board, (2, 1), (2, 1), (2, 1), (1, 1), (2, 1), (2, 1), (2, 3), (1, 4))
    assert game.scores == {"Ada": 30, "Bo": 30} and game.winners == ("Ada", "Bo")


def test_a_hundred_wins():
    game = play(
        SQUARES, *[(2, 1), (2, 1), (2, 1), (1, 1), *[(1, 1), (2, 1), (2, 1), (1, 1)] * 4][:-1]
    )
    assert game.scores["Ada"] == 100 and game.winners == ("Ada",)


def test_who_starts_is_rolled_off():
    game = dicebox.new("galilee", ["Ada", "Bo"])
    for face in (3, 3, 2, 5):
        game = game.play("roll", [face])
    assert game.turn == "Bo" and len(game.play("roll").dice) == 2


def test_the_house_rule_lets_the_player_choose_the_left_die():
    game = play(None, (3, 2), choose_left=True)
    assert game.moves == ("left 2", "left 3") and game.turn == "Ada"
    assert game.play("left 2").pawns["Ada"] == (0, 3)
    assert game.play("left 3").pawns["Ada"] == (0, 18)
    with pytest.raises(IllegalMove, match="one die of the throw 3 2"):
        game.play("left 4")


def test_bots_stop_when_the_pawns_lock_up():
    locked = play(("O#......", "O#......"), (2, 1), (2, 1))
    assert locked.endless
    with pytest.raises(SetupError, match="never end"):
        dicebox.autoplay(locked, "casual")


@pytest.mark.parametrize(
    ("board", "why"),
    [
        (("O.O.....", "......."), "inner ring has 7 cells"),
        (("O.O......", "........"), "equal length"),
        (("O.......", "........"), "exactly two circles"),
        (("O.O..x..", "........"), "cell 6 of the outer ring is 'x'"),
        (("O.O" + "." * 46, "." * 49), "needs 8 to 48"),
        (("O.O.....",), "two rings"),
        (7, "must be a list"),
    ],
)
def test_bad_boards(board, why):
    with pytest.raises(SetupError, match=why):
        play(board)
