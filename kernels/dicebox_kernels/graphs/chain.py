"""What positions are worth once every move is chosen: a Markov chain that is left in the end."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from dicebox_kernels.graphs.graph import Floats, Indices

Spend = Callable[[int], object]  # is told of work, in visits to an edge, and may raise

PRECISION = 1e-13
STRIDE = 8  # sweeps between two looks at what has changed
PATIENCE, MOST_SWEEPS = 400, 50_000  # before solving directly, and where that cannot be done
# In positions: components are solved together, directly at once, or directly if sweeps are slow.
BLOCK, SMALL, LARGEST_DIRECT = 32, 400, 1500


class Unsettled(Exception):
    """No values could be found that are known to be true."""


class LeakyChain(NamedTuple):
    """Values have a row for each thing that is paid. The last row is paid 1 however play leaves.

    That row must come to 1, which tells a slow chain from a settled one.
    """

    source: Indices  # by edge within the chain, in rising order
    target: Indices
    chance: Floats
    paid: Floats  # by row and position: what the edges that leave bring
    component: Indices  # by position, in rising order

    def values(self, start: Floats, spend: Spend) -> Floats:
        """Positions that leave at once are worth what they are paid, and need no solving."""
        values, count = self.paid.copy(), len(self.component)
        if len(self.source):
            lingers = np.bincount(self.source, minlength=count) > 0
            inner, place = lingers[self.target], lingers.cumsum() - 1
            source, target, chance = self.source[~inner], self.target[~inner], self.chance[~inner]
            paid = [row + np.bincount(source, chance * row[target], count) for row in values]
            values[:, lingers] = LeakyChain(
                place[self.source[inner]],
                place[self.target[inner]],
                self.chance[inner],
                np.array(paid)[:, lingers],
                self.component[lingers],
            )._settled(start[:, lingers], spend)
        return values

    def _settled(self, values: Floats, spend: Spend) -> Floats:
        bounds = np.flatnonzero(np.diff(self.component, prepend=-1, append=-1))
        if (largest := np.diff(bounds).max()) > SMALL:
            sweeps = PATIENCE if largest <= LARGEST_DIRECT else MOST_SWEEPS
            rows = zip(values, self.paid, strict=True)
            if all(self._swept(*row, sweeps, spend) for row in rows) and self._adds_up(
                values, 1e-9
            ):
                return values
            if largest > LARGEST_DIRECT:
                raise Unsettled
        firsts = np.unique(bounds[:-1] // BLOCK, return_index=True)[1]
        for begin, end in pairwise([*bounds[firsts].tolist(), len(self.component)]):
            spend((end - begin) ** 3 // 200)
            values[:, begin:end] = self._solved(begin, end)
        if not self._adds_up(values, 1e-4):
            raise Unsettled
        return np.asarray(values / values[-1])  # a rare exit's rounding touches all rows alike

    @staticmethod
    def _adds_up(values: Floats, within: float) -> bool:
        return bool((abs(values[-1] - 1) < within).all())

    def _swept(self, row: Floats, paid: Floats, most: int, spend: Spend) -> bool:
        """Whether the row, which this changes, has settled."""
        for _ in range(most // STRIDE):
            spend(STRIDE * (len(self.source) + len(row)))
            after = row
            for _ in range(STRIDE):
                after = paid + np.bincount(self.source, self.chance * after[self.target], len(row))
            is_settled = (abs(after - row) <= PRECISION * (1 + abs(row))).all()
            row[:] = after
            if is_settled:
                return True
        return False

    def _solved(self, begin: int, end: int) -> Floats:
        edges, matrix = slice(*self.source.searchsorted([begin, end])), np.eye(end - begin)
        matrix[self.source[edges] - begin, self.target[edges] - begin] -= self.chance[edges]
        try:
            return np.linalg.solve(matrix, self.paid[:, begin:end].T).T.astype(float)
        except np.linalg.LinAlgError:
            raise Unsettled from None
