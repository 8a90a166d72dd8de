"""The board: two rings of cells, written clockwise from the top."""

import re

from dicebox.core.checks import listed
from dicebox.core.errors import Message, SetupError, quote

CIRCLE, SQUARE, SWAMP, PLAIN = "O", "#", "~", "."
RING_LENGTHS = range(8, 49)
SAVED_RING = f"^[{CIRCLE}{SQUARE}{SWAMP}{PLAIN}]{{{RING_LENGTHS[0]},{RING_LENGTHS[-1]}}}$"
MAX_BOARD_TEXT = 1000

Board = tuple[str, str]
Cell = tuple[int, int]  # ring (0 outer, 1 inner) and place on it

# dicebox's own: the published picture of the board was not available.
DEFAULT_BOARD: Board = ("O#.#~.#.#.O#.#~.#.#.", "#.~.#..#~##.~.#..#~#")

_LABEL = re.compile(r"^\s*(outer|inner)\b:?", re.IGNORECASE)
# What people and their editors type in place of the four signs.
_LOOKALIKES = str.maketrans({"o": CIRCLE, "0": CIRCLE, "…": PLAIN * 3, "·": PLAIN})


def read_board(board: object) -> Board:
    """Check a board given as two rings, or as one text with a ring on each line.

    >>> read_board("outer o . # . ~ . # .\\ninner  O.#.~.#.")
    ('O.#.~.#.', 'O.#.~.#.')
    """
    if isinstance(board, str):
        if len(board) > 2 * MAX_BOARD_TEXT:
            raise _too_long()
        board = [line for line in board.splitlines() if line.strip()]
    rings = listed(Message("rings"), board, 2)
    if len(rings) != 2:
        raise SetupError("a board has two rings, the outer and then the inner")
    outer = _read_ring(Message("the outer ring"), rings[0])
    inner = _read_ring(Message("the inner ring"), rings[1])
    if len(outer) != len(inner):
        raise SetupError(
            "the rings must be of equal length, not {outer} and {inner} cells",
            outer=len(outer),
            inner=len(inner),
        )
    if (count := (outer + inner).count(CIRCLE)) != 2:
        raise SetupError("a board has exactly two circles (O), not {count}", count=count)
    return outer, inner


def _too_long() -> SetupError:
    return SetupError("a ring has {most} cells at most", most=RING_LENGTHS[-1])


def _read_ring(which: Message, text: object) -> str:
    if not isinstance(text, str):
        raise SetupError("{what} must be text, not {value}", what=which, value=quote(text))
    if len(text) > MAX_BOARD_TEXT:
        raise _too_long()
    ring = "".join(_LABEL.sub("", text).split()).translate(_LOOKALIKES)
    for place, sign in enumerate(ring, 1):
        if sign not in (CIRCLE, SQUARE, SWAMP, PLAIN):
            raise SetupError(
                "cell {place} of {ring} is {sign}: use O circle, # square, ~ swamp or . plain",
                place=place,
                ring=which,
                sign=quote(sign),
            )
    if len(ring) not in RING_LENGTHS:
        raise SetupError(
            "{ring} has {count} cells, and needs {low} to {high}",
            ring=which,
            count=len(ring),
            low=RING_LENGTHS[0],
            high=RING_LENGTHS[-1],
        )
    return ring


def circles(board: Board) -> tuple[Cell, ...]:
    """Where the pawns start, in seat order."""
    return tuple(
        (ring, place)
        for ring, signs in enumerate(board)
        for place, sign in enumerate(signs)
        if sign == CIRCLE
    )
