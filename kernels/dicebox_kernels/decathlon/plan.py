"""One turn as a graph of throws and choices.

A node is a stage of the turn with the total kept so far. Nodes are numbered so that those of a
stage are neighbours, and adding to the total is a shift: whole stages are then solved by slices.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import gcd
from typing import NamedTuple

import numpy as np

from dicebox_kernels.decathlon.arrays import Floats, Ints, whole_numbers


class Stage(NamedTuple):
    name: str
    left: int = 0  # dice or sets still to throw
    spare: int = 0  # rethrows, tries, or room in the run-up


FOUL, MARK = Stage("foul"), Stage("mark")
ANY = slice(None)

Edge = tuple[Stage, int]  # where a move leads, and what it adds to the total


class ThrowGroup(NamedTuple):
    """Throws that leave the same moves: how many there are, the moves, and one such throw."""

    ways: int
    options: tuple[Edge, ...]
    faces: tuple[int, ...] = ()
    contenders: slice = ANY  # the options among which a best one is sure to be


Rule = Callable[[Stage], Sequence[ThrowGroup]]


@dataclass(frozen=True, eq=False)
class Layer:
    """The nodes of one stage."""

    totals: range
    nodes: range
    throws: Sequence[ThrowGroup]
    targets: dict[Edge, tuple[int, int]]  # where the first node goes, and the stride after it

    @cached_property
    def chances(self) -> Floats:
        ways = np.array([throw.ways for throw in self.throws], float)
        return np.asarray(ways / ways.sum())

    @cached_property
    def options(self) -> Ints:
        """The next node, by node, throw and move. Short lists repeat their first move."""
        most = max(len(throw.options) for throw in self.throws)
        number = {option: index for index, option in enumerate(self.targets)}
        listed = [[number[option] for option in throw.options] for throw in self.throws]
        padded = [row + row[:1] * (most - len(row)) for row in listed]
        width = whole_numbers(self.nodes.stop, np.int16)
        first, stride = np.array(list(self.targets.values()), width).T
        reached = first + stride * np.arange(len(self.nodes), dtype=width)[:, None]
        return np.asarray(reached.take(padded, axis=1))


class Plan:
    """Every node that `rule` reaches from `opening`, with any of the totals `begun`.

    The first nodes are the outcomes: the foul, then the marks upwards. Moves lead to lower nodes.
    """

    def __init__(self, opening: Stage, rule: Rule, begun: range = range(1)) -> None:
        throws = _explore(opening, rule)
        options = {
            stage: dict.fromkeys(option for throw in listed for option in throw.options)
            for stage, listed in throws.items()
        }
        reached: dict[Stage, set[int]] = defaultdict(set, {opening: set(begun)})
        totals = {FOUL: range(1)}
        for stage in reversed(throws):
            span = totals.setdefault(stage, _enclosing(reached[stage]))
            for target, gain in options[stage]:
                reached[target].update(total + gain for total in (*span[:2], span[-1]))

        self.layers: dict[Stage, Layer] = {}
        self.size = 0
        for stage in throws:
            span = totals[stage]
            targets = {option: self._target(span, *option) for option in options[stage]}
            nodes = range(self.size, self.size + len(span))
            self.layers[stage] = Layer(span, nodes, throws[stage], targets)
            self.size = nodes.stop

        self.start = self.size - 1
        self.marks: Ints = np.array([0, *totals[MARK]])  # by outcome
        self.inner = [layer for layer in self.layers.values() if layer.throws]
        self.first_nodes = np.array([layer.nodes.start for layer in self.inner])

    @cached_property
    def ends(self) -> tuple[Ints, Ints]:
        """By node, the first and the last outcome that can still come. Both rise with the total."""
        first, last = np.arange(self.size), np.arange(self.size)
        for layer in self.inner:
            starts, strides = np.array(list(layer.targets.values())).T
            reached = starts + strides * np.arange(len(layer.nodes))[:, None]
            nodes = slice(layer.nodes.start, layer.nodes.stop)
            first[nodes], last[nodes] = first[reached].min(axis=1), last[reached].max(axis=1)
        return first, last

    @cached_property
    def highest(self) -> Ints:
        """By node, the highest mark that can still be made."""
        return np.asarray(self.marks[self.ends[1]])

    @property
    def can_foul(self) -> bool:
        return any((FOUL, 0) in layer.targets for layer in self.inner)

    def begun_at(self, totals: range) -> "Plan":
        """The same turn, with a start for each of these totals: they are its last nodes."""
        return Plan(self.stage(self.start)[0], lambda stage: self.layers[stage].throws, totals)

    def node(self, stage: Stage, total: int) -> int:
        layer = self.layers[stage]
        return layer.nodes[layer.totals.index(total)]

    def stage(self, node: int) -> tuple[Stage, int]:
        """The stage and the total of a node."""
        stage, layer = next(item for item in self.layers.items() if node in item[1].nodes)
        return stage, layer.totals[node - layer.nodes.start]

    def options(self, node: int) -> Ints:
        """The nodes that come after this one, by throw and move."""
        layer = self.layers[self.stage(node)[0]]
        options: Ints = layer.options[node - layer.nodes.start]
        return options

    def _target(self, totals: range, stage: Stage, gain: int) -> tuple[int, int]:
        if stage == FOUL:
            return 0, 0
        return self.node(stage, totals[0] + gain), totals.step // self.layers[stage].totals.step


def _explore(opening: Stage, rule: Rule) -> dict[Stage, Sequence[ThrowGroup]]:
    """The throws of each stage, listed after all the stages that it leads to."""
    found: dict[Stage, Sequence[ThrowGroup]] = {FOUL: (), MARK: ()}

    def visit(stage: Stage) -> None:
        throws = rule(stage)
        for throw in throws:
            for target, _ in throw.options:
                if target not in found:
                    visit(target)
        found[stage] = throws

    visit(opening)
    return found


def _enclosing(totals: set[int]) -> range:
    low = min(totals, default=0)
    return range(low, max(totals, default=0) + 1, gcd(*(total - low for total in totals)) or 1)
