"""Where the cells of two rings fall on a grid of characters, and the walls between them.

The rings run round a rectangle of equal tiles. A cell is one tile, except that an outer corner
wraps round the cell that it faces, and that a ring of odd length has one cell of two tiles.
"""

from functools import lru_cache
from itertools import product

from attrs import frozen

from dicebox.games.galilee.rules.board import Cell

Point = tuple[int, int]
Box = tuple[int, int, int, int]  # left, top, width and height

_JOINTS = " ───│╯╰┴│╮╭┬│┤├┼"  # by arms: 1 left, 2 right, 4 up, 8 down
_ARROWS = {(1, 0): "→", (-1, 0): "←", (0, 1): "↓", (0, -1): "↑"}
LEGEND = (16, 4)  # the room that the middle should have


@frozen(eq=False)
class Rings:
    tiles: dict[Cell, list[Point]]  # a cell's first tile carries its sign
    across: int
    down: int
    tile: Point  # its width and height, with one wall each way; a height of 1 leaves no walls
    walls: list[str]

    @property
    def size(self) -> Point:
        return len(self.walls[0]), len(self.walls)

    @property
    def middle(self) -> Box:
        (width, height), wall = self.tile, self.tile[1] > 1
        room = (self.across - 4) * width - 1, (self.down - 4) * height - wall
        return 2 * width + 1, 2 * height + wall, *room

    def inside(self, cell: Cell) -> Box:
        (x, y), (width, height), wall = self.tiles[cell][0], self.tile, self.tile[1] > 1
        return x * width + 1, y * height + wall, width - 1, height - wall

    def door(self, here: Cell, there: Cell) -> tuple[int, int, str] | None:
        """A place on the wall between two cells, and the arrow that goes through it."""
        width, height = self.tile
        for (x, y), (to_x, to_y) in product(self.tiles[here], self.tiles[there]):
            if (arrow := _ARROWS.get((to_x - x, to_y - y))) and height > 1:
                return (x + to_x + 1) * width // 2, (y + to_y + 1) * height // 2, arrow
        return None


@lru_cache(maxsize=4)
def lay_out(length: int, width: int, height: int) -> Rings:
    """The largest cells that fit."""
    half = (length + 1) // 2 + 6

    def merit(down: int) -> tuple[object, ...]:
        across = half - down
        wide, tall = _tile_for(across, down, width, height)
        roomy = (across - 4) * wide > LEGEND[0] and (down - 4) * tall > LEGEND[1]
        fits = across * wide < width and down * tall <= height
        return fits, wide * tall * (2 + roomy), across % 2, -abs(across * wide - 2.4 * down * tall)

    down = max(range(5, half - 4), key=merit)
    across = half - down
    tile, tiles = _tile_for(across, down, width, height), _tiles(length, across, down)
    return Rings(tiles, across, down, tile, _walls(tiles, across, down, tile))


def _tile_for(across: int, down: int, width: int, height: int) -> Point:
    """An even width, so that a sign stands in the middle, and nothing far from a square."""
    wide, tall = max(2, (width - 1) // across // 2 * 2), max(1, (height - 1) // down)
    return min(wide, 3 * tall // 2 * 2), min(tall, max(2, wide // 2))


def _tiles(length: int, across: int, down: int) -> dict[Cell, list[Point]]:
    right, low = across - 2, down - 2
    track = [
        *((x, 1) for x in range(1, right)),
        *((right, y) for y in range(1, low)),
        *((x, low) for x in range(right, 1, -1)),
        *((1, y) for y in range(low, 1, -1)),
    ]
    top = (across - 3) // 2
    track = track[top:] + track[:top]
    twin = track.index((across // 2 - 1, low)) if length % 2 else len(track)
    tiles: dict[Cell, list[Point]] = {}
    for step, (x, y) in enumerate(track):
        place = step - (step >= twin)
        out_x, out_y = x + (x == right) - (x == 1), y + (y == low) - (y == 1)
        around = dict.fromkeys([(out_x, out_y), (out_x, y), (x, out_y)])
        tiles.setdefault((0, place), []).extend(tile for tile in around if tile != (x, y))
        tiles.setdefault((1, place), []).append((x, y))
    return tiles


def _walls(tiles: dict[Cell, list[Point]], across: int, down: int, tile: Point) -> list[str]:
    """A broken wall parts two cells that face each other, so that they read as a pair."""
    width, height = tile
    if height == 1:
        return [" " * (across * width + 1)] * down
    owners = {point: cell for cell, points in tiles.items() for point in points}

    def wall(one: Point, other: Point, solid: str, broken: str) -> str:
        first, second = owners.get(one), owners.get(other)
        if first == second:
            return " "
        return broken if first and second and first[1] == second[1] else solid

    def above(x: int, y: int) -> str:
        return wall((x, y - 1), (x, y), "─", "╌")

    def before(x: int, y: int) -> str:
        return wall((x - 1, y), (x, y), "│", "╎")

    def joint(x: int, y: int) -> str:
        arms = above(x - 1, y), above(x, y), before(x, y - 1), before(x, y)
        return _JOINTS[sum(1 << bit for bit, arm in enumerate(arms) if arm != " ")]

    rows = []
    for y in range(down + 1):
        rows.append("".join(joint(x, y) + above(x, y) * (width - 1) for x in range(across + 1)))
        rows += ["".join(before(x, y).ljust(width) for x in range(across + 1))] * (height - 1)
    return [row[: across * width + 1] for row in rows[: down * height + 1]]
