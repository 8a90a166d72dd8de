"""The last event under points scoring: all that matters is the best total, and who holds it.

Going back through the turns, for each best total: the chance that it stands to the end, and each
player's chance to be the last who passes it. A total that is equalled changes hands half the time.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from dicebox_kernels.decathlon.arrays import Floats, Ints
from dicebox_kernels.decathlon.event import Event
from dicebox_kernels.decathlon.finale import Finale


class Chase(Finale):
    """Totals count from the lowest with which the leader can end the event."""

    def __init__(self, event: Event, aims: Floats) -> None:
        super().__init__(event)
        self._gains = event.points - event.points.min()
        if len(event.turns) == 1:
            self._gains[0] = 0  # a run to come is sure of its lowest mark, which may be below 0
        size = event.span + 1
        # Many aims bring nearly the same marks, and one of them does for all.
        rows = aims.reshape(-1, aims.shape[-1])
        distinct = list({row.cumsum().round(2).tobytes(): row for row in rows[::-1]}.values())
        chances = np.zeros((2 * size, len(distinct)), np.float32)
        np.add.at(chances, self._gains, np.transpose(distinct))
        # The chance of each total, by points behind the leader, total and aim.
        self._totals = sliding_window_view(chances, size, axis=0).transpose(0, 2, 1)
        self._passes = np.tri(size, dtype=np.float32).T - np.eye(size, dtype=np.float32) / 2

    def _shares(self, gaps: Ints, cards: Ints, step: int) -> Floats:
        stands, passers = self._outlook(-gaps, step)
        totals = self._gains[cards] + gaps[:, None]
        best = totals.max(axis=2)
        holders, games = totals == best[..., None], np.arange(len(best))[:, None]
        held = stands[games, best] / holders.sum(axis=2)
        shares: Floats = passers[games, best] + holders * held[..., None]
        return shares

    def _outlook(self, behind: Ints, first: int) -> tuple[Floats, Floats]:
        """By game and best total, the chance that it stands, and by place who passes it last."""
        (count, players), passes = behind.shape, self._passes
        stands = np.ones((count, len(passes)), np.float32)
        passers = np.zeros((*stands.shape, players), np.float32)
        for step in reversed(self._steps(first, players)):
            place = step % players
            totals = self._totals[behind[:, place]]
            leading = passers.copy()
            leading[..., place] += stands
            # What the player gains by each total, over leaving the best one as it is.
            gains = leading[..., place].copy()[:, None] - passers[..., place, None]
            gains *= passes
            aims = (gains @ totals).argmax(axis=2)
            passed = totals.transpose(0, 2, 1).copy()[np.arange(count)[:, None], aims]
            passed *= passes
            fails = (1 - passed.sum(axis=2)).clip(0)
            stands, passers = fails * stands, passed @ leading + fails[..., None] * passers
        return stands, passers
