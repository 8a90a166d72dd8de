"""Choosing among moves. The coach, the distributions and the playouts all choose here."""

from collections.abc import Iterable, Sequence

import numpy as np

from dicebox_kernels.decathlon.arrays import Floats, Ints
from dicebox_kernels.decathlon.plan import Plan

TIE = 1e-9


def best_option(criteria: Iterable[Floats]) -> Ints:
    """The best along the last axis: each criterion breaks the ties of the one before it."""
    tied = np.array(True)
    for values in criteria:
        standing = np.where(tied, values, -np.inf)
        # NumPy is slow to reduce a short last axis, and quick along the first.
        best = np.ascontiguousarray(standing.T).max(axis=0).T
        tied = standing >= best[..., None] - TIE
    first: Ints = tied.argmax(axis=-1)
    return first


def follow(options: Ints, chosen: Ints) -> Ints:
    """The node that each chosen option leads to."""
    return np.take_along_axis(options, chosen[..., None], axis=-1)[..., 0]


def expected(plan: Plan, criteria: Sequence[Floats], figures: Floats) -> Floats:
    """By node, the mean of each outcome's figures, for a player who chooses by these criteria."""
    means = np.empty((plan.size, figures.shape[1]))
    means[: len(figures)] = figures
    for layer in plan.inner:
        reached = follow(layer.options, best_option(values[layer.options] for values in criteria))
        means[layer.nodes.start : layer.nodes.stop] = layer.chances @ means[reached]
    return means
