"""The last event of a Championship, played out on a fixed sample of luck.

Before each attempt, a rival weighs each step of the podium: the share of the win that it would
bring, by the chance to reach it. Those with attempts to come are expected to make a usual mark.
"""

from collections.abc import Sequence

import numpy as np

from dicebox_kernels.decathlon.arrays import Floats, Ints
from dicebox_kernels.decathlon.event import Event
from dicebox_kernels.decathlon.finale import PRESSURES, Finale
from dicebox_kernels.decathlon.medals import SAMPLES, awards, best_results, quantiles

LATTICE = 75  # its powers spread the samples evenly over the luck of successive attempts


class Podium(Finale):
    def __init__(self, event: Event, aims: Floats, honours: Sequence[int]) -> None:
        super().__init__(event, honours)
        self._honours = honours
        self._outcomes = aims.shape[1]
        self._draws = quantiles(aims).reshape(-1, SAMPLES)  # by aim
        # By attempts left: the chance to pass each result, and the mark that is usually made.
        once = np.append(np.triu(aims[0]).sum(axis=1)[1:], 0).clip(0, 1)
        passing = 1 - (1 - once) ** np.arange(len(event.turns) + 1)[:, None]
        self._usual = (passing >= 0.5).sum(axis=1).astype(np.int8)
        self._passing = np.ceil(passing * 60).astype(np.int8)  # twice this still fits a byte

    def _shares(self, gaps: Ints, cards: Ints, step: int) -> Floats:
        players = gaps.shape[1]
        gaps = gaps.T.astype(np.int8)[..., None, None]
        steps = self._steps(step, players)
        results = cards.transpose(2, 0, 1).astype(np.int8, order="C")[..., None]
        for number, step in enumerate(steps):
            aims = self._aims(gaps, results, *divmod(step, players))
            luck = np.arange(SAMPLES) * pow(LATTICE, number, SAMPLES) % SAMPLES
            if number:
                drawn = self._draws.take(aims.astype(np.intp) * SAMPLES + luck)
            else:  # until now, all the samples were one
                drawn, results = self._draws[aims[..., 0]], results.repeat(SAMPLES, axis=3)
            np.maximum(results[step % players], drawn, out=results[step % players])
        totals = gaps + awards(results, self._honours)
        won = totals == totals.max(axis=0)
        split = np.reciprocal(won.sum(axis=0, dtype=np.int8), dtype=np.float32)
        shares: Floats = np.einsum("pgcs,gcs->gcp", won, split) / results.shape[3]
        return shares

    def _aims(self, gaps: Ints, results: Ints, turn: int, place: int) -> Ints:
        """The row of the draws from which the player's attempt comes."""
        honours, own, turns = self._honours, results[place], len(self.event.turns) - turn
        rivals = np.delete(np.arange(len(results)), place)
        to_come = turns - (rivals < place)
        made, rival_gaps = results[rivals], gaps[rivals]
        expected = np.maximum(made, self._usual[to_come][:, None, None, None])
        if_ahead = rival_gaps + awards(expected, honours)
        if_behind = rival_gaps + awards(expected, honours[1:])

        # With nothing to win, the player just goes for a good mark.
        aims, worth = self._aim(1, own), np.zeros_like(own)
        edges = zip(
            best_results(expected, len(honours)), best_results(made, len(honours)), strict=True
        )
        for rank, (edge, mark) in enumerate(edges):
            rival = (if_behind + (expected > edge) * (if_ahead - if_behind)).max(axis=0)
            halves = np.sign(gaps[place] + np.int8(honours[rank]) - rival) + np.int8(1)
            chance = self._passing[turns].take(edge * (own <= edge))
            here = halves * chance
            if rank == 0 and to_come.any():  # a contender can hope for more than the usual
                here = np.maximum(here, gaps[place] >= -honours[0])
            aim = self._aim((to_come.sum() + turns - 1) / (1 + 2 * rank), np.maximum(own, mark))
            aims, worth = aims + (here > worth) * (aim - aims), np.maximum(worth, here)
        return aims

    def _aim(self, pressure: float, beaten: Ints) -> Ints:
        nearest = int(np.abs(np.subtract(PRESSURES, pressure)).argmin())
        aim: Ints = np.minimum(beaten, self._outcomes - 2) + np.int16(nearest * self._outcomes + 1)
        return aim
