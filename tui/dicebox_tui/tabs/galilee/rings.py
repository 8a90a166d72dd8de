"""Where the cells of two rings fall on a grid of characters."""

from bisect import bisect_left
from functools import lru_cache
from itertools import accumulate, pairwise
from math import cos, sin, tau

from attrs import frozen

from dicebox.galilee.rules.board import Cell
from dicebox_tui.ui.canvas import BRAILLE_DOTS

SAMPLES = 720

Point = tuple[int, int]
Stroke = dict[Point, int]  # braille dots by character cell


@frozen(eq=False)
class Rings:
    places: dict[Cell, Point]
    arcs: dict[Cell, Stroke]  # from each cell to the next one clockwise
    roomy: bool  # whether every cell has space for three characters


@lru_cache(maxsize=4)
def lay_out(length: int, width: int, height: int) -> Rings:
    middle = ((width - 1) // 2, (height - 1) // 2)
    tall = min(middle[1], (middle[0] - 1) * 4 // 9)
    wide = min(middle[0] - 1, tall * 5 // 2)
    gap = max(2, tall // 3 if length <= 28 else tall // 5)
    radii = ((wide, tall), (wide - round(gap * 2.3), tall - gap))
    angles = _spread(length, *radii[1])

    def at(ring: int, angle: float) -> tuple[float, float]:
        return middle[0] + radii[ring][0] * sin(angle), middle[1] - radii[ring][1] * cos(angle)

    places, arcs = {}, {}
    for ring in (0, 1):
        for place, (start, end) in enumerate(pairwise(angles)):
            x, y = at(ring, start)
            places[ring, place] = round(x), round(y)
            steps = SAMPLES // length
            arcs[ring, place] = _stroke(
                [at(ring, start + (end - start) * n / steps) for n in range(steps)]
            )
    points = set(places.values())
    roomy = not any((x + step, y) in points for x, y in points for step in (1, 2))
    return Rings(places, arcs, roomy)


def _spread(length: int, wide: int, tall: int) -> list[float]:
    """Angles for `length` cells and the full turn, spaced so that no two share a character."""
    if length <= 24:
        return [tau * place / length for place in range(length + 1)]
    turn = [tau * sample / SAMPLES for sample in range(SAMPLES + 1)]
    steps = (max(abs(wide * cos(a)) / 1.4, abs(tall * sin(a))) for a in turn[:-1])
    along = list(accumulate(steps, initial=0.0))
    return [turn[bisect_left(along, along[-1] * place / length)] for place in range(length)] + [tau]


def _stroke(points: list[tuple[float, float]]) -> Stroke:
    stroke: Stroke = {}
    for x, y in points:
        (column, across), (row, down) = divmod(int(2 * x + 1), 2), divmod(int(4 * y + 2), 4)
        stroke[column, row] = stroke.get((column, row), 0) | BRAILLE_DOTS[down][across]
    return stroke
