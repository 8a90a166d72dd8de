"""The last event, where it has a bar: a search of every way in which the players' cards can go.

A turn is to skip or to jump with the surest dice, and each player does what wins most for them.
Cards that differ in nothing that decides the winner are merged, which keeps the search small.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from dicebox_kernels.decathlon.arrays import Floats, Ints
from dicebox_kernels.decathlon.backward import node_values
from dicebox_kernels.decathlon.choice import TIE
from dicebox_kernels.decathlon.event import Event
from dicebox_kernels.decathlon.finale import Finale
from dicebox_kernels.decathlon.medals import awards


class Searched(NamedTuple):
    """Everyone's chance before one step, for each set of cards that can come up there."""

    codes: Ints  # sorted
    shares: Floats


class Climb(Finale):
    """In here, cards go by place and then by case."""

    games_together = 16  # as many searches are kept

    def __init__(self, event: Event, honours: Sequence[int] | None) -> None:
        super().__init__(event, honours)
        self._honours = honours
        cleared = np.array([[0.0], [0.0], [1.0]])
        self._clears = [node_values(turn.plans.lean, cleared)[-1, 0] for turn in event.turns]
        self._whole = lru_cache(self.games_together)(self._search_whole)

    def _shares(self, gaps: Ints, cards: Ints, step: int) -> Floats:
        all_gaps, shares = gaps, np.empty(cards.shape)
        for listed in set(map(tuple, all_gaps.tolist())):
            games, gaps = (all_gaps == listed).all(axis=1), np.array(listed)[:, None]
            cases = self._merged(gaps, cards[games].reshape(-1, len(gaps)).T, step)
            codes, known = self._codes(cases), self._whole(listed)[step]
            rows = np.searchsorted(known.codes, codes)
            if (known.codes.take(rows, mode="clip") == codes).all():
                found = known.shares[rows]
            else:  # a typed mark, which no dice lead to
                known = self._search(gaps, cases, step)[0]
                found = known.shares[np.searchsorted(known.codes, codes)]
            shares[games] = found.reshape(-1, *cards.shape[1:])
        return shares

    def _search_whole(self, gaps: tuple[int, ...]) -> list[Searched]:
        return self._search(np.array(gaps)[:, None], np.zeros((len(gaps), 1), int), 0)

    def _search(self, gaps: Ints, cards: Ints, first: int) -> list[Searched]:
        """The chances before each step from `first` on, and at the end."""
        players, links = len(gaps), []
        codes, distinct = np.unique(self._codes(cards), return_index=True)
        cards = cards.take(distinct, axis=1)
        for step in self._steps(first, players):
            turn, place = divmod(step, players)
            after = cards.repeat(3, axis=1)
            after[place] = self.event.turns[turn].after[cards[place]].ravel()
            after = self._merged(gaps, after, step + 1)
            found, distinct, onward = np.unique(self._codes(after), True, True)
            links.append((turn, place, codes, onward.reshape(-1, 3).T))
            codes, cards = found, after.take(distinct, axis=1)

        totals = self._totals(gaps, cards)
        won = (totals == totals.max(axis=0)).T
        shares = won / won.sum(axis=1, keepdims=True)
        searched = [Searched(codes, shares)]
        for turn, place, codes, onward in reversed(links):
            out, skipped, cleared = shares.take(onward, axis=0)
            jumped = out + self._clears[turn] * (cleared - out)
            skips = skipped[:, place] > jumped[:, place] + TIE
            shares = np.where(skips[:, None], skipped, jumped)
            searched.append(Searched(codes, shares.astype(np.float32)))
        return searched[::-1]

    def _totals(self, gaps: Ints, cards: Ints) -> Ints:
        results = self.event.result.take(cards)
        if self._honours is None:
            return gaps + self.event.points.take(results)
        return gaps + awards(results, self._honours)

    def _merged(self, gaps: Ints, cards: Ints, step: int) -> Ints:
        """For points, only the best total counts; for medals, only the order of past heights."""
        if self._honours is None:
            totals = self._totals(gaps, cards)
            return np.where(totals == totals.max(axis=0), cards, cards & 1)
        results = cards >> 1
        held = np.bitwise_or.reduce(1 << results, axis=0) | 1
        ranks = np.bitwise_count(held & ((1 << results) - 1))
        return np.where(results <= step // len(gaps), 2 * ranks + (cards & 1), cards)

    def _codes(self, cards: Ints) -> Ints:
        codes: Ints = (len(self.event.result) ** np.arange(len(cards)) @ cards).astype(np.int32)
        return codes
