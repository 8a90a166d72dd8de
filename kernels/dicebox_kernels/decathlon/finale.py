"""The last event for three or more players, in which rivals react to each other's marks.

For each attempt or run, a rival picks an aim: a mark to reach, and a pressure to pass it by more.
The marks that each aim brings are solved once. `chase` and `podium` say which aim a rival picks,
and what comes of it; `climb` deals with the bars. The mover is held to no aim in this turn.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from dicebox_kernels.decathlon.arrays import Floats, Ints
from dicebox_kernels.decathlon.event import ANY_NUMBER, Event, FieldState
from dicebox_kernels.decathlon.solo import Expert

PRESSURES = (0, 1, 3, 6)  # how many attempts by others a mark must survive


def solve_aims(event: Event) -> Floats:
    """The chance of each outcome of an attempt, by pressure and by the outcome to reach."""
    plan = event.turns[0].plans.lean
    enough = np.tri(len(plan.marks))
    sharp = Expert.solve(plan, enough).outcomes(plan)
    survives = 1 - np.append((sharp * enough).sum(axis=0)[1:], 0)
    payoffs = [enough * survives[:, None] ** pressure for pressure in PRESSURES[1:]]
    pressed = [Expert.solve(plan, payoff).outcomes(plan) for payoff in payoffs]
    return np.array([sharp, *pressed], np.float32).transpose(0, 2, 1)


class Finale(ABC):
    """A model of the last event. A subclass says how the turns after the mover's go."""

    games_together = ANY_NUMBER

    def __init__(self, event: Event, honours: Sequence[int] | None = None) -> None:
        self.event = event
        self.swing = event.span if honours is None else max(honours)  # the most that one can gain

    @abstractmethod
    def _shares(self, gaps: Ints, cards: Ints, step: int) -> Floats:
        """Everyone's chance, by game, case and place, before this step of the event.

        `gaps` are the standings less the leader's, and `cards` go by game, case and place too.
        Steps count every player's every turn.
        """

    def shares(self, field: FieldState) -> Floats:
        """Everyone's chance after each outcome of the mover's turn, by game, outcome and place."""
        after = self.event.turns[field.turn].after[field.cards[:, field.place]]
        cards = field.cards[:, None].repeat(after.shape[1], axis=1)
        cards[..., field.place] = after
        step = field.turn * field.cards.shape[1] + field.place + 1
        gaps = field.standing - field.standing.max(axis=1, keepdims=True)
        return self._shares(gaps.clip(-self.swing - 1), cards, step)

    def payoff(self, field: FieldState) -> Floats:
        """The mover's chance after each outcome of their turn, a column a game."""
        lead = field.standing[:, field.place] - np.delete(field.standing, field.place, 1).max(
            axis=1
        )
        payoff: Floats = np.tile((lead > 0) * 1.0, (self.event.turns[field.turn].after.shape[1], 1))
        if len(undecided := np.flatnonzero(abs(lead) <= self.swing)):
            distinct, games = field.only(undecided).distinct()
            parts = [self.shares(part)[..., field.place] for part in distinct.parts(32)]
            # A higher mark never hurts in the last event, whatever the noise of a sample says.
            payoff[:, undecided] = np.maximum.accumulate(np.vstack(parts), axis=1)[games].T
        return payoff

    def _steps(self, first: int, players: int) -> range:
        return range(first, len(self.event.turns) * players)
