"""The chances of two independent outcomes together: their sum, and which is higher."""

import math
from bisect import bisect
from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from itertools import accumulate
from typing import NoReturn, TypeVar, cast

from dicebox.core.errors import SetupError

Chance = TypeVar("Chance", float, Fraction)
Weight = TypeVar("Weight", float, int)
ByOutcome = Mapping[int, float | Fraction]


class NoTruthValue(SetupError, TypeError):
    """A comparison of distributions was taken for true or false."""


def _refuse_truth(_chance: object) -> NoReturn:
    raise NoTruthValue(
        "comparing a distribution gives a chance, which is neither true nor false: for a range,"
        " use between(low, high), and to rank distributions, compare their means"
    )


class _RoughComparison(float):
    __slots__ = ()
    __bool__ = _refuse_truth


class _ExactComparison(Fraction):
    __slots__ = ()
    __bool__ = _refuse_truth

    def __repr__(self) -> str:
        return repr(Fraction(self))


def as_comparison(chance: Chance) -> Chance:
    """The same number, which `if`, `max` and `low <= d <= high` cannot take for a truth value."""
    return _ExactComparison(chance) if isinstance(chance, Fraction) else _RoughComparison(chance)


def convolve(one: Mapping[int, Chance], other: Mapping[int, Chance]) -> dict[int, Chance]:
    """In fractions if both are, and else in floats."""
    work = _exactly if _are_exact(one, other) else _roughly
    return cast(dict[int, Chance], work(one, other))


def chance_above(one: Mapping[int, Chance], other: Mapping[int, Chance], margin: int) -> Chance:
    """The chance that `one` is at least `margin` above `other`. Both are in rising order."""
    work = _exactly_above if _are_exact(one, other) else _roughly_above
    return cast(Chance, work(one, other, margin))


def _are_exact(one: ByOutcome, other: ByOutcome) -> bool:
    return all(isinstance(chance, Fraction) for chance in (*one.values(), *other.values()))


def _floats(chances: ByOutcome) -> dict[int, float]:
    return {outcome: float(chance) for outcome, chance in chances.items()}


def _roughly_above(one: ByOutcome, other: ByOutcome, margin: int) -> float | Fraction:
    return _weight_above(_floats(one), _floats(other), margin)


def _exactly_above(one: ByOutcome, other: ByOutcome, margin: int) -> float | Fraction:
    (ways, of), (other_ways, other_of) = _ways(one), _ways(other)
    return Fraction(_weight_above(ways, other_ways, margin), of * other_of)


def _weight_above(one: Mapping[int, Weight], other: Mapping[int, Weight], margin: int) -> Weight:
    outcomes, below = list(other), list(accumulate(other.values(), initial=0))
    return sum(weight * below[bisect(outcomes, k - margin)] for k, weight in one.items())


def _roughly(one: ByOutcome, other: ByOutcome) -> ByOutcome:
    return _sums(_floats(one), _floats(other))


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
