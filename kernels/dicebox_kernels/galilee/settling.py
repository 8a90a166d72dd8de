"""Repeating a sweep until it changes nothing."""

import math
from collections.abc import Callable

import numpy as np

from dicebox_kernels.galilee.chain import Floats

Progress = Callable[[int, int], object]

TOLERANCE = 1e-10  # of the values' scale, on the change in one step
SWEEPS_A_STEP = 4
PLAIN_STEPS = 45  # enough for most boards, which then need no memory for past steps
MEMORY = 6


def settle(
    values: Floats, sweep: Callable[[], None], scale: float, steps: int, progress: Progress
) -> bool:
    """Call `sweep`, which updates `values` in place, to a fixed point. False if `steps` ran out.

    Where games are long, each step is extrapolated from the last few (Anderson's acceleration).
    """
    flat = values.reshape(-1)
    change = np.empty_like(flat)
    past: _Past | None = None
    done = 0
    for step in range(steps):
        np.negative(flat, out=change)
        for _ in range(SWEEPS_A_STEP):
            progress(done, 100)
            sweep()
        change += flat
        size = max(change.max(), -change.min()) / scale
        if size < TOLERANCE:
            progress(100, 100)
            return True
        done = max(done, int(100 * math.log(size) / math.log(TOLERANCE)))
        if step >= PLAIN_STEPS:
            past = past or _Past(len(flat))
            past.extrapolate(flat, change)
    return False


class _Past:
    """How the last few steps moved the values and their changes. Single precision will do."""

    def __init__(self, size: int) -> None:
        self.moves = np.zeros((MEMORY, size), np.float32)
        self.turns = np.zeros((MEMORY, size), np.float32)
        self.count = 0

    def extrapolate(self, values: Floats, change: Floats) -> None:
        latest = change.astype(np.float32)
        leap = np.zeros_like(latest)
        if self.count:
            slot = (self.count - 1) % MEMORY
            self.moves[slot] += latest
            self.turns[slot] += latest
            turns = self.turns[: self.count]
            products = (turns @ turns.T).astype(float)
            norms = np.sqrt(products.diagonal()) + 1e-300
            scaled = products / np.outer(norms, norms)
            mix = np.linalg.lstsq(scaled, turns @ latest / norms, rcond=1e-6)[0] / norms
            leap -= mix.astype(np.float32) @ self.moves[: self.count]
            values += leap
        self.moves[self.count % MEMORY] = leap
        self.turns[self.count % MEMORY] = -latest
        self.count += 1
