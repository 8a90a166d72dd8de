"""The figures that set a best move against another."""

from functools import cached_property, lru_cache
from math import ceil, log10
from typing import NamedTuple

import numpy as np

from dicebox.core.language import _, decimal, percent
from dicebox.core.move import Move
from dicebox.games.decathlon.coach import points
from dicebox.games.decathlon.coach.choosing import choose, criteria
from dicebox.games.decathlon.coach.models import event_of, solo_of
from dicebox.games.decathlon.coach.places import Moment, moment_of, options_of
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.games.decathlon.rules.position import Contest
from dicebox.games.decathlon.text import label
from dicebox.spec.coach import Goal
from dicebox_kernels.decathlon.arrays import Floats, Ints
from dicebox_kernels.decathlon.choice import TIE, best_option, expected
from dicebox_kernels.decathlon.plan import Layer

FOUL = 0  # the node of a foul, or of going out at a bar


class Gamble(NamedTuple):
    """A throw set against not throwing, in the event's expected result."""

    risk: float
    loss: float  # if it fails
    gain: float  # if it does not


class Facts:
    """`move` is the best one. `other` is the one `played`, or else its nearest challenger."""

    def __init__(
        self, game: Decathlon, contest: Contest, goal: Goal, played: Move | None = None
    ) -> None:
        self.game, self.contest, self.goal = game, contest, goal
        self.moment = moment_of(game)
        self.plan = self.moment.plan
        self.options = options_of(contest, self.plan)
        self.best = contest.results[contest.seat]
        self.nodes = dict(zip(contest.moves, self.options.tolist(), strict=True))
        self.move = contest.moves[int(self.choose(self.options))]
        self.for_points = contest.moves[int(choose(self.moment, self.options, "points"))]
        self.other = self._challenger(played)
        self.node, self.other_node = self.nodes[self.move], self.nodes[self.other]
        self.label, self.other_label = label(game, self.move), label(game, self.other)

    def _challenger(self, played: Move | None) -> Move:
        others = [move for move in self.nodes if move != self.move]
        for move in (played, self.for_points):
            if move is not None and move in others:
                return move
        if not others:
            return self.move
        nodes = np.array([self.nodes[move] for move in others])
        return others[int(best_option(criteria(self.moment, nodes, self.goal)))]

    def result(self, node: int) -> float:
        """The event's expected result from a node, under best play for points."""
        return float(points.criteria(self.moment, np.array([node]))[0][0])

    @property
    def margin(self) -> float:
        """The points by which the best move beats the other."""
        return self.result(self.node) - self.result(self.other_node)

    def gamble(self, throw: int, safe: int, risk: float) -> Gamble:
        failed, kept = self.result(FOUL), self.result(safe)
        if risk > 1 - TIE:
            return Gamble(1, kept - failed, 0)
        return Gamble(risk, kept - failed, (self.result(throw) - risk * failed) / (1 - risk) - kept)

    def mark_chances(self, node: int) -> Floats:
        """The chance of each of the plan's `marks`, under best play from a node."""
        return np.asarray(_mark_chances(self.moment, self.goal)[node])

    def choose(self, options: Ints) -> Ints:
        return choose(self.moment, options, self.goal)

    def layer(self, node: int) -> Layer:
        return self.plan.layers[self.plan.stage(node)[0]]

    def foul_risk(self, node: int) -> float:
        """The chance that the throw at a node is a foul."""
        return float(self.layer(node).chances[self.plan.options(node)[:, 0] == FOUL].sum())

    def expected_mark(self, node: int) -> float:
        return float(solo_of(self.moment.events[0]).expert(self.moment.turn).mark[node])

    @cached_property
    def needed(self) -> int | None:
        """The mark that would take the lead, where the player is after it and can still make it."""
        game, results, mover = self.game, self.contest.results, self.contest.seat
        rivals = [seat for seat in self.contest.order if seat != mover]
        if self.goal != "win" or all(results[seat] is None for seat in rivals):
            return None
        if game.options.scoring == "medals":
            needed = 1 + max(mark for seat in rivals if (mark := results[seat]) is not None)
        elif len(self.moment.events) == 1:
            leading = max(game.standing[seat] + (results[seat] or 0) for seat in rivals)
            needed = 1 + leading - game.standing[mover]
        else:
            return None
        if needed <= (self.best or 0):
            return None
        marks, highest = (
            event_of(self.moment.events[0]).points.tolist(),
            self.plan.highest[self.node],
        )
        return min((mark for mark in marks if needed <= mark <= highest), default=None)

    @property
    def to_lead(self) -> str:
        """What the needed mark is for: in a Championship, it leads the event and no more."""
        return _("to lead this event") if self.game.options.scoring == "medals" else _("to lead")


@lru_cache(4)
def _mark_chances(moment: Moment, goal: Goal) -> Floats:
    plan = moment.plan
    return expected(plan, criteria(moment, np.arange(plan.size), goal), np.eye(len(plan.marks)))


def amount(points: float) -> str:
    """Points, with enough decimals not to pass for nothing."""
    return decimal(points, max(1, ceil(-log10(points))) if points > TIE else 0)


def odds(chance: float) -> str:
    """A chance as a percentage, with enough decimals not to pass for a certainty."""
    doubt = min(chance, 1 - chance)
    return percent(chance, max(0, ceil(-log10(doubt)) - 2) if doubt > 1e-9 else 0)
