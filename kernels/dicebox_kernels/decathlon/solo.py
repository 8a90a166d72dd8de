"""One player, playing for the most points."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dicebox_kernels.decathlon.arrays import Floats, Ints
from dicebox_kernels.decathlon.backward import node_values, turn_values
from dicebox_kernels.decathlon.choice import TIE, best_option, follow
from dicebox_kernels.decathlon.event import Event
from dicebox_kernels.decathlon.plan import Plan


def card_values(event: Event, payoff: Floats, first: int = 0) -> list[Floats]:
    """Each card's value before each turn from `first` on, and at the end, given each result's."""
    values = [payoff[event.result]]
    for turn in reversed(event.turns[first:]):
        values.insert(0, turn_values(turn, values[0]))
    return values


@dataclass(frozen=True, eq=False)
class Expert:
    """Best play in one turn, for every card."""

    points: Floats  # the event's expected result, by node and card
    mark: Floats  # this turn's expected mark, by node: what is left to play for if points tie

    @classmethod
    def solve(cls, plan: Plan, payoff: Floats) -> "Expert":
        values = node_values(plan, np.column_stack([payoff, plan.marks]))
        return cls(values[:, :-1], values[:, -1])

    def criteria(self, options: Ints, cards: Ints | int) -> list[Floats]:
        return [self.points[options, np.asarray(cards)[..., None]], self.mark[options]]

    def move(self, options: Ints, cards: Ints) -> Ints:
        return follow(options, best_option(self.criteria(options, cards)))

    def outcomes(self, plan: Plan) -> Floats:
        """The chance of each outcome of the turn, by card."""
        mass, cards = np.zeros(self.points.shape), self.points.shape[1]
        mass[plan.start], order = 1, self.mark.argsort()
        merits = np.zeros(plan.size, np.int32)  # equal for marks that tie
        merits[order[1:]] = (np.diff(self.mark[order]) > TIE).cumsum()
        for layer in reversed(plan.inner):
            here = mass[layer.nodes.start : layer.nodes.stop]
            nodes = np.flatnonzero(here.any(axis=1))
            at_once = max(1, 100_000 // (layer.options[0].size * cards))  # for small temporaries
            for first in range(0, len(nodes), at_once):
                some = nodes[first : first + at_once]
                reached = self._reached(np.moveaxis(layer.options[some], 2, 0), merits)
                shares = here[some, None] * layer.chances[:, None]
                np.add.at(
                    mass.reshape(-1), (reached * cards + np.arange(cards)).ravel(), shares.ravel()
                )
        return mass[: len(plan.marks)]

    def _reached(self, options: Ints, merits: Ints) -> Ints:
        """As `move`, for every card at once. Options go along the first axis."""
        # Those that tie on points go by merit: put them in that order, and take the first.
        options = np.take_along_axis(options, (-merits[options]).argsort(0, kind="stable"), axis=0)
        points = self.points.take(options, axis=0)
        short = points < points.max(axis=0) - TIE
        chosen = np.zeros(short.shape[1:], np.uint8)
        passed = np.ones_like(short[0])
        for worse in short[:-1]:
            passed &= worse
            chosen += passed
        return np.take_along_axis(np.moveaxis(options, 0, 2), chosen, axis=2).astype(np.intp)


class Solo:
    """An event solved for points."""

    def __init__(self, event: Event) -> None:
        self.event = event
        self._experts: dict[int, Expert] = {}

    @cached_property
    def means(self) -> list[Floats]:
        """The expected result, by turn and card."""
        event = self.event
        return [column[:, 0] for column in card_values(event, event.points[:, None] * 1.0)]

    @property
    def mean(self) -> float:
        return float(self.means[0][0])

    def expert(self, turn: int) -> Expert:
        if turn not in self._experts:
            plans, after = self.event.turns[turn]
            self._experts[turn] = Expert.solve(plans.full, self.means[turn + 1][after.T])
        return self._experts[turn]

    @cached_property
    def outlooks(self) -> list[Floats]:
        """The chance of each result, by turn and card."""
        event = self.event
        outlooks: list[Floats] = [np.eye(len(event.points))[event.result]]
        for plans, after in reversed(event.turns):
            plan, onward = plans.lean, outlooks[0][after]  # an expert makes no move that it lacks
            outcomes = Expert.solve(plan, np.einsum("cor,r->oc", onward, event.points)).outcomes(
                plan
            )
            outlooks.insert(0, np.einsum("oc,cor->cr", outcomes, onward))
        return outlooks

    @property
    def distribution(self) -> Floats:
        """The chance of each result."""
        chances: Floats = self.outlooks[0][0]
        return chances


def total(distributions: Iterable[tuple[Ints, Floats]]) -> tuple[int, Floats]:
    """The lowest sum of some results, and the chance of each sum from there upwards."""
    lowest, summed = 0, np.ones(1)
    for points, chances in distributions:
        lowest += int(points.min())
        summed = np.convolve(summed, np.bincount(points - points.min(), chances))
    return lowest, summed
