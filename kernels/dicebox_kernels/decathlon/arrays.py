"""Names for the types that pass between the kernels."""

from collections.abc import Callable
from typing import Any

from numpy.typing import NDArray

Floats = NDArray[Any]
Ints = NDArray[Any]
Progress = Callable[[int, int], object]  # told the work done and the work in all
