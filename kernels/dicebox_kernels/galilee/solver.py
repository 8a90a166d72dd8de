"""Value iteration, in place, one cell of the waiting pawn at a time."""

from collections import Counter
from collections.abc import Callable

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from dicebox_kernels.galilee.chain import Chain, Floats, Indices
from dicebox_kernels.galilee.settling import Progress, settle

Weights = NDArray[np.uint8]  # by route and position, how many of the throws take that route
Policy = list[Weights | None]  # by block; `None` where there is nothing to choose

TIE = 1e-9
FREE_STEPS = 25
MOST_STEPS = 100_000


@frozen(eq=False)
class _Block:
    lines: slice
    targets: NDArray[np.int32]  # the distinct landings, each as a line for every level
    picks: Indices  # the landing of [route, mover's cell]
    mixture: Floats  # the chance of [mover's cell, landing], if no throw offers a choice


class Solver:
    def __init__(self, chain: Chain, progress: Progress) -> None:
        self.chain, self.progress = chain, progress
        self.size = len(chain.levels)
        self.firsts = np.bincount(chain.throws[:, 0]).astype(np.uint8)
        self.offers = Counter((first, second) for first, second in chain.throws.tolist())
        self.blocks = [self._block(row) for row in range(0, len(chain.leads_to), chain.cells)]

    def contest(self, payoff: Floats) -> Floats:
        """The value for whoever has just moved, when the two players' payoffs make 1."""
        table = self.chain.table(0.5, payoff)

        def sweep() -> None:
            for block in self.blocks:
                self._store(table, block, 1 - self._best(table, block))

        self._settle(table, sweep, 1.0)
        return table

    def against(self, rival: Policy, payoff: Floats, rival_ends: Floats) -> Floats:
        """The most that whoever has just moved can expect, against a rival whose choices are set.

        `payoff` is for games that this player ends, and `rival_ends` for those that the rival does.
        """
        both = self._tables(payoff, rival_ends)
        waiter, mover = both

        def sweep() -> None:
            for block, weights in zip(self.blocks, rival, strict=True):
                self._store(mover, block, self._best(waiter, block))
                self._store(waiter, block, self._mean(mover, block, weights))

        self._settle(both, sweep, max(1.0, payoff.max()))
        return both[0, ...]

    def each_for_themselves(self, payoff: Floats, rival_ends: Floats) -> tuple[Floats, float]:
        """The value for whoever has just moved, when the payoffs (0 to 1) may not make 1.

        Such choices may chase each other in a circle. They are then fixed, and the second result is
        the most that any one of them gives away; otherwise it is 0.
        """
        both = self._tables(payoff, rival_ends)
        waiter, mover = both
        fixed: Policy = []

        def sweep() -> None:
            for place, block in enumerate(self.blocks):
                weights = fixed[place] if fixed else self._weights(waiter, block)
                self._store(mover, block, self._mean(waiter, block, weights))
                self._store(waiter, block, self._mean(mover, block, weights))

        if settle(both, sweep, 1.0, FREE_STEPS, self.progress):
            return waiter, 0.0
        fixed += self.policy(waiter)
        self._settle(both, sweep, 1.0)
        regret = max(
            (self._best(waiter, block) - self._mean(waiter, block, weights)).max()
            for block, weights in zip(self.blocks, fixed, strict=True)
        )
        return waiter, float(regret)

    def policy(self, table: Floats) -> Policy:
        """The choices of players who go by this table."""
        return [self._weights(table, block) for block in self.blocks]

    def expectation(self, policy: Policy, payoff: Floats, toll: float = 0) -> Floats:
        """The mean of a payoff that is the same for both players, plus `toll` for every turn."""
        table = self.chain.table(0.0, payoff)

        def sweep() -> None:
            for block, weights in zip(self.blocks, policy, strict=True):
                self._store(table, block, toll + self._mean(table, block, weights))

        self._settle(table, sweep, 1 + 100 * toll)
        return table

    def _tables(self, payoff: Floats, rival_ends: Floats) -> Floats:
        return np.stack([self.chain.table(0.0, payoff), self.chain.table(0.0, rival_ends)])

    def _settle(self, values: Floats, sweep: Callable[[], None], scale: float) -> None:
        if not settle(values, sweep, scale, MOST_STEPS, self.progress):
            raise ArithmeticError("the values did not settle")

    def _block(self, row: int) -> _Block:
        cells, throws = self.chain.cells, len(self.chain.throws)
        leads = self.chain.leads_to[row : row + cells].reshape(-1, self.size)
        targets, picks = np.unique(leads, axis=0, return_inverse=True)
        picks = picks.reshape(cells, -1).T
        mixture = np.zeros((cells, len(targets)))
        np.add.at(mixture, (np.arange(cells), picks), self.firsts[:, None] / throws)
        return _Block(slice(row * self.size, (row + cells) * self.size), targets, picks, mixture)

    def _routes(self, table: Floats, block: _Block) -> Floats:
        return (
            table.take(block.targets, axis=0)
            .take(block.picks, axis=0)
            .reshape(len(block.picks), -1)
        )

    def _store(self, table: Floats, block: _Block, values: Floats) -> None:
        """The turn passes, so the two players' levels change places."""
        shape = (-1, self.size, self.size)
        table[block.lines].reshape(shape)[:] = values.reshape(shape).transpose(0, 2, 1)

    def _best(self, table: Floats, block: _Block) -> Floats:
        if not self.chain.has_choices:
            return self._mean(table, block, None)
        routes = self._routes(table, block)
        total, best = np.zeros(routes.shape[1]), np.empty(routes.shape[1])
        for (first, second), times in self.offers.items():
            np.maximum(routes[first], routes[second], out=best)
            for _ in range(times):
                total += best
        total /= len(self.chain.throws)
        return total

    def _weights(self, table: Floats, block: _Block) -> Weights | None:
        if not self.chain.has_choices:
            return None
        routes = self._routes(table, block)
        to_beat = routes + TIE
        weights = np.repeat(self.firsts[:, None], routes.shape[1], axis=1)
        for (first, second), times in self.offers.items():
            if first != second:
                moved = (routes[second] > to_beat[first]).view(np.uint8) * np.uint8(times)
                weights[first] -= moved
                weights[second] += moved
        return weights

    def _mean(self, table: Floats, block: _Block, weights: Weights | None) -> Floats:
        if weights is None:
            # One small product for each level: BLAS would thread a large one, and crawl when busy.
            by_level = block.mixture @ table.take(block.targets.T, axis=0)
            return by_level.transpose(1, 0, 2).reshape(-1)
        total: Floats = np.einsum("rp,rp->p", weights, self._routes(table, block))
        return total / len(self.chain.throws)
