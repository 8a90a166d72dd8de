"""Solo games that go from one decision to the next, many at once, each at its own event.

A game is a station, which is a turn and the card held, and a spot in that turn's plan. All that
lies between two decisions is summed up beforehand, so that a step is two draws and has no loop:
one within the turn, and one more for the games whose turn ends.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from dicebox_kernels.decathlon.arrays import Floats, Ints
from dicebox_kernels.decathlon.course import course_of
from dicebox_kernels.decathlon.lottery import Lottery
from dicebox_kernels.decathlon.plan import Plan
from dicebox_kernels.decathlon.solo import Solo

if TYPE_CHECKING:
    from numpy.random import Generator

# The first stations: a game that has ended, one that ended before any decision, and a new one.
OVER, UNPLAYED, OPENING = range(3)
NOWHERE = 0  # the spot and the node of a game that has ended
ENDS = -1  # a draw within a turn gives a spot, or `ENDS - outcome`

Arrival = tuple[int, int, int]  # a station, a spot, and the points scored on the way


class Station(NamedTuple):
    event: int
    turn: int
    card: int


class Circuit:
    """`moves(event, plan)` gives the move that each action makes, by spot and action.

    Spots are numbered from 1 through the `plans`, and stations from `OPENING` through `stations`.
    """

    def __init__(self, solos: Sequence[Solo], moves: Callable[[int, Plan], Ints]) -> None:
        self._solos = solos
        self.plans = {
            turn.plans.full: event for event, solo in enumerate(solos) for turn in solo.event.turns
        }
        self._first_nodes: dict[Plan, int] = {}
        self._urns: list[dict[int, float]] = [{ENDS: 1.0}]  # by node
        leads: list[Ints] = []
        for plan, event in self.plans.items():
            self._first_nodes[plan] = first = len(self._urns)
            nodes = np.take_along_axis(course_of(plan).options, moves(event, plan), axis=1)
            self._urns += _next_decisions(plan, moves(event, plan), 1 + sum(map(len, leads)))
            leads.append(nodes.astype(np.intp) + first)
        self._leads = np.vstack([np.full_like(leads[0][:1], NOWHERE), *leads])  # by spot, action
        self._within = Lottery(self._urns)

        self.stations = [Station(0, 0, 0)]
        self._numbers = {self.stations[0]: OPENING}
        self._exits = [[(OPENING, 0)], [(OVER, 0)]]  # by station and outcome: where to, and points
        for station in self.stations:  # which grows meanwhile
            self._exits.append(self._exits_from(station))
        self._first_exits = np.cumsum([0, *map(len, self._exits)]) + ENDS
        self._onward, self._points = np.array(
            [way for ways in self._exits for way in ways]
        ).T.copy()
        self._between = Lottery(self._arrivals())

    def _plan(self, station: Station) -> Plan:
        return self._solos[station.event].event.turns[station.turn].plans.full

    def _exits_from(self, station: Station) -> list[tuple[int, int]]:
        event, exits = self._solos[station.event].event, []
        for card in event.turns[station.turn].after[station.card].tolist():
            onward, points = Station(station.event, station.turn + 1, card), 0
            if event.out[card] or onward.turn == len(event.turns):
                onward, points = Station(station.event + 1, 0, 0), event.points[event.result[card]]
            if onward.event < len(self._solos) and onward not in self._numbers:
                self._numbers[onward] = OPENING + len(self.stations)
                self.stations.append(onward)
            exits.append((self._numbers.get(onward, OVER), int(points)))
        return exits

    def _arrivals(self) -> list[dict[Arrival, float]]:
        """By station, the chance of each first decision from the start of its turn."""

        @cache
        def arrivals(number: int) -> dict[Arrival, float]:
            if number < OPENING:
                return {(number, NOWHERE, 0): 1.0}
            plan, found = (
                self._plan(self.stations[number - OPENING]),
                defaultdict[Arrival, float](float),
            )
            for spot, chance in self._urns[self._first_nodes[plan] + plan.start].items():
                if spot > ENDS:
                    found[number, spot, 0] += chance
                    continue
                onward, points = self._exits[number][ENDS - spot]
                for (station, then, more), share in arrivals(onward).items():
                    unplayed = (number, station) == (OPENING, OVER)
                    found[UNPLAYED if unplayed else station, then, points + more] += chance * share
            return found

        return [arrivals(number) for number in range(len(self._exits))]

    def begin(self, count: int, rng: "Generator") -> tuple[Ints, Ints]:
        """The stations and the spots of new games."""
        stations, spots, _ = self._between.draw(np.full(count, OPENING), rng.random(count)).T.copy()
        return stations, spots

    def step(
        self, stations: Ints, spots: Ints, actions: Ints, rng: "Generator"
    ) -> tuple[Ints, Floats]:
        """The next spots and the points scored; `stations` is updated. Ended games start anew."""
        cells = spots * self._leads.shape[1]
        cells += actions
        spots = self._within.draw(self._leads.take(cells), rng.random(len(cells)))
        ended = (spots <= ENDS).nonzero()[0]
        exits = self._first_exits.take(stations.take(ended)) - spots.take(ended)
        arrived = self._between.draw(self._onward.take(exits), rng.random(len(ended)))
        points = np.zeros(len(cells))
        stations[ended], spots[ended] = arrived[:, 0], arrived[:, 1]
        points[ended] = self._points.take(exits) + arrived[:, 2]
        return spots, points

    def regrets(self, stations: Ints, spots: Ints) -> Floats:
        """The expected points that each action gives away, a row a game."""
        values, firsts = self._values
        nodes = self._leads.take(spots, axis=0)
        nodes += firsts.take(stations)[:, None]
        worth = values.take(nodes.T)  # NumPy is slow to reduce a short last axis
        regrets: Floats = np.subtract(worth.max(axis=0), worth, out=worth).T
        return regrets

    @cached_property
    def _values(self) -> tuple[Floats, Ints]:
        """Each node's value at each station, and by station what to add to a node to find it."""
        values, firsts, size = [np.zeros(1)], [0] * OPENING, 1
        for station in self.stations:
            expert = self._solos[station.event].expert(station.turn)
            values.append(expert.points[:, station.card])
            firsts.append(size - self._first_nodes[self._plan(station)])
            size += len(values[-1])
        return np.concatenate(values), np.array(firsts)


def _next_decisions(plan: Plan, moves: Ints, first_spot: int) -> list[dict[int, float]]:
    """By node, the chance of each next spot that offers a choice, or of each end of the turn."""
    course = course_of(plan)
    forced = (moves == moves[:, :1]).all(axis=1).tolist()
    onward = course.options[np.arange(len(moves)), moves[:, 0]].tolist()
    urns = [{ENDS - outcome: 1.0} for outcome in range(len(plan.marks))]
    for layer in plan.inner:
        for node in layer.nodes:
            urn: dict[int, float] = defaultdict(float)
            for spot, chance in enumerate(layer.chances.tolist(), int(course.first_spot[node])):
                reached = urns[onward[spot]] if forced[spot] else {first_spot + spot: 1.0}
                for prize, share in reached.items() if chance else ():
                    urn[prize] += chance * share
            urns.append(urn)
    return urns
