"""How the positions of a board are numbered, for the solver and for looking its values up."""

from functools import lru_cache
from itertools import product

from attrs import frozen

from dicebox.core.dice import FACES
from dicebox.galilee.rules.board import Board, Cell, circles
from dicebox.galilee.rules.trip import GOAL, travel

NOWHERE: Cell = (-1, -1)
THROWS = tuple(product(FACES, FACES))


def _routes() -> tuple[tuple[tuple[int, int], ...], dict[tuple[int, int], int]]:
    """One throw for each way that a pawn can go, and the number of the way that each throw goes."""
    ring = "." * 4 * len(FACES)
    ends = {dice: travel((ring, ring), (0, 0), NOWHERE, *dice).end for dice in THROWS}
    examples = {end: dice for dice, end in ends.items()}
    return tuple(examples.values()), {dice: list(examples).index(ends[dice]) for dice in THROWS}


ROUTES, ROUTE_OF = _routes()


def offered(dice: tuple[int, ...], choose_left: bool) -> tuple[int, int]:
    """The routes that a throw offers, in the order of the game's moves; one twice if forced."""
    left, right = sorted(dice) if choose_left else dice
    return ROUTE_OF[left, right], ROUTE_OF[(right, left) if choose_left else (left, right)]


@frozen
class Layout:
    """A board that looks the same when turned by `period` cells needs fewer rows."""

    length: int
    period: int
    levels: tuple[int, ...]  # the scores that a player can hold while the game goes on

    @property
    def placings(self) -> list[tuple[Cell, Cell]]:
        """The mover's cell and the waiter's, row by row."""
        waiters = product(range(2), range(self.period))
        return [(m, w) for w in waiters for m in product(range(2), range(self.length))]

    def row(self, mover: Cell, waiter: Cell) -> int:
        place = waiter[1] % self.period
        turned = (mover[1] - waiter[1] + place) % self.length
        return ((waiter[0] * self.period + place) * 2 + mover[0]) * self.length + turned


@lru_cache(maxsize=16)
def layout_of(board: Board) -> Layout:
    length = len(board[0])
    # Circles matter only at the start, so compare what the cells do, not their signs.
    trips = {
        cell: [travel(board, cell, NOWHERE, *dice) for dice in ROUTES]
        for cell in product(range(2), range(length))
    }
    habits = {cell: [(t.slid, t.square, t.swamp) for t in trips[cell]] for cell in trips}
    period = next(
        turn
        for turn in range(1, length + 1)
        if all(
            habits[ring, place] == habits[ring, (place + turn) % length] for ring, place in trips
        )
    )
    reached = fresh = {(cell, 0) for cell in circles(board)}
    while fresh:
        steps = {(t.end, t.score_after(score)) for cell, score in fresh for t in trips[cell]}
        fresh = {(cell, score) for cell, score in steps if score < GOAL} - reached
        reached = reached | fresh
    return Layout(length, period, tuple(sorted({score for _, score in reached})))
