"""Playing to win against a field that is too large to solve, and does not react as in `finale`.

The model: rivals play for points, and so does everyone in later events. The mover plays the rest of
this event for the win, against the standings and the marks as they are when the turn begins.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from dicebox_kernels.decathlon.arrays import Floats
from dicebox_kernels.decathlon.event import ANY_NUMBER, Event, FieldState
from dicebox_kernels.decathlon.solo import card_values

PLAYERS_AT_ONCE = 256  # over all the games of a batch: it bounds the temporaries


class Forecast(ABC):
    """The model for one event, given its solo outlooks. A subclass turns results into wins."""

    games_together = ANY_NUMBER

    def __init__(self, event: Event, outlooks: Sequence[Floats]) -> None:
        self.event = event
        self.outlooks = outlooks

    @abstractmethod
    def result_payoff(self, field: FieldState) -> Floats:
        """The mover's chance to win with each result in this event, a column a game."""

    @abstractmethod
    def chances(self, field: FieldState) -> Floats:
        """By place, the chances in the field's one game if the mover too plays for points."""

    def payoff(self, field: FieldState) -> Floats:
        """The mover's chance after each outcome of their turn, a column a game."""
        field, games = field.distinct()
        parts = field.parts(max(1, PLAYERS_AT_ONCE // field.cards.shape[1]))
        by_result = np.hstack([self.result_payoff(part) for part in parts])
        following = card_values(self.event.by_dice, by_result, field.turn + 1)[0]
        after = self.event.turns[field.turn].after[field.cards[:, field.place]]
        return np.take_along_axis(following, after.T, axis=0)[:, games]
