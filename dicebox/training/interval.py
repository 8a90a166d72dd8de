"""A 95% interval for the points given away, which are mostly few and now and then many."""

from collections.abc import Sequence

import numpy as np
from attrs import evolve
from numpy.typing import NDArray

from dicebox.analysis.results import Estimate

BLUNDER = 30.0  # points: about all that an event is worth


def mean_loss(losses: Sequence[float]) -> Estimate:
    """Gaffke's bounds: each end allows for one more game, of a sort that has not been seen yet.

    For the low end that game is faultless, and for the high end it has one blunder more than usual.
    """
    seen = np.array(losses, float)
    mean = float(seen.mean())
    most = max(float(seen.max()), mean + BLUNDER)
    low = _quantile(np.append(seen, 0), 0.025) if mean else 0.0
    high = _quantile(np.append(seen, most), 0.975)
    return evolve(Estimate.of_mean(mean, float(seen.var()), len(seen)), low=low, high=high)


def _quantile(losses: NDArray[np.float64], level: float) -> float:
    """Of the losses' mean under random weights, by the beta law of the same mean and spread."""
    scale = losses.max()
    mean, variance = losses.mean() / scale, losses.var() / scale**2 / (len(losses) + 1)
    size, reach = mean * (1 - mean) / variance - 1, 12 * variance**0.5
    edges = np.linspace(max(0, mean - reach), min(1, mean + reach), 4001)
    at = (edges[1:] + edges[:-1]) / 2
    log_density = (mean * size - 1) * np.log(at) + ((1 - mean) * size - 1) * np.log1p(-at)
    below = np.append(0, np.exp(log_density - log_density.max()).cumsum())
    return float(scale * np.interp(level * below[-1], below, edges))
