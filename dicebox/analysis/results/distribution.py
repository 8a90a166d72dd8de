"""A probability for each outcome."""

import math
import operator
from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from itertools import accumulate
from numbers import Real
from typing import Generic

from attrs import field, frozen

from dicebox.analysis.results.convolution import Chance, as_comparison, chance_above, convolve
from dicebox.analysis.results.wording import accuracy
from dicebox.core.checks import as_integer
from dicebox.core.errors import SetupError, quote
from dicebox.core.language import _, decimal
from dicebox.pages.blocks import Histogram
from dicebox.pages.report import Columns, Page, Report


def _in_order(chances: Mapping[int, Chance]) -> dict[int, Chance]:
    return dict(sorted(chances.items()))


@frozen(eq=False, repr=False)
class Distribution(Report, Mapping[int, Chance], Generic[Chance]):
    """A mapping of outcome to probability, lowest outcome first.

    `error` is 0 if it is exact, and else the largest standard error of any probability.

    >>> import dicebox
    >>> sixes = dicebox.odds.sixes(2)
    >>> sixes[2], sixes.at_least(1), sixes.mean
    (Fraction(1, 36), Fraction(11, 36), Fraction(1, 3))

    `+` and `-` give the distribution of two independent throws together. `<`, `<=`, `>` and `>=`
    give the chance that it is so, a number that refuses to be a truth value, while `==` asks
    whether two distributions are the same.

    >>> sixes + sixes == dicebox.odds.sixes(4), sixes > dicebox.odds.sixes(1)
    (True, Fraction(7, 27))
    """

    __array_ufunc__ = None  # so that NumPy's integers leave `+` and `<` to this class

    _chances: Mapping[int, Chance] = field(converter=_in_order)
    title: str = ""
    error: float = 0.0

    def __getitem__(self, outcome: int) -> Chance:
        return self._chances[outcome]

    def __iter__(self) -> Iterator[int]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    def __hash__(self) -> int:
        return hash(tuple(self.items()))

    @property
    def exact(self) -> bool:
        """Whether these probabilities are computed, and not sampled."""
        return not self.error

    @property
    def mean(self) -> Chance:
        """The average outcome."""
        return sum((outcome * chance for outcome, chance in self.items()), self._zero)

    @property
    def stdev(self) -> float:
        """The standard deviation of the outcome."""
        mean = float(self.mean)
        return math.sqrt(sum((k - mean) ** 2 * float(chance) for k, chance in self.items()))

    def at_least(self, k: float) -> Chance:
        """The chance of `k` or more."""
        return self._chance(operator.ge, _number(k))

    def at_most(self, k: float) -> Chance:
        """The chance of `k` or less."""
        return self._chance(operator.le, _number(k))

    def between(self, low: float, high: float) -> Chance:
        """The chance of an outcome from `low` to `high`, both included.

        >>> import dicebox
        >>> round(dicebox.odds.decathlon().between(200, 240), 4)
        0.6619
        """
        if _number(low) > _number(high):
            raise SetupError("a range goes up, unlike {low} to {high}", low=low, high=high)
        return sum((chance for k, chance in self.items() if low <= k <= high), self._zero)

    def percentile(self, k: float) -> float:
        """Where `k` ranks, from 0 to 100: the outcomes below it, and half of those equal to it."""
        return min(100.0, max(0.0, 50 * float(self.at_most(k) + 1 - self.at_least(k))))

    def quantile(self, share: float) -> int:
        """The lowest outcome with at least `share` of the chance at or below it."""
        if not 0 <= _number(share) <= 1:
            raise SetupError("a share runs from 0 to 1, not {value}", value=quote(share))
        totals = zip(self, accumulate(self.values()), strict=True)
        return next((outcome for outcome, total in totals if total >= share), max(self))

    def __add__(self, other: "Distribution[Chance] | int") -> "Distribution[Chance]":
        return self._joined("+", other)

    def __radd__(self, other: int) -> "Distribution[Chance]":
        return self._joined("+", other)

    def __sub__(self, other: "Distribution[Chance] | int") -> "Distribution[Chance]":
        return self._joined("-", other)

    def __rsub__(self, other: int) -> "Distribution[Chance]":
        return self._certain(other) - self

    def __lt__(self, other: "Distribution[Chance] | float") -> Chance:
        return as_comparison(self._chance(operator.lt, other))

    def __le__(self, other: "Distribution[Chance] | float") -> Chance:
        return as_comparison(self._chance(operator.le, other))

    def __gt__(self, other: "Distribution[Chance] | float") -> Chance:
        return as_comparison(self._chance(operator.gt, other))

    def __ge__(self, other: "Distribution[Chance] | float") -> Chance:
        return as_comparison(self._chance(operator.ge, other))

    def _chance(
        self, holds: Callable[[int, float], bool], other: "Distribution[Chance] | float"
    ) -> Chance:
        if isinstance(other, Distribution):
            higher, lower = (self, other) if holds(1, 0) else (other, self)
            return chance_above(higher, lower, 0 if holds(0, 0) else 1)
        k = _number(other)
        return sum((chance for outcome, chance in self.items() if holds(outcome, k)), self._zero)

    def _certain(self, outcome: int) -> "Distribution[Chance]":
        number = as_integer(outcome)
        if number is None:
            raise SetupError(
                "expected a distribution or a whole number, not {value}", value=quote(outcome)
            )
        return Distribution({number: self._zero + 1}, str(number))

    def _joined(self, sign: str, other: "Distribution[Chance] | int") -> "Distribution[Chance]":
        if not isinstance(other, Distribution):
            other = self._certain(other)
        if other.title == "0" and len(other) == 1:  # where `sum` starts
            return self
        facing = {(k if sign == "+" else -k): chance for k, chance in other.items()}
        compound = sign == "-" and (" + " in other.title or " - " in other.title)
        title = f"{self.title} {sign} {f'({other.title})' if compound else other.title}"
        return Distribution(
            convolve(self, facing),
            title if self.title and other.title else "",
            self.error + other.error,
        )

    @property
    def _zero(self) -> Chance:
        return 0 * next(iter(self.values()))

    def __repr__(self) -> str:
        span = f"{min(self)} to {max(self)}, mean {float(self.mean):.2f}"
        return f"<Distribution: {span}{'' if self.exact else ', estimated'}>"

    def page(self, outcome: str = "") -> Page:
        """`outcome` says what is counted."""
        shares = Distribution({k: float(chance) for k, chance in self.items()})
        low, high = self.quantile(0.05), self.quantile(0.95)
        usual = _("From {low} to {high}, at least 9 times in 10", low=low, high=high)
        summary = _(
            "Mean {mean}, standard deviation {stdev}.",
            mean=decimal(float(self.mean), 2),
            stdev=decimal(shares.stdev, 2),
        )
        note = f"{summary} {accuracy(self.error, 'win')}"
        chart = Histogram(outcome, {"": shares})
        return Page(self.title or _("Distribution"), [chart], note, aside=usual)

    def columns(self) -> Columns:
        chances = [float(chance) for chance in self.values()]
        at_least = [float(chance) for chance in accumulate(reversed(list(self.values())))]
        return {"outcome": list(self), "probability": chances, "at_least": at_least[::-1]}


def _number(value: float) -> float:
    given: object = value
    if isinstance(given, bool) or not isinstance(given, Real | Decimal) or value != value:
        raise SetupError("expected a number, not {value}", value=quote(value))
    return value
