"""An event as a series of turns, which is all that the solvers know of it.

Between turns, a player's whole state is one number, the card: their best mark, and at the bar
whether they are out. Everyone starts on card 0.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from dicebox_kernels.decathlon.arrays import Ints
from dicebox_kernels.decathlon.plan import Plan


@dataclass(frozen=True, eq=False)
class Plans:
    """A turn's full plan, and a lean one without the moves that are never the best.

    If `greedy`, the lean plan holds only where a higher mark never pays less.
    """

    build: Callable[[bool], Plan]
    greedy: bool = False

    @cached_property
    def full(self) -> Plan:
        return self.build(False)

    @cached_property
    def lean(self) -> Plan:
        return self.build(True)


class Turn(NamedTuple):
    plans: Plans
    after: Ints  # the next card, by card and outcome


@dataclass(frozen=True, eq=False)
class Event:
    turns: tuple[Turn, ...]
    points: Ints  # by result: no mark, then the marks upwards
    result: Ints  # by card
    out: Ints  # by card: 1 if the player takes no more turns

    @property
    def span(self) -> int:
        """The most that one player can gain on another."""
        return int(np.ptp(self.points))

    def card(self, best: int | None, out: bool = False) -> int:
        result = 0 if best is None else 1 + int(np.searchsorted(self.points[1:], best))
        return int(np.flatnonzero((self.result == result) & (self.out == out))[0])


def attempts(count: int, plans: Plans) -> Event:
    """The best of `count` attempts."""
    points = plans.lean.marks
    cards = np.arange(len(points))
    better = np.maximum.outer(cards, cards)
    turns = (Turn(plans, better[:1]), *[Turn(plans, better)] * (count - 1))
    return Event(turns, points, cards, np.zeros_like(cards))


def heights(bars: range, plans: Callable[[int], Plans]) -> Event:
    """A turn at each height, whose outcomes are to go out, to skip it and to clear it."""
    cards = np.arange(2 * len(bars) + 2)
    result, out = np.divmod(cards, 2)
    turns = []
    for number, height in enumerate(bars, 1):
        after = np.stack([cards | 1, cards, np.where(out, cards, 2 * number)], axis=1)
        turns.append(Turn(plans(height), after[: 2 * number]))
    return Event(tuple(turns), np.array([0, *bars]), result, out)


class FieldState(NamedTuple):
    """Games at the same point of one event: a row a game, and a column a place in the order."""

    seats: Ints
    standing: Ints
    cards: Ints
    turn: int = 0
    place: int = 0  # who is to move; those before have had this turn

    def only(self, games: Ints | slice) -> "FieldState":
        return FieldState(self.seats[games], self.standing[games], self.cards[games], *self[3:])

    def turn_of(self, place: int) -> int:
        """The next turn of the player in this place."""
        return self.turn + (place < self.place)
