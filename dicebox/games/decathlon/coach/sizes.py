"""How much work an event is, foreseen from its numbers: the same on any machine, and at once.

A cost counts operations on single numbers, of which a core makes some thousands of millions a
second.
"""

from functools import lru_cache
from math import comb, gcd, hypot

from dicebox.core.dice import FACES
from dicebox.games.decathlon.rules.events import HONOURS, AnyShape
from dicebox.games.decathlon.rules.heights import Bar
from dicebox.games.decathlon.rules.shapes import Leap, Push, Run, Throw

Shapes = tuple[AnyShape, ...]

LARGE = 200_000  # moves in a turn's plan: past this it takes megabytes, and time to build
SECOND = 5 * 10**9  # about what a quick core does in one
RUN_PASSES = 200  # what a run for points costs for each move, however many the leads
LEAN = 8  # times fewer moves to weigh, where a higher mark never pays less


@lru_cache(256)
def moves(shape: AnyShape) -> int:
    """About how many moves a turn's plan has, over all its nodes and throws."""
    match shape:
        case Run():
            worths = Run(1, shape.size, six=shape.six).possible_marks
            width = max(worths) - min(worths)
            nodes = sum(kept * width + 1 for kept in range(shape.sets))
            return nodes * len(worths) * (2 * shape.rethrows + 1)
        case Push():
            return sum(8 * (5 * kept + 1) for kept in range(shape.dice))
        case Throw():
            low, kinds = shape.faces[0], len(shape.faces)
            width = (shape.faces[-1] - low) // (gcd(*(face - low for face in shape.faces)) or 1)
            dice = range(shape.dice)
            return sum((kept * width + 1) * _keeps(shape.dice - kept, kinds) for kept in dice)
        case Leap():
            most = min(shape.dice, shape.limit)
            jump = sum((6 * kept + 1) * _keeps(most - kept) for kept in range(most))
            rooms = [min(5 * kept, shape.limit - kept) + 1 for kept in range(most)]
            run_up = sum(count * _keeps(shape.dice - kept) for kept, count in enumerate(rooms))
            # A short run-up has room for few of the keeps.
            return jump + run_up * min(shape.limit, 4 * shape.dice) // (4 * shape.dice)
        case Bar():
            return 4 * shape.tries * (shape.dice - shape.fewest + 1)


def _keeps(dice: int, kinds: int = len(FACES)) -> int:
    """The throws that differ in their keepable faces, each counted once for every keep."""
    return comb(dice + 2 * kinds - (kinds == len(FACES)), dice)


def is_large(shape: AnyShape) -> bool:
    return moves(shape) > LARGE


@lru_cache(256)
def span(shape: AnyShape) -> int:
    """The most points that one player can gain on another."""
    marks = shape.heights if isinstance(shape, Bar) else shape.possible_marks
    return max(0, *marks) - min(0, *marks)


def swing(shape: AnyShape, scoring: str) -> int:
    return max(HONOURS) if scoring == "medals" else span(shape)


def leads_at_once(shape: AnyShape, scoring: str, most: int) -> int:
    """How many of `most` leads to solve together: a second's work, where it can be cut so fine."""
    fitting = SECOND // duel_cost(shape, scoring, 1)
    return most if duel_cost(shape, scoring, most) <= SECOND else max(1, fitting)


def duel_cost(shape: AnyShape, scoring: str, leads: int) -> int:
    """Of solving one event for two players, at so many leads."""
    if isinstance(shape, Bar):
        return leads * moves(shape) * 3 * (len(shape.heights) + 1) ** 3
    cards = span(shape) + 1
    if isinstance(shape, Run) and scoring == "points":
        return moves(shape) * RUN_PASSES
    # Turns between two players who both hold a mark. On points the very last one is cheap.
    crowded = max(0, 2 * shape.attempts - 2 - (scoring == "points"))
    each = moves(shape) * cards * (1 + crowded * cards)
    if isinstance(shape, Run | Push):
        return leads * each
    # A lead can hurt only by making its holder go first, so only near a level game.
    near = min(leads, swing(shape, scoring) + 1)
    return near * each + (leads - near) * each // LEAN


def open_leads(events: Shapes, scoring: str) -> int:
    """About how many leads can still be lost, with these events to come."""
    swings = [swing(shape, scoring) for shape in events]
    return sum(swings) + 1 if scoring == "medals" else int(hypot(*swings)) + 1
