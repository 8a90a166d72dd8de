"""The lists and charts of a page, as data. Each face draws them in its own way and size."""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate
from typing import SupportsFloat

from attrs import frozen

from dicebox.core.language import _
from dicebox.core.move import Move

TAIL = 0.0005
BEST, MUTED = 2, -1  # places in a palette, like a seat's number


class MoveCell(str):
    """A move's notation in a table. A face that can draw dice shows the move with them."""

    move: Move

    @classmethod
    def of(cls, move: Move) -> "MoveCell":
        cell = cls(move)
        cell.move = move
        return cell


@frozen
class Bullets:
    title: str
    items: Sequence[str]


@frozen
class Meter:
    """A level bar beside a table's row, `share` of it filled, and a word after it."""

    share: float
    colour: int = 0
    remark: str = ""


@frozen
class Histogram:
    """The chances of whole outcomes, which `heading` names: one set, or several on one scale."""

    heading: str
    series: Mapping[str, Mapping[int, float]]  # by title, which may be blank

    def spans(self, most: int) -> list[range]:
        pooled: dict[int, float] = {}
        for chances in self.series.values():
            for outcome, chance in chances.items():
                pooled[outcome] = pooled.get(outcome, 0) + chance / len(self.series)
        return [span for span, _chance in bins(pooled, most)]

    def bars(self, spans: Sequence[range]) -> dict[str, list[float]]:
        """The chance of each span, by series."""
        return {
            title: [sum(chances.get(k, 0) for k in span) for span in spans]
            for title, chances in self.series.items()
        }


@frozen
class Curves:
    """Some players' values move by move, between the first and last of `levels`.

    `dots` marks a player's curve after so many moves.
    """

    title: str
    series: Mapping[str, Sequence[float]]
    levels: Sequence[float]
    spell: Callable[[float], str]
    dots: Sequence[tuple[str, int]] = ()
    note: str = ""


def bins(chances: Mapping[int, SupportsFloat], most: int) -> list[tuple[range, float]]:
    """At most `most` equal spans of outcomes with their chances.

    Tails too thin to see are left off, unless every outcome fits.
    """
    outcomes = sorted(chances)
    low, high = outcomes[0], outcomes[-1]
    if high - low >= most:
        totals = list(zip(outcomes, accumulate(float(chances[k]) for k in outcomes), strict=True))
        low = next(k for k, total in totals if total >= TAIL)
        high = next((k for k, total in totals if total >= 1 - TAIL), high)
    unit = math.gcd(*(outcome - low for outcome in outcomes)) or 1
    width = unit * math.ceil(((high - low) // unit + 1) / most)
    spans = [range(start, start + width, unit) for start in range(low, high + 1, width)]
    return [(span, sum(float(chances.get(k, 0)) for k in span)) for span in spans]


def span_name(span: range) -> str:
    return str(span[0]) if len(span) == 1 else _("{low} to {high}", low=span[0], high=span[-1])


def round_levels(low: float, high: float) -> list[float]:
    """A few evenly spaced whole numbers that enclose `low` and `high`."""
    rough = max(1.0, (high - low) / 4)
    power = 10 ** math.floor(math.log10(rough))
    step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= rough)
    first = math.floor(low / step)
    return [step * n for n in range(first, max(first + 1, math.ceil(high / step)) + 1)]
