"""The chance to win on points, from each player's distribution of final totals."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from dicebox_kernels.decathlon.arrays import Floats, Ints
from dicebox_kernels.decathlon.event import Event, FieldState
from dicebox_kernels.decathlon.forecast import Forecast

NEGLIGIBLE = 1e-14
EXACT_TIES = 16  # a tie among more players than this is split approximately


class Totals(Forecast):
    """`later` holds the chances of consecutive totals in the events after this one."""

    def __init__(self, event: Event, outlooks: Sequence[Floats], later: Floats) -> None:
        super().__init__(event, outlooks)
        likely = np.flatnonzero(later > NEGLIGIBLE)
        later = later[likely[0] : likely[-1] + 1]
        points = event.points
        # The chance of each gain from now to the end, from the lowest, by result in this event.
        self._gains = np.zeros((len(points), event.span + len(later)))
        for row, shift in zip(self._gains, points - points.min(), strict=True):
            row[shift : shift + len(later)] = later
        self._below: dict[int, Floats] = {}

    def result_payoff(self, field: FieldState) -> Floats:
        players = field.cards.shape[1]
        splits, weights = tie_splits(players)
        unbeaten = weights[:, None, None]
        for place in range(players):
            if place != field.place:
                below = self._totals_below(field, place, field.standing[:, field.place])
                unbeaten = unbeaten * (below[:, :-1] + splits[:, None, None] * np.diff(below))
        payoff: Floats = np.einsum("rt,gt->rg", self._gains, unbeaten.sum(axis=0))
        return payoff

    def chances(self, field: FieldState) -> Floats:
        players, top = field.cards.shape[1], field.standing.max(axis=1)
        below = np.vstack([self._totals_below(field, place, top) for place in range(players)])
        exactly, ones = np.diff(below), np.ones((1, self._gains.shape[1]))
        chances = np.zeros(players)
        for split, weight in zip(*tie_splits(players), strict=True):
            behind = below[:, :-1] + split * exactly
            before = np.cumprod(np.vstack([ones, behind[:-1]]), axis=0)
            after = np.cumprod(np.vstack([ones, behind[:0:-1]]), axis=0)[::-1]
            chances += weight * (exactly * before * after).sum(axis=1)
        return chances / float(chances.sum())

    def _totals_below(self, field: FieldState, place: int, standing: Ints) -> Floats:
        """The chance that a player ends below each total that `standing` could become."""
        turn = field.turn_of(place)
        if turn not in self._below:
            if turn < len(self.event.turns):
                gains = np.einsum("cr,rt->ct", self.outlooks[turn], self._gains)
            else:
                gains = self._gains[self.event.result]
            self._below[turn] = np.pad(gains.cumsum(axis=1), ((0, 0), (1, 0)))
        table: Floats = self._below[turn]
        needed = np.arange(table.shape[1]) + (standing - field.standing[:, place])[:, None]
        return np.take_along_axis(
            table[field.cards[:, place]], needed.clip(0, table.shape[1] - 1), 1
        )


@cache
def tie_splits(players: int) -> tuple[Floats, Floats]:
    """Gauss's points and weights on 0 to 1.

    To split a tie evenly, give each player a uniform fraction of a point and integrate over it.
    """
    points, weights = np.polynomial.legendre.leggauss((min(players, EXACT_TIES) + 1) // 2)
    return (points + 1) / 2, weights / 2
