"""The chances of the sum of two independent outcomes."""

import math
from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from typing import TypeVar, cast

Chance = TypeVar("Chance", float, Fraction)
Weight = TypeVar("Weight", float, int)
ByOutcome = Mapping[int, float | Fraction]


def convolve(one: Mapping[int, Chance], other: Mapping[int, Chance]) -> dict[int, Chance]:
    """In fractions if both are, and else in floats."""
    exact = all(isinstance(chance, Fraction) for chance in (*one.values(), *other.values()))
    return cast(dict[int, Chance], _exactly(one, other) if exact else _roughly(one, other))


def _roughly(one: ByOutcome, other: ByOutcome) -> ByOutcome:
    return _sums({k: float(p) for k, p in one.items()}, {k: float(p) for k, p in other.items()})


def _exactly(one: ByOutcome, other: ByOutcome) -> ByOutcome:
    # Whole numbers multiply far quicker than fractions, which reduce at every step.
    (ways, of), (other_ways, other_of) = _ways(one), _ways(other)
    return {k: Fraction(count, of * other_of) for k, count in _sums(ways, other_ways).items()}


def _ways(chances: ByOutcome) -> tuple[dict[int, int], int]:
    total = math.lcm(*(chance.as_integer_ratio()[1] for chance in chances.values()))
    return {k: int(chance * total) for k, chance in chances.items()}, total


def _sums(one: Mapping[int, Weight], other: Mapping[int, Weight]) -> dict[int, Weight]:
    sums: dict[int, Weight] = defaultdict(int)
    for outcome, weight in one.items():
        for other_outcome, other_weight in other.items():
            sums[outcome + other_outcome] += weight * other_weight
    return sums
