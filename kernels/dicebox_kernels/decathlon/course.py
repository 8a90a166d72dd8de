"""A plan laid flat, for many games to walk at once.

A spot is a node together with one of its throws: the moment at which a player picks a move.
"""

from collections.abc import Callable
from math import lcm
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import numpy as np

from dicebox_kernels.decathlon.arrays import Ints, whole_numbers
from dicebox_kernels.decathlon.plan import Plan

if TYPE_CHECKING:
    from numpy.random import Generator

Chooser = Callable[[Ints, Ints], Ints]  # the next nodes, for these walkers at these spots

MOST_TABULATED = 1 << 22  # ways for the dice to fall, over all the stages of a plan


class Course:
    def __init__(self, plan: Plan) -> None:
        layers, ends = plan.inner, len(plan.marks)
        self._ends = ends
        widths = [len(layer.nodes) for layer in layers]

        def by_node(values: list[int]) -> Ints:
            return np.repeat([0, *values], [ends, *widths])

        throws = by_node([len(layer.throws) for layer in layers])
        self.first_spot: Ints = throws.cumsum() - throws
        self.pauses = throws == 1  # by node: a choice with no dice
        self.node_of: Ints = np.arange(plan.size, dtype=np.int32).repeat(throws)
        moves = [np.array([len(one.options) for one in layer.throws], np.int16) for layer in layers]
        self.moves: Ints = np.concatenate(list(map(np.tile, moves, widths)))
        listed = np.arange(self.moves.max())
        options = [layer.options.take(listed, axis=2, mode="wrap") for layer in layers]
        self.options: Ints = np.vstack([rows.reshape(-1, len(listed)) for rows in options])

        # A throw is one draw among all the ways in which the most dice of the plan can fall.
        ways = [np.array([throw.ways for throw in layer.throws]) for layer in layers]
        self._falls = lcm(*(int(counts.sum()) for counts in ways))
        ways = [counts * (self._falls // counts.sum()) for counts in ways]
        self._throw_of: Callable[[Ints, Ints], Ints]  # by node and fall
        if throws.max() <= 2:  # over the bar or not: a threshold does for a table
            thresholds = by_node([counts[0] for counts in ways])
            self._throw_of = lambda nodes, falls: falls >= thresholds.take(nodes)
            return
        entry = by_node([number * self._falls for number in range(len(layers))])
        if self._falls * len(layers) <= MOST_TABULATED:
            width = whole_numbers(int(throws.max()))
            table = np.concatenate([np.arange(len(n), dtype=width).repeat(n) for n in ways])
            self._throw_of = lambda nodes, falls: table.take(entry.take(nodes) + falls)
        else:
            bounds = np.concatenate(ways).cumsum()
            earlier = bounds.searchsorted(entry, "right")
            self._throw_of = lambda nodes, falls: (
                bounds.searchsorted(entry.take(nodes) + falls, "right") - earlier.take(nodes)
            )

    def first_spots(self, node: int, count: int, rng: "Generator") -> Ints:
        if self.pauses[node]:
            return np.full(count, self.first_spot[node])
        return self.throw(np.full(count, node), rng)

    def throw(self, nodes: Ints, rng: "Generator") -> Ints:
        """Throw the dice at each node, and return the spots."""
        falls = rng.integers(self._falls, size=len(nodes), dtype=np.uint32)
        spots = self.first_spot.take(nodes)
        spots += self._throw_of(nodes, falls)
        return spots

    def walk(self, spots: Ints, choose: Chooser, rng: "Generator") -> Ints:
        """Play from these spots to the end of the turn, and return the outcomes."""
        outcomes = np.empty_like(spots)
        walkers: Ints = np.arange(len(spots))
        while len(walkers):
            nodes = choose(walkers, spots).astype(np.intp)
            if nodes.min() < self._ends:
                outcomes[walkers] = nodes
                going = np.flatnonzero(nodes >= self._ends)
                walkers, nodes = walkers.take(going), nodes.take(going)
            spots = self.throw(nodes, rng)
        return outcomes


_courses: WeakKeyDictionary[Plan, Course] = WeakKeyDictionary()


def course_of(plan: Plan) -> Course:
    """It lasts as long as the plan does."""
    return _courses.get(plan) or _courses.setdefault(plan, Course(plan))
