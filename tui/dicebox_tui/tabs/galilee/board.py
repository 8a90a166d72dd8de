"""Drawing the board: rings, cells, pawns and a trip's path."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from rich.cells import cell_len

from dicebox import Galilee
from dicebox.galilee.rules.board import CIRCLE, PLAIN, SQUARE, SWAMP, Cell
from dicebox.galilee.rules.trip import Trip
from dicebox.galilee.text import PAWNS
from dicebox_tui.tabs.galilee.rings import Point, Rings, Stroke, lay_out
from dicebox_tui.ui.canvas import Canvas, Span
from dicebox_tui.ui.themes import seat_ink

SIGNS: dict[str, Span] = {
    CIRCLE: ("○", "bold text"),
    SQUARE: ("■", "accent"),
    SWAMP: ("≈", "bold good"),
    PLAIN: ("•", "muted"),
}
COARSE_DOTS = 1  # with no braille, a character that a curve only grazes stays blank


def pawn_letters(players: Sequence[str]) -> str:
    initials = "".join(name[0].upper() for name in players)
    distinct = len(set(initials)) == len(initials) == cell_len(initials) == len(players)
    return initials if distinct and initials.isalpha() else PAWNS


def paint_board(
    canvas: Canvas, game: Galilee, trip: Trip | None, mover: int, travelled: float
) -> None:
    """`travelled` is the share of the trip that the pawn has covered, while it is on its way."""
    board = game.options.board
    rings = lay_out(len(board[0]), canvas.width, canvas.height)
    _draw_stroke(canvas, rings.arcs.values(), "faint")
    pawns, path = list(game.position.pawns), []
    if trip is not None:
        path = [trip.start, *trip.path[: round(travelled * len(trip.path))]]
        pawns[mover] = path[-1] if travelled < 1 and not trip.blocked else pawns[mover]
        _draw_path(canvas, rings, trip, path, f"bold {seat_ink(mover)}")

    def token(cell: Cell, text: str, ink: str) -> None:
        x, y = rings.places[cell]
        canvas.put(x - rings.roomy, y, text if rings.roomy else text[1], ink)

    for ring, place in rings.places:
        glyph, ink = SIGNS[board[ring][place]]
        token(
            (ring, place),
            f"({glyph})" if (ring, place) in path else f" {glyph} ",
            f"bold {seat_ink(mover)}" if (ring, place) in path else ink,
        )
    letters = pawn_letters(game.players)
    for seat in (1 - mover, mover):
        ring, place = pawns[seat]
        left, right = {SQUARE: ("[", "]"), SWAMP: ("~", "~")}.get(board[ring][place], (" ", " "))
        ink = "bad" if pawns[0] == pawns[1] else seat_ink(seat)
        token(pawns[seat], left + letters[seat] + right, f"bold ground on {ink}")


def _draw_stroke(canvas: Canvas, strokes: Iterable[Stroke], ink: str) -> None:
    dots: dict[Point, int] = {}
    for stroke in strokes:
        for point, bits in stroke.items():
            dots[point] = dots.get(point, 0) | bits
    for (x, y), bits in dots.items():
        if canvas.fine or bits.bit_count() > COARSE_DOTS:
            canvas.put(x, y, chr(0x2800 + bits), ink)


def _draw_path(canvas: Canvas, rings: Rings, trip: Trip, path: list[Cell], ink: str) -> None:
    for here, there in pairwise(path):
        if here[0] == there[0]:
            _draw_stroke(canvas, [rings.arcs[here if trip.clockwise else there]], ink)
            continue
        (x1, y1), (x2, y2) = rings.places[here], rings.places[there]
        steep = 2 * abs(y2 - y1) > abs(x2 - x1)
        arrow = "↑↓"[y2 > y1] if steep else "←→"[x2 > x1]
        canvas.put((x1 + x2) // 2, (y1 + y2) // 2, arrow, ink)
