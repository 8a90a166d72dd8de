"""A fight of Compte tes 6 worked out throw by throw, for pools in which a six may be lost.

A turn is the chance of each number of effects, from 0. Every effect is a hit.
"""

from functools import lru_cache, reduce
from math import isqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Turn = tuple[float, ...]
Chances = NDArray[np.float64]

NEGLIGIBLE = 1e-20  # a float cannot tell a sum of chances without such terms


class _Damage(NamedTuple):
    """The `chances` of having dealt `least` hits, one more, and so on."""

    least: int
    chances: Chances

    def then(self, more: "_Damage", hits: int) -> "_Damage":
        """After more damage, without the fights that end at `hits`."""
        least = self.least + more.least
        if least >= hits or not (len(self.chances) and len(more.chances)):
            return _Damage(hits, np.zeros(0))
        chances = np.convolve(self.chances, more.chances)[: hits - least]
        kept = np.flatnonzero(chances > NEGLIGIBLE)
        first, end = (int(kept[0]), int(kept[-1]) + 1) if len(kept) else (0, 0)
        return _Damage(least + first, chances[first:end])


def _together(turns: tuple[Turn, ...]) -> Chances:
    chances: Chances = reduce(np.convolve, map(np.array, turns), np.ones(1))
    return chances[: np.flatnonzero(chances > NEGLIGIBLE)[-1] + 1]


def _at_least(chances: Chances) -> Chances:
    return np.cumsum(chances[::-1])[::-1]


@lru_cache(maxsize=16)
def rounds_after_this(hits: int, now: tuple[Turn, ...], each: tuple[Turn, ...]) -> dict[int, float]:
    """The chance that the last hit falls in the turns of `now` (0), or so many rounds later.

    The rounds go by in strides of the square root of their number, which keeps a long fight quick.
    """
    first, a_round = _together(now), _together(each)
    stride = 1 + isqrt(int(hits / (a_round @ np.arange(len(a_round)))))
    # For each round of a stride, the chance that it is the last, by the hits left before them all.
    lasts = [_Damage(1, _at_least(a_round)[1 : hits + 1])]
    step = a_stride = _Damage(0, a_round)
    for _ in range(stride - 1):
        lasts.append(lasts[-1].then(step, hits + 1))
        a_stride = a_stride.then(step, hits)
    reach = max(least + len(chances) for least, chances in lasts if len(chances))
    ends = np.zeros((stride, reach))
    for row, (least, chances) in zip(ends, lasts, strict=True):
        row[least : least + len(chances)] = chances

    found, dealt, rounds = {0: float(first[hits:].sum())}, _Damage(0, first[:hits]), 1
    while len(dealt.chances):
        left = hits - dealt.least - np.arange(len(dealt.chances))
        if (near := left < reach).any():
            found.update(enumerate((ends[:, left[near]] @ dealt.chances[near]).tolist(), rounds))
        dealt, rounds = dealt.then(a_stride, hits), rounds + stride
    return {rounds: chance for rounds, chance in found.items() if chance > NEGLIGIBLE}


@lru_cache(maxsize=64)
def mean_damage(hits: int, now: tuple[Turn, ...], each: tuple[Turn, ...]) -> tuple[float, ...]:
    """What each turn of `now` deals on average, and then each turn of the rounds that follow."""
    left = np.zeros(hits + 1)  # the chance of each number of hits being left
    left[hits] = 1
    means, left = _take_turns(left, now)
    if len(there := np.flatnonzero(left)):
        # From here `left` counts the rounds that begin with so many hits left, on average.
        stays = _rounds_begun(tuple(sorted(each)), 1 << hits.bit_length())[: hits + 1]
        most = there[-1]
        left = np.convolve(left[there[0] : most + 1][::-1], stays)[: most + 1][::-1]
    return (*means, *_take_turns(left, each)[0])


def _take_turns(left: Chances, turns: tuple[Turn, ...]) -> tuple[list[float], Chances]:
    means = []
    for turn in turns:
        chances = _together((turn,))
        dealt = np.cumsum(_at_least(chances)[1:])  # on average, with 1 hit left, 2, and so on
        few = left[1 : len(chances)]
        means.append(float(few @ dealt[: len(few)] + left[len(chances) :].sum() * dealt[-1]))
        left = np.convolve(left[::-1], chances)[: len(left)][::-1]
    return means, left


@lru_cache(maxsize=8)
def _rounds_begun(each: tuple[Turn, ...], count: int) -> Chances:
    """How many rounds begin with 0 hits dealt, with 1, and so on, on average."""
    a_round = _together(each)
    leaving = a_round[1:].sum()
    back = a_round[:0:-1] / leaving
    begun = np.zeros(len(back) + count)
    begun[len(back)] = 1 / leaving
    for dealt in range(1, count):
        begun[len(back) + dealt] = begun[dealt : dealt + len(back)] @ back
    return begun[len(back) :]
