"""Drawing from many distributions at once, each in constant time, by Walker's alias method."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from dicebox_kernels.decathlon.arrays import Floats, Ints


class Lottery:
    """Each urn maps its prizes to their chances. A prize is a whole number, or a tuple of them."""

    def __init__(self, urns: Sequence[Mapping[Any, float]]) -> None:
        prizes, cuts = [], []
        for urn in urns:
            listed = list(urn)
            for own, (share, other) in zip(listed, _slots(list(urn.values())), strict=True):
                prizes += [own, listed[other]]
                cuts.append(share)
        sizes = np.array([len(urn) for urn in urns])
        self._sizes, self._firsts = sizes.astype(float), sizes.cumsum() - sizes
        self._cuts = np.array(cuts) + np.arange(len(cuts)) - self._firsts.repeat(sizes)
        self._prizes = np.array(prizes, np.intp)

    def draw(self, urns: Ints, luck: Floats) -> Ints:
        """A prize from each of these urns, given a uniform number from 0 to 1 for each."""
        points = self._sizes.take(urns)
        points *= luck
        slots = points.astype(np.intp)
        slots += self._firsts.take(urns)
        beyond = points >= self._cuts.take(slots)
        slots += slots
        slots += beyond
        prizes: Ints = self._prizes.take(slots, axis=0)
        return prizes


def _slots(chances: list[float]) -> list[tuple[float, int]]:
    """Slots of one size: how much of each goes to its own prize, and which prize has the rest."""
    shares = [chance * len(chances) for chance in chances]
    slots = [(1.0, own) for own in range(len(shares))]
    short = [own for own, share in enumerate(shares) if share < 1]
    spare = [own for own, share in enumerate(shares) if share >= 1]
    while short and spare:
        own, other = short.pop(), spare[-1]
        slots[own] = shares[own], other
        shares[other] -= 1 - shares[own]
        if shares[other] < 1:
            short.append(spare.pop())
    return slots
