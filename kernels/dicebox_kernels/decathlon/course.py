"""A plan laid flat, for many games to walk at once.

A spot is a node together with one of its throws: the moment at which a player picks a move.
"""

from collections.abc import Callable
from functools import cache
from math import lcm
from typing import TYPE_CHECKING

import numpy as np

from dicebox_kernels.decathlon.arrays import Ints
from dicebox_kernels.decathlon.plan import Plan

if TYPE_CHECKING:
    from numpy.random import Generator

Chooser = Callable[[Ints, Ints], Ints]  # the next nodes, for these walkers at these spots


class Course:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        layers, ends = plan.inner, len(plan.marks)
        widths = [len(layer.nodes) for layer in layers]

        def by_node(values: list[int]) -> Ints:
            return np.repeat([0, *values], [ends, *widths])

        throws = by_node([len(layer.throws) for layer in layers])
        self.first_spot: Ints = throws.cumsum() - throws
        self.pauses = throws == 1  # by node: a choice with no dice
        self.node_of: Ints = np.repeat(np.arange(plan.size), throws)
        self.moves: Ints = np.array(
            [len(throw.options) for layer in layers for _ in layer.nodes for throw in layer.throws]
        )
        listed = np.arange(self.moves.max())
        options = [layer.options.take(listed, axis=2, mode="wrap") for layer in layers]
        self.options: Ints = np.vstack([rows.reshape(-1, len(listed)) for rows in options])

        # A throw is one draw among all the ways in which the most dice of the plan can fall.
        ways = [np.array([throw.ways for throw in layer.throws]) for layer in layers]
        self._falls = lcm(*(int(counts.sum()) for counts in ways))
        ways = [counts * (self._falls // counts.sum()) for counts in ways]
        self._throw_of: Ints | None = None
        if throws.max() <= 2:  # over the bar or not: a threshold does for a table
            self._entry = by_node([counts[0] for counts in ways])
        else:
            self._entry = by_node([number * self._falls for number in range(len(layers))])
            tables = [np.arange(len(counts), dtype=np.uint8).repeat(counts) for counts in ways]
            self._throw_of = np.concatenate(tables)

    def first_spots(self, node: int, count: int, rng: "Generator") -> Ints:
        if self.pauses[node]:
            return np.full(count, self.first_spot[node])
        return self.throw(np.full(count, node), rng)

    def throw(self, nodes: Ints, rng: "Generator") -> Ints:
        """Throw the dice at each node, and return the spots."""
        falls = rng.integers(self._falls, size=len(nodes), dtype=np.uint32)
        entry, spots = self._entry.take(nodes), self.first_spot.take(nodes)
        spots += falls >= entry if self._throw_of is None else self._throw_of.take(entry + falls)
        return spots

    def walk(self, spots: Ints, choose: Chooser, rng: "Generator") -> Ints:
        """Play from these spots to the end of the turn, and return the outcomes."""
        outcomes = np.empty_like(spots)
        walkers: Ints = np.arange(len(spots))
        while len(walkers):
            nodes = choose(walkers, spots).astype(np.intp)
            if nodes.min() < len(self.plan.marks):
                outcomes[walkers] = nodes
                going = np.flatnonzero(nodes >= len(self.plan.marks))
                walkers, nodes = walkers.take(going), nodes.take(going)
            spots = self.throw(nodes, rng)
        return outcomes


course_of = cache(Course)
