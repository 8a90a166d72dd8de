"""Backward induction through a plan, for many payoffs at once: one column each."""

import numpy as np

from dicebox_kernels.decathlon.arrays import Floats, Ints, Progress
from dicebox_kernels.decathlon.event import Plans, Turn
from dicebox_kernels.decathlon.plan import Layer, Plan
from dicebox_kernels.decathlon.recipe import recipe_of

NARROW, SHORT = 4, 400  # up to so many columns and nodes, the calls cost more than the arithmetic
SMALL_BLOCK, LARGE_BLOCK = 1024, 16384  # columns at once: light for a hint, quick for a long solve
CACHED_VALUES, FEWEST_COLUMNS = 1 << 19, 64  # a large plan takes fewer, to stay in the cache
VALUES_AT_ONCE = 1 << 22  # of nodes, over all the columns
LEVEL = 1e-10  # a payoff that dips by less than this is still rising


def node_values(plan: Plan, payoff: Floats) -> Floats:
    """Each node's value under best play, given each outcome's."""
    values = np.empty((plan.size, payoff.shape[1]), payoff.dtype)
    values[: len(payoff)] = payoff
    for layer in plan.inner:
        solve_layer(layer, values, 0, len(layer.nodes))
    return values


def turn_values(turn: Turn, following: Floats, progress: Progress | None = None) -> Floats:
    """Each card's value before a turn, given each card's value after it."""
    playing = np.flatnonzero(turn.after[:, 0] != turn.after[:, -1])  # the others cannot change
    cards, columns = len(playing), following.shape[1]
    across, down = _block(turn.plans, cards, columns)
    values = following.take(turn.after[:, 0], axis=0)
    for left in range(0, columns, across):
        sweep = _Sweep(turn, following[:, left : left + across])
        for top in range(0, cards, down):
            if progress:
                progress(left * cards + top * min(across, columns - left), columns * cards)
            rows = playing[top : top + down]
            values[rows, left : left + across] = sweep.values(rows)[-1].reshape(len(rows), -1)
    return values


def margin_values(plans: Plans, by_margin: Floats, progress: Progress | None = None) -> Floats:
    """An attempt's value for each best mark from 0 up, given that of each margin that it adds."""
    plans, columns = plans.against_best, by_margin.shape[1]
    turn, parts = Turn(plans, plans.lean.marks.clip(0)[None]), []
    across, _ = _block(plans, 1, columns)
    for left in range(0, columns, across):
        if progress:
            progress(left, columns)
        values = _Sweep(turn, by_margin[:, left : left + across]).values(np.zeros(1, int))
        parts.append(values[: -len(by_margin) - 1 : -1].copy())
    return np.hstack(parts)


def _block(plans: Plans, cards: int, columns: int) -> tuple[int, int]:
    """How many columns to solve at once, and for how many cards."""
    block = LARGE_BLOCK if cards * columns > 4 * SMALL_BLOCK else SMALL_BLOCK
    block = min(block, max(FEWEST_COLUMNS, CACHED_VALUES // plans.lean.size))
    pieces = -(-columns // block)
    across = -(-columns // pieces)
    return across, block // across


class _Sweep:
    """One turn for a few cards at a time, from the lowest upwards.

    Many nodes need no work. One that cannot beat the cards is worth what a foul is, and one that
    is sure to beat them is worth what it was for the cards before.
    """

    def __init__(self, turn: Turn, following: Floats) -> None:
        self._turn, self._following = turn, following
        self._values: dict[Plan, Floats] = {}
        self._last_dip = -1  # the last card that pays more than the next
        if turn.plans.greedy:
            dips = (following[1:] - following[:-1]).min(axis=1) <= -LEVEL
            self._last_dip = int(np.flatnonzero(dips).max(initial=-1))

    def values(self, cards: Ints) -> Floats:
        """Each node's, by card and column."""
        plans, after = self._turn.plans, self._turn.after[cards]
        plan = plans.lean if after[0, 0] > self._last_dip else plans.full
        width = len(cards) * self._following.shape[1]
        idle = int((after != after[:, :1]).any(axis=0).argmax())  # outcomes as good as a foul
        if plan in self._values:
            changed = 1 + int(np.flatnonzero(after[-1] != self._turn.after[0])[-1])
        else:
            self._values[plan], changed = np.empty((plan.size, width)), after.shape[1]
        values = self._values[plan][:, :width]
        values[:changed] = self._following[after.T[:changed]].reshape(changed, width)
        firsts, lasts = plan.ends
        lows = np.add.reduceat(lasts < idle, plan.first_nodes).tolist()
        highs = np.add.reduceat(firsts < changed, plan.first_nodes).tolist()
        for layer, low, high in zip(plan.inner, lows, highs, strict=True):
            if low:
                values[layer.nodes.start : layer.nodes.start + low] = values[0]
            if low < high:
                solve_layer(layer, values, low, high)
        return values


def solve_layer(layer: Layer, values: Floats, low: int, high: int) -> None:
    """Fill in the values of a layer's nodes from `low` up to `high`."""
    few = values.shape[1] <= NARROW and len(layer.nodes) <= SHORT
    (_by_gathering if few else _by_slices)(layer, values, low, high)


def _by_gathering(layer: Layer, values: Floats, low: int, high: int) -> None:
    # NumPy is slow to reduce a short inner axis.
    best = values.take(layer.options[low:high].transpose(2, 0, 1), axis=0).max(axis=0)
    start = layer.nodes.start
    values[start + low : start + high] = np.einsum("t,ntc->nc", layer.chances, best)


def _by_slices(layer: Layer, values: Floats, low: int, high: int) -> None:
    """The same result without copies, and without comparing the same options twice."""
    targets = [
        values[first + stride * low : first + stride * (high - 1) + 1 : stride or 1]
        for first, stride in layer.targets.values()
    ]
    recipe_of(layer).follow(targets, values[layer.nodes.start + low : layer.nodes.start + high])
