"""Dice with pips. Each state has an outline and a caption of its own, so colour is never needed."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from attrs import evolve, frozen

from dicebox_tui.ui.canvas import Action, Canvas

# The cells of a 3 x 3 grid that each face fills.
_PIPS = ((), (4,), (2, 6), (2, 4, 6), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))


class Look(Enum):
    """An outline (corners, top, bottom, left, right) for fine and for coarse fonts, and an ink."""

    LOOSE = ("▗▖▝▘▄▀▐▌", "┌┐└┘──││", "die")
    SELECTED = ("┏┓┗┛━━┃┃", "########", "bold accent")
    LIT = ("▗▖▝▘▄▀▐▌", "########", "accent")
    KEPT = ("╔╗╚╝══║║", "╔╗╚╝══║║", "good")
    FORBIDDEN = ("╭╮╰╯╌╌╎╎", "..''..::", "muted")
    FOUL = ("╭╮╰╯╌╌╎╎", "..''..::", "bold bad")
    DULL = ("╭╮╰╯──││", "┌┐└┘──││", "muted")
    BLANK = ("╭╮╰╯──││", "┌┐└┘──││", "faint")


@frozen
class Die:
    face: int  # 0 for a die that is not thrown yet
    look: Look
    caption: str = ""
    caption_ink: str = "muted"
    action: Action | None = None
    sides: int = 6  # a d8 is drawn as a triangle, and a d10 as a diamond
    starred: bool = False


class _Size(NamedTuple):
    width: int
    height: int
    columns: tuple[int, ...]
    rows: tuple[int, ...]
    pip: str = "●"


_SIZES = (_Size(15, 7, (3, 7, 11), (1, 3, 5)), _Size(9, 5, (2, 4, 6), (1, 2, 3)))
SMALL_HEIGHT = 6  # the rows that small dice take, with their captions
LARGE_HEIGHT = 8


def tumbling_dice(faces: Sequence[int], frame: int) -> list[Die]:
    """The dice as they look `frame` frames before they settle."""
    return [
        Die((face + frame * (place % 4 + 2) + place) % 6 + 1, Look.LOOSE)
        for place, face in enumerate(faces)
    ]


def tumbling_like(dice: Sequence[Die], frame: int) -> list[Die]:
    """The same, for dice that keep their shapes."""
    tumbling = tumbling_dice([die.face for die in dice], frame)
    return [
        evolve(other, sides=die.sides, starred=die.starred)
        for die, other in zip(dice, tumbling, strict=True)
    ]


def draw_dice(canvas: Canvas, dice: Sequence[Die]) -> None:
    """Draw dice in the middle of the canvas, as large as they fit, in rows if need be."""
    for size in _SIZES:
        across = max(1, canvas.width // size.width)
        lines = -(-len(dice) // across)
        if lines * (size.height + 1) <= canvas.height and (lines == 1 or size is _SIZES[-1]):
            _draw_rows(canvas, dice, size, -(-len(dice) // max(1, lines)))
            return
    small = _SIZES[-1]
    if canvas.height == small.height and len(dice) * small.width <= canvas.width:
        _draw_rows(canvas, dice, small, len(dice))  # the captions are cut off
    else:
        _draw_digits(canvas, dice)


def _draw_rows(canvas: Canvas, dice: Sequence[Die], size: _Size, across: int) -> None:
    rows = [dice[start : start + across] for start in range(0, len(dice), max(1, across))]
    top = (canvas.height - len(rows) * (size.height + 1) + 1) // 2
    gap = min(2, (canvas.width - across * size.width) // max(1, across - 1))
    for number, row in enumerate(rows):
        left = (canvas.width - len(row) * (size.width + gap) + gap) // 2
        for place, die in enumerate(row):
            x, y = left + place * (size.width + gap), top + number * (size.height + 1)
            _draw_die(canvas.part(x, y, size.width, size.height + 1), die, size)


def _draw_die(canvas: Canvas, die: Die, size: _Size) -> None:
    (_draw_cube if die.sides == 6 else _draw_pointed)(canvas, die, size)
    canvas.centre(size.height, (die.caption, die.caption_ink))
    if die.action:
        canvas.target(0, 0, size.width, size.height + 1, die.action)


def _draw_pointed(canvas: Canvas, die: Die, size: _Size) -> None:
    rising, falling = ("╱", "╲") if canvas.fine else ("/", "\\")
    ink, last, middle = die.look.value[2], size.height - 1, size.height // 2
    face = str(die.face or "")
    if die.sides == 8:
        rows = [f"{rising}{' ' * 2 * y}{falling}" for y in range(last)]
        rows[-1] = f"{rising}{face:^{2 * last - 2}}{falling}"
        rows.append(("▔" if canvas.fine else "-") * 2 * last)
    else:
        gaps = [" " * 2 * y for y in range(middle)]
        rows = [f"{rising}{gap}{falling}" for gap in gaps]
        rows += [f"<{face:^{2 * middle}}>", *(f"{falling}{gap}{rising}" for gap in gaps[::-1])]
    for y, row in enumerate(rows):
        canvas.centre(y, (row, ink))


def _draw_cube(canvas: Canvas, die: Die, size: _Size) -> None:
    fine, coarse, ink = die.look.value
    top_left, top_right, low_left, low_right, top, low, left, right = tuple(
        fine if canvas.fine else coarse
    )
    inside = size.width - 2
    face_ink = f"ground on {ink}" if left == "▐" else ink
    canvas.put(0, 0, top_left + top * inside + top_right, ink)
    for y in range(1, size.height - 1):
        canvas.put(0, y, left + " " * inside + right, ink)
        if face_ink != ink:
            canvas.put(1, y, " " * inside, face_ink)
    canvas.put(0, size.height - 1, low_left + low * inside + low_right, ink)
    for cell in _PIPS[die.face]:
        canvas.put(size.columns[cell % 3], size.rows[cell // 3], size.pip, face_ink)
    if die.starred:
        canvas.centre(0, (" ★ ", f"bold {ink}"))


def _draw_digits(canvas: Canvas, dice: Sequence[Die]) -> None:
    """Too many dice for pips: digits, with the lit and selected ones in brackets."""
    room = canvas.width * canvas.height
    width = 3 if len(dice) * 3 <= room else 2
    if mixed := any(die.sides != 6 or die.starred for die in dice):
        width = 5 if len(dice) * 5 <= room else 4
    across = max(1, canvas.width // width)
    top = max(0, (canvas.height - -(-len(dice) // across)) // 2)
    left = (canvas.width - min(across, len(dice)) * width) // 2
    for place, die in enumerate(dice):
        x, y = left + place % across * width, top + place // across
        stands_out = die.look in (Look.LIT, Look.SELECTED, Look.KEPT)
        text = f"[{die.face}]" if stands_out else f" {die.face or '·'} "
        if mixed:
            shapes = {6: text[:2] + "*" + text[2:] if die.starred else text, 8: "/{}\\", 10: "<{}>"}
            text = shapes.get(die.sides, "({})").format(die.face or "·").ljust(width)
        canvas.put(x, y, text[-width:], die.look.value[2])
