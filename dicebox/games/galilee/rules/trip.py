"""One turn on the board: where a pawn goes, and what it scores."""

from attrs import frozen

from dicebox.games.galilee.rules.board import SQUARE, SWAMP, Board, Cell

GOAL = 100
SQUARE_POINTS = 10
CAPTURE_POINTS = 30
SWAMP_COST = 5


@frozen
class Trip:
    """A pawn's journey. A blocked one's `path` stops at the other pawn, and the pawn stays put."""

    start: Cell
    path: tuple[Cell, ...]  # the slide's cell, if any, then a cell for each step
    clockwise: bool
    steps: int
    slid: bool
    blocked: bool = False
    square: bool = False
    capture: bool = False
    swamp: bool = False

    @property
    def end(self) -> Cell:
        return self.start if self.blocked else self.path[-1]

    def score_after(self, score: int) -> int:
        score += SQUARE_POINTS * self.square + CAPTURE_POINTS * self.capture
        return score - SWAMP_COST if self.swamp and score >= SWAMP_COST else score


def travel(board: Board, start: Cell, rival: Cell, left: int, right: int) -> Trip:
    ring, place = start
    slid, clockwise = board[ring][place] == SQUARE, left % 2 == 0
    if slid:
        ring = 1 - ring
    way, length = 1 if clockwise else -1, len(board[ring])
    path = tuple((ring, (place + way * step) % length) for step in range(not slid, right + 1))
    if rival in path[:-1]:
        return Trip(start, path[: path.index(rival) + 1], clockwise, right, slid, blocked=True)
    sign = board[ring][path[-1][1]]
    return Trip(
        start,
        path,
        clockwise,
        right,
        slid,
        square=sign == SQUARE,
        capture=path[-1] == rival,
        swamp=sign == SWAMP,
    )


def locked(board: Board, one: Cell, other: Cell) -> bool:
    """Whether the pawns can never meet or score: apart with no square, or on facing squares."""
    if one[0] == other[0]:
        return False
    facing = one[1] == other[1] and board[0][one[1]] == board[1][one[1]] == SQUARE
    return facing or SQUARE not in board[0] + board[1]
