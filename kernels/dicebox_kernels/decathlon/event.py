"""An event as a series of turns, which is all that the solvers know of it.

Between turns, a player's whole state is one number, the card: their best mark, and at the bar
whether they are out. Everyone starts on card 0.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from dicebox_kernels.decathlon.arrays import Ints
from dicebox_kernels.decathlon.plan import Plan

ANY_NUMBER = 1 << 30  # of games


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

    @cached_property
    def against_best(self) -> "Plans":
        """Plans whose totals count from the best mark in hand, with a start for each such mark."""
        behind = range(-int(self.lean.marks[-1]), 1)
        return Plans(lambda lean: (self.lean if lean else self.full).begun_at(behind), self.greedy)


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

    @cached_property
    def by_dice(self) -> "Event":
        """The event with only the cards that dice lead to, which is quicker to solve for two.

        A mark that is typed in can put a player out with a bar that the others have yet to reach.
        """
        turns, cards = [], 1
        for plans, after in self.turns:
            turns.append(Turn(plans, after[:cards]))
            cards = int(after[:cards].max()) + 1
        return replace(self, turns=tuple(turns))

    def holding(self, field: "FieldState") -> "Event":
        """The smaller form of the event, unless the field has a card that it lacks."""
        sizes = [*(len(turn.after) for turn in self.by_dice.turns), len(self.result)]
        highest = field.cards.max(axis=0).tolist()
        usual = all(card < sizes[field.turn_of(place)] for place, card in enumerate(highest))
        return self.by_dice if usual else self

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
        cleared = np.where(out, cards, cards.clip(2 * number))
        turns.append(Turn(plans(height), np.stack([cards | 1, cards, cleared], axis=1)))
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

    def parts(self, size: int) -> list["FieldState"]:
        return [self.only(slice(first, first + size)) for first in range(0, len(self.cards), size)]

    def distinct(self) -> tuple["FieldState", Ints]:
        """The games that differ by their gaps or cards, and which of them each game is like."""
        gaps = self.standing - self.standing[:, :1]
        numbers: dict[bytes, int] = {}
        firsts = [
            numbers.setdefault(row.tobytes(), game)
            for game, row in enumerate(np.hstack([gaps, self.cards]))
        ]
        kept = np.array(list(numbers.values()))
        return self.only(kept), np.searchsorted(kept, firsts)

    def turn_of(self, place: int) -> int:
        """The next turn of the player in this place."""
        return self.turn + (place < self.place)
