"""The ways to choose moves in a batch of playouts. Each player serves one event."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

import numpy as np

from dicebox_kernels.decathlon.arrays import Floats, Ints
from dicebox_kernels.decathlon.backward import VALUES_AT_ONCE, node_values
from dicebox_kernels.decathlon.choice import best_option, follow
from dicebox_kernels.decathlon.course import Chooser, Course
from dicebox_kernels.decathlon.event import ANY_NUMBER, FieldState
from dicebox_kernels.decathlon.solo import Solo

if TYPE_CHECKING:
    from numpy.random import Generator

Habit = Callable[[Course, int, Ints, Ints], Ints]  # the next nodes, by turn, cards and spots


class Judge(Protocol):
    """Who says what a turn's outcomes are worth to a player who wants to win."""

    games_together: int  # how many games it can follow through an event at once

    def payoff(self, field: FieldState) -> Floats:
        """The mover's chance after each outcome of their turn, a column a game."""


class BatchPlayer(Protocol):
    games_at_once: int  # in one turn
    games_together: int  # through one event

    def chooser(self, course: Course, field: FieldState, games: Ints) -> Chooser:
        """How the mover plays this turn, in some of the field's games."""


class RandomPlayer:
    """Any legal move."""

    games_at_once, games_together = 1 << 14, ANY_NUMBER

    def __init__(self, rng: "Generator") -> None:
        self._rng = rng

    def chooser(self, course: Course, field: FieldState, games: Ints) -> Chooser:
        def choose(walkers: Ints, spots: Ints) -> Ints:
            moves = (self._rng.random(len(spots)) * course.moves[spots]).astype(np.intp)
            return course.options[spots, moves]

        return choose


class Habitual:
    """A player who pays no heed to rivals. Each choice is made once, and then looked up."""

    games_at_once, games_together = 1 << 14, ANY_NUMBER

    def __init__(self, habit: Habit) -> None:
        self._habit = habit
        self._tables: dict[int, Ints] = {}

    def chooser(self, course: Course, field: FieldState, games: Ints) -> Chooser:
        size, cards = len(course.options), field.cards[games, field.place].astype(np.intp)
        table = self._tables.get(field.turn, np.empty(0, course.options.dtype))
        if (missing := (cards.max() + 1) * size - len(table)) > 0:
            table = self._tables[field.turn] = np.pad(table, (0, missing), constant_values=-1)
        rows = cards * size

        def choose(walkers: Ints, spots: Ints) -> Ints:
            cells = rows.take(walkers) + spots
            nodes: Ints = table.take(cells)
            if nodes.min() < 0:
                new = np.unique(cells[nodes < 0])
                table[new] = self._to_next_throw(course, field.turn, *np.divmod(new, size))
                nodes = table.take(cells)
            return nodes

        return choose

    def _to_next_throw(self, course: Course, turn: int, cards: Ints, spots: Ints) -> Ints:
        nodes = self._habit(course, turn, cards, spots)
        if (paused := course.pauses[nodes]).any():
            spots = course.first_spot[nodes[paused]]
            nodes[paused] = self._to_next_throw(course, turn, cards[paused], spots)
        return nodes


def expert(solo: Solo) -> Habitual:
    """The most points."""

    def habit(course: Course, turn: int, cards: Ints, spots: Ints) -> Ints:
        return solo.expert(turn).move(course.options[spots], cards)

    return Habitual(habit)


class Champion:
    """The best chance to win, and among equal chances the most points."""

    def __init__(self, solo: Solo, judge: Judge) -> None:
        self._solo = solo
        self._judge = judge
        nodes = max(turn.plans.full.size for turn in solo.event.turns)
        self.games_at_once = min(1 << 10, VALUES_AT_ONCE // nodes)
        self.games_together = judge.games_together

    def chooser(self, course: Course, field: FieldState, games: Ints) -> Chooser:
        plan = self._solo.event.turns[field.turn].plans.full
        chances = node_values(plan, self._judge.payoff(field.only(games)))
        for_points, cards = self._solo.expert(field.turn), field.cards[games, field.place]

        def choose(walkers: Ints, spots: Ints) -> Ints:
            options = course.options[spots, : course.moves[spots].max()]
            tie_breaks = for_points.criteria(options, cards[walkers])
            return follow(options, best_option([chances[options, walkers[:, None]], *tie_breaks]))

        return choose
