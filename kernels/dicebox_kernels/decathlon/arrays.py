"""Names for the types that pass between the kernels."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[Any]
Ints = NDArray[Any]
Progress = Callable[[int, int], object]  # told the work done and the work in all


def part_of(progress: Progress | None, first: int, size: int, whole: int) -> Progress | None:
    """For work that is `size` parts of `whole`, and follows `first` parts."""
    return progress and (lambda done, of: progress(first * of + size * done, whole * of))


def whole_numbers(most: int, least: type[np.signedinteger] = np.int8) -> np.dtype[Any]:
    """The narrowest type that holds `most` either side of 0: narrow arrays are quicker."""
    return np.promote_types(least, np.min_scalar_type(-most - 1))
