"""Galilée's board as SVG. The pawns are a moon and a sun, so that shape tells them apart."""

import math

from dicebox.core.language import _
from dicebox.games.galilee import text
from dicebox.games.galilee.rules.board import CIRCLE, SQUARE, SWAMP, Cell
from dicebox.games.galilee.rules.game import Galilee
from dicebox.games.galilee.rules.trip import Trip
from dicebox.pages.markup import Content, Html, flags, tag

PAWN_COLOURS = ("#8fd0ff", "#ffc145")
RADII = (150, 108)
EDGE = 178
SMALLEST_PAWN = 0.7
CELL = 16  # the radius that a cell is drawn at, before it is scaled to fit its ring

_RAYS = "".join(
    f"M{7 * math.cos(a):.1f} {7 * math.sin(a):.1f}L{9.5 * math.cos(a):.1f} {9.5 * math.sin(a):.1f}"
    for a in (math.tau * ray / 8 for ray in range(8))
)
_EMBLEMS = (
    [tag("path.emblem", d="M1 -8A8 8 0 1 0 7.5 3A6.6 6.6 0 0 1 1 -8z")],
    [tag("circle.emblem", r=4.5), tag("path.rays", d=_RAYS)],
)
_WAVES = "M-8 -3q2 -3 4 0t4 0t4 0t4 0M-8 4q2 -3 4 0t4 0t4 0t4 0"
_SIGNS: dict[str, Content] = {
    CIRCLE: tag("circle.start", r=12.5),
    SQUARE: tag("rect.square", x=-11, y=-11, width=22, height=22, rx=3),
    SWAMP: [tag("circle.swamp", r=13), tag("path.waves", d=_WAVES)],
}


def _pawn(seat: int, *, on_square: bool = False) -> Content:
    """A pawn hides its cell, so it takes the shape of a square while it stands on one."""
    corner = 4 if on_square else 14
    body = tag("rect.pawn", x=-14, y=-14, width=28, height=28, rx=corner, fill=PAWN_COLOURS[seat])
    return body, _EMBLEMS[seat]


def pawn_badge(seat: int) -> Html:
    title = tag("title", text.PAWNS[seat])
    return tag("svg.badge", title, _pawn(seat), viewBox="-15 -15 30 30", role="img")


def rings(game: Galilee) -> Html:
    board, pawns = game.options.board, game.position.pawns
    length = len(board[0])
    scale = min(1.15, math.pi * RADII[1] / length / CELL)

    def at(cell: Cell, shape: Content, size: float = scale) -> Html:
        return tag("g", shape, transform=f"translate({_point(cell, length)}) scale({size:.2f})")

    spokes = "".join(
        f"M{_point((0, place), length)}L{_point((1, place), length)}"
        for place in range(length)
        if SQUARE in (board[0][place], board[1][place])
    )
    drawing: list[Content] = [
        # Shown only where the shapes are stripped.
        tag("desc", tag("pre", _in_letters(game))),
        [tag("circle.orbit", r=radius) for radius in RADII],
        tag("path.spoke", d=spokes),
        [_trail(trip, seat, length, scale, planned) for trip, seat, planned in _trips(game)],
        [
            at((ring, place), _SIGNS.get(sign) or tag("circle.plain", r=4.5))
            for ring, signs in enumerate(board)
            for place, sign in enumerate(signs)
        ],
    ]
    for seat, (ring, place) in enumerate(pawns):
        aside = 18 * seat - 9 if pawns[0] == pawns[1] else 0
        pawn = _pawn(seat, on_square=board[ring][place] == SQUARE)
        pawn = tag("g", pawn, transform=f"translate({aside})")
        drawing.append(at((ring, place), pawn, max(scale, SMALLEST_PAWN)))
    drawing.append(_compass(game))
    view = f"{-EDGE} {-EDGE} {2 * EDGE} {2 * EDGE}"
    return tag("svg.rings", drawing, viewBox=view, role="img", aria_label=_("The board"))


def _in_letters(game: Galilee) -> str:
    cells = [list(ring) for ring in game.options.board]
    for pawn, (ring, place) in zip(text.PAWNS, game.position.pawns, strict=True):
        cells[ring][place] = pawn
    return "\n".join([*map(" ".join, cells), text.legend()])


def _trips(game: Galilee) -> list[tuple[Trip, int, bool]]:
    """The last trip, or those to choose from: each with its seat, and whether it is yet to come."""
    planned = bool(game.position.loose)
    ends = [game.play(move) for move in game.moves] if planned else [game]
    return [
        (end.position.trip, end.players.index(end.history[-1].player), planned)
        for end in ends
        if end.position.trip
    ]


def _point(cell: Cell, length: int) -> str:
    radius, angle = RADII[cell[0]], math.tau * cell[1] / length
    return f"{radius * math.sin(angle):z.1f} {-radius * math.cos(angle):z.1f}"


def _trail(trip: Trip, seat: int, length: int, scale: float, planned: bool) -> Html:
    path, ring = f"M{_point(trip.start, length)}", trip.start[0]
    for cell in trip.path:
        radius = RADII[cell[0]]
        way = f"A{radius} {radius} 0 0 {trip.clockwise:d} " if cell[0] == ring else "L"
        path, ring = path + way + _point(cell, length), cell[0]
    look = flags(blocked=trip.blocked, planned=planned)
    colour = None if trip.blocked else PAWN_COLOURS[seat]
    return tag(f"path.trail{look}", d=path, stroke=colour, stroke_width=2.15 * CELL * scale)


def _compass(game: Galilee) -> Content:
    """In the middle, an arrow that shows which way the last trip went, around its length."""
    trip = game.position.trip
    if trip is None:
        return None
    arrow = tag(
        "path.arrow",
        d="M-26 26A36.8 36.8 0 1 1 26 26m1 -13l-1 13l13 -1",
        transform=None if trip.clockwise else "scale(-1 1)",
    )
    steps = tag("text.steps", trip.steps, tag("desc", " ↻" if trip.clockwise else " ↺"), y=13)
    return tag(f"g{flags(blocked=trip.blocked)}", arrow, steps)
