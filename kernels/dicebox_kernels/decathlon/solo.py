"""One player, playing for the most points."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dicebox_kernels.decathlon.arrays import Floats, Ints
from dicebox_kernels.decathlon.backward import node_values, turn_values
from dicebox_kernels.decathlon.choice import best_option, follow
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
        mass, points = np.zeros(self.points.shape), self.points.ravel()
        mass[plan.start], width = 1, self.points.shape[1]
        for layer in reversed(plan.inner):
            here = mass[layer.nodes.start : layer.nodes.stop]
            nodes, cards = np.nonzero(here)
            at_once = max(1, 50_000 // layer.options[0].size)  # keeps the temporaries small
            for first in range(0, len(nodes), at_once):
                node, card = nodes[first : first + at_once], cards[first : first + at_once]
                options = layer.options[node].T.astype(np.intp, order="C")  # quick to reduce
                cells = options * width + card
                chosen = best_option([points.take(cells).T, self.mark.take(options).T])
                shares = here[node, card, None] * layer.chances
                np.add.at(mass.reshape(-1), follow(cells.T, chosen).ravel(), shares.ravel())
        return mass[: len(plan.marks)]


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
