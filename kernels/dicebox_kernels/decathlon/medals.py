"""The chance to win the Championship, from a fixed sample of results in the current event."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate

import numpy as np

from dicebox_kernels.decathlon.arrays import Floats, Ints, whole_numbers
from dicebox_kernels.decathlon.event import Event, FieldState
from dicebox_kernels.decathlon.forecast import Forecast

SAMPLES = 256
OUT_OF_REACH = 100  # honours behind: more than all the events award, and small enough for a byte
UNSEEN = 1e-4  # the chance given to a swing of honours that the sample happens to lack


def awards(results: Ints, honours: Sequence[int]) -> Ints:
    """Each player's honours. Players go along the first axis, and result 0 is no mark."""
    won, one = np.zeros(results.shape, np.int8), np.ones_like(results[0])
    steps = np.diff([0, *honours[::-1]]).tolist()
    for mark, step in zip(best_results(results, len(honours))[::-1], steps, strict=True):
        won += (results >= np.maximum(mark, one)).view(np.int8) * np.int8(step)
    return won


def best_results(results: Ints, places: int) -> list[Ints]:
    """The best results, best first."""
    best = [np.zeros_like(results[0])] * places
    for result in results:
        for place, held in enumerate(best):
            best[place], result = np.maximum(held, result), np.minimum(held, result)
    return best


class Medals(Forecast):
    """`later` holds the distribution of results in each event after this one."""

    def __init__(
        self,
        event: Event,
        outlooks: Sequence[Floats],
        later: Sequence[Floats],
        players: int,
        honours: Sequence[int],
    ) -> None:
        super().__init__(event, outlooks)
        self._honours = honours
        self._quantiles = [quantiles(outlook) for outlook in outlooks]
        self._odds = _comeback_odds(later, players, honours)

    def result_payoff(self, field: FieldState) -> Floats:
        results = self._sample(field)
        # The mover's chance changes only where their result ties or passes one on the podium.
        podium = best_results(np.delete(results, field.place, axis=0), len(self._honours))
        edges = [edge for mark in podium[::-1] for edge in (mark, mark + 1)]
        tried = np.array(list(accumulate(edges, np.maximum, initial=np.zeros_like(edges[0]))))
        results = results[:, None].repeat(len(tried), axis=1)
        results[field.place] = tried
        odds = self._winning_odds(field.standing.T[:, None, :, None], results)
        rises = np.diff(odds[field.place] / odds.sum(axis=0), axis=0, prepend=0)

        count, size = len(field.cards), len(self.event.points) + 1
        cells = tried.astype(np.intp) * count + np.arange(count)[:, None]
        steps = np.bincount(cells.ravel(), rises.ravel(), size * count).reshape(size, count)
        payoff: Floats = steps[:-1].cumsum(axis=0) / SAMPLES
        return payoff

    def chances(self, field: FieldState) -> Floats:
        odds = self._winning_odds(field.standing.T[:, :, None], self._sample(field))[:, 0]
        chances = (odds / odds.sum(axis=0)).mean(axis=1)
        # Players who stand alike must not differ by the luck of the sample.
        turns = [field.turn_of(place) for place in range(len(chances))]
        states = np.array([field.standing[0], field.cards[0], turns])
        alike = (states[:, :, None] == states[:, None, :]).all(axis=0)
        evened: Floats = (alike * chances).sum(axis=1) / alike.sum(axis=1)
        return evened

    def _sample(self, field: FieldState) -> Ints:
        """Results in this event, by place, game and sample."""
        shuffles = _shuffles(field.cards.shape[1])
        return np.array(
            [
                self._quantiles[field.turn_of(place)][:, shuffle][field.cards[:, place]]
                for place, shuffle in enumerate(shuffles)
            ]
        )

    def _winning_odds(self, standing: Ints, results: Ints) -> Floats:
        gaps = (standing - standing.max(axis=0)).clip(-OUT_OF_REACH).astype(np.int8)
        after = gaps + awards(results, self._honours)
        odds: Floats = self._odds.take(after.max(axis=0) - after, mode="clip")
        return odds


def quantiles(chances: Floats) -> Ints:
    """Evenly spaced quantiles of distributions along the last axis."""
    levels = (np.arange(SAMPLES) + 0.5) / SAMPLES
    rows = chances.cumsum(axis=-1).reshape(-1, chances.shape[-1])
    found = np.array([row.searchsorted(levels) for row in rows], whole_numbers(rows.shape[1] + 1))
    return found.reshape(*chances.shape[:-1], SAMPLES)


@cache
def _shuffles(players: int) -> Ints:
    """A fixed shuffle of the quantiles for each player: a Latin hypercube, by a hash."""
    keys = np.arange(1, players * SAMPLES + 1, dtype=np.uint64)
    for _ in range(3):
        keys *= np.uint64(0x9E3779B97F4A7C15)
        keys ^= keys >> np.uint64(29)
    return keys.reshape(players, SAMPLES).argsort(axis=1)


def _comeback_odds(later: Sequence[Floats], players: int, honours: Sequence[int]) -> Floats:
    """By honours behind, the odds of ending ahead of the leader. The last is 0: out of reach."""
    swing = np.ones(1)
    for chances in later:
        won = awards(quantiles(chances)[_shuffles(players)], honours)
        holders = (won[..., None] == np.arange(max(honours) + 1)).sum(axis=0)
        pairs = np.einsum("sa,sb->ab", holders, holders) - np.diag(holders.sum(axis=0))
        gaps = range(-max(honours), max(honours) + 1)
        one = np.array([pairs.trace(gap) for gap in gaps]) / pairs.sum() + UNSEEN
        swing = np.convolve(swing, one / one.sum())
    gains = np.append(swing[len(swing) // 2 :], 0)
    ahead = gains[::-1].cumsum()[::-1] - gains / 2
    odds: Floats = ahead / (1 - ahead)
    return odds
