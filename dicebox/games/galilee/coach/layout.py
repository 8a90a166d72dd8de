"""How the positions of a board are numbered, for the solver and for looking its values up."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import gcd

from attrs import evolve, frozen

from dicebox.core.dice import FACES
from dicebox.core.options import starting_standing
from dicebox.games.galilee.rules.board import Board, Cell, circles
from dicebox.games.galilee.rules.game import Galilee
from dicebox.games.galilee.rules.trip import CAPTURE_POINTS, GOAL, SQUARE_POINTS, SWAMP_COST, travel

NOWHERE: Cell = (-1, -1)
# Scores move by whole units, so what a head start has over a unit can only break a tie.
UNIT = gcd(GOAL, SQUARE_POINTS, CAPTURE_POINTS, SWAMP_COST)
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
    """A board that looks the same when turned by `period` cells needs fewer rows.

    Where the scores are `uneven`, one player wins all ties, and there are twice as many rows:
    those where that player moves, then those where they wait.
    """

    board: Board
    period: int
    levels: tuple[int, ...]  # the scores, in whole units, that a player can hold in play
    uneven: bool = False

    @property
    def length(self) -> int:
        return len(self.board[0])

    @property
    def placings(self) -> list[tuple[Cell, Cell]]:
        """The mover's cell and the waiter's, row by row."""
        waiters = product(range(2), range(self.period))
        return [(m, w) for w in waiters for m in product(range(2), range(self.length))]

    @property
    def rows(self) -> int:
        return 4 * self.period * self.length * (1 + self.uneven)

    def row(self, mover: Cell, waiter: Cell, scores: Sequence[int] = (0, 0)) -> int:
        """`scores` are the mover's and the waiter's."""
        place = waiter[1] % self.period
        turned = (mover[1] - waiter[1] + place) % self.length
        half = self.rows // 2 if scores[1] % UNIT > scores[0] % UNIT else 0
        return half + ((waiter[0] * self.period + place) * 2 + mover[0]) * self.length + turned

    def level(self, score: int) -> int:
        return self.levels.index(score - score % UNIT)


def layout_for(game: Galilee) -> Layout:
    return layout_of(game.options.board, starting_standing(game.options.scores, game.players))


@lru_cache(maxsize=16)
def layout_of(board: Board, start: tuple[int, ...] = (0, 0)) -> Layout:
    """For games that start from these scores."""
    if any(start):
        layout = layout_of(board)
        levels = layout.levels if max(start) < UNIT else tuple(range(0, GOAL, UNIT))
        return evolve(layout, levels=levels, uneven=start[0] % UNIT != start[1] % UNIT)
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
    return Layout(board, period, tuple(sorted({score for _, score in reached})))
