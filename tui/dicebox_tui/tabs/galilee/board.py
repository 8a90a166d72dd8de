"""Drawing a board: its cells, the pawns, and a trip's path."""

from collections.abc import Sequence
from itertools import pairwise

from rich.cells import cell_len

from dicebox import Galilee
from dicebox.core.language import _
from dicebox.games.galilee.rules.board import CIRCLE, PLAIN, SQUARE, SWAMP, Board, Cell
from dicebox.games.galilee.rules.trip import CAPTURE_POINTS, SQUARE_POINTS, SWAMP_COST, Trip
from dicebox.games.galilee.text import PAWNS
from dicebox_tui.tabs.galilee.rings import LEGEND, lay_out
from dicebox_tui.ui.canvas import Canvas, Span
from dicebox_tui.ui.themes import seat_ink

SIGNS: dict[str, Span] = {
    CIRCLE: ("○", "bold text"),
    SQUARE: ("■", "accent"),
    SWAMP: ("≈", "good"),
    PLAIN: ("·", "faint"),
}
LARGE_SIGNS = {SQUARE: ("▗▄▄▄▖", "▐███▌", "▝▀▀▀▘"), CIRCLE: ("▄▀▀▀▄", "█     █", "▀▄▄▄▀")}
UNDER_PAWN = {SQUARE: "[{}]", SWAMP: "~{}~"}


def pawn_letters(players: Sequence[str]) -> str:
    initials = "".join(name[0].upper() for name in players)
    distinct = len(set(initials)) == len(initials) == cell_len(initials) == len(players)
    return initials if distinct and initials.isalpha() else PAWNS


class BoardPicture:
    """An empty board, drawn in the middle of a canvas, to put things on."""

    def __init__(self, canvas: Canvas, board: Board) -> None:
        self.board, self.rings = board, lay_out(len(board[0]), canvas.width, canvas.height)
        width, height = self.rings.size
        left, top = (canvas.width - width) // 2, (canvas.height - height) // 2
        self.canvas = canvas.part(left, top, width, height)
        for y, row in enumerate(self.rings.walls):
            self.canvas.put(0, y, row, "muted on bar")
        self.middle = self.canvas.part(*self.rings.middle)
        _fill(self.middle, " ", "text")
        for ring, place in self.rings.tiles:
            _draw_sign(self.inside((ring, place)), board[ring][place])

    def inside(self, cell: Cell) -> Canvas:
        return self.canvas.part(*self.rings.inside(cell))

    def cover(self, cell: Cell, text: str, colour: str) -> None:
        """Fill a cell with a colour. In a narrow one, only the middle of the text shows."""
        inside, ink = self.inside(cell), f"bold ground on {colour}"
        _fill(inside, " ", ink)
        inside.put((inside.width - len(text)) // 2, (inside.height - 1) // 2, text, ink)

    def pawn(self, cell: Cell, letter: str, colour: str) -> None:
        under = UNDER_PAWN.get(self.board[cell[0]][cell[1]], " {} ")
        self.cover(cell, under.format(letter), colour)
        inside = self.inside(cell)
        if inside.height >= 3 and inside.fine:  # round, so that it is not taken for a square
            for y, edge in ((0, " ▄{}▄ "), (inside.height - 1, " ▀{}▀ ")):
                inside.put(0, y, edge.format("█" * (inside.width - 4)), f"{colour} on bar")

    def mark(self, cell: Cell, colour: str, brackets: str = "()") -> None:
        """Bracket a cell's sign, as the goal of a trip or under a cursor."""
        text = brackets[0] + SIGNS[self.board[cell[0]][cell[1]]][0] + brackets[1]
        self.cover(cell, text, colour)
        x, y, width, _height = self.rings.inside(cell)
        if width < len(text):  # the brackets take the place of the walls
            self.canvas.put(x - 1, y, text, f"bold ground on {colour}")

    def path(self, cells: Sequence[Cell], colour: str) -> None:
        for here, there in pairwise(cells):
            if door := self.rings.door(here, there):
                self.canvas.put(*door, f"bold ground on {colour}")

    def legend(self) -> None:
        rows = (
            (SIGNS[SQUARE], _("square"), f"+{SQUARE_POINTS}"),
            (SIGNS[SWAMP], _("swamp"), f"-{SWAMP_COST}"),
            (("✕", "bad"), _("capture"), f"+{CAPTURE_POINTS}"),
            (SIGNS[CIRCLE], _("start"), ""),
        )
        middle = self.middle
        if middle.width >= LEGEND[0] and middle.height >= LEGEND[1]:
            for y, (sign, name, worth) in enumerate(rows, (middle.height - len(rows)) // 2):
                middle.centre(y, sign, (f" {name:<8}{worth:>3}", "muted"))


def paint_game(
    canvas: Canvas, game: Galilee, trip: Trip | None, mover: int, travelled: float
) -> BoardPicture:
    """`travelled` is the share of the trip that the pawn has covered, while it is on its way."""
    picture, pawns = BoardPicture(canvas, game.options.board), list(game.position.pawns)
    if trip is not None:
        path = [trip.start, *trip.path[: round(travelled * len(trip.path))]]
        picture.path(path, "bad" if trip.blocked else seat_ink(mover))
        if game.position.loose and not trip.blocked:
            picture.mark(trip.end, "muted")
        elif travelled < 1 and not trip.blocked:
            pawns[mover] = path[-1]
    letters = pawn_letters(game.players)
    for seat in (1 - mover, mover):
        picture.pawn(pawns[seat], letters[seat], "bad" if pawns[0] == pawns[1] else seat_ink(seat))
    return picture


def _fill(canvas: Canvas, glyph: str, ink: str) -> None:
    for y in range(canvas.height):
        canvas.put(0, y, glyph * canvas.width, ink)


def _draw_sign(inside: Canvas, sign: str) -> None:
    glyph, colour = SIGNS[sign]
    ink = f"{colour} on bar"
    if sign == SWAMP:
        margin = inside.width > 1
        _fill(inside.part(margin, 0, inside.width - 2 * margin, inside.height), glyph, ink)
        return
    rows: Sequence[str] = [glyph]
    if inside.height >= 3 and inside.width >= 7 and inside.fine:
        rows = LARGE_SIGNS.get(sign, rows)
    elif inside.height == 2 and sign == SQUARE and inside.fine:
        rows = ("▗▄▖", "▝▀▘")
    for y, row in enumerate(rows, (inside.height - len(rows)) // 2):
        inside.centre(y, (row, ink))
