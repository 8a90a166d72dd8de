"""Charts in block characters."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from rich.table import Table
from rich.text import Text

from dicebox.analysis.results import Distribution
from dicebox.analysis.results.distribution import bins, span_name
from dicebox.core.language import _, percent
from dicebox_tui.cli.analysis.output import table

COLOURS = ("cyan", "magenta", "yellow", "green", "blue", "red")
WIDE, TALL = " ▏▎▍▌▋▊▉█", " ▁▂▃▄▅▆▇█"
BAR_WIDTH, HISTOGRAM_ROWS = 40, 20
AREA_WIDTH, AREA_HEIGHT = 64, 8

AnyDistribution = Distribution[float] | Distribution[Fraction]


def colour(seat: int) -> str:
    return COLOURS[seat % len(COLOURS)]


def bar(share: float, seat: int = 0, width: int = BAR_WIDTH) -> Text:
    whole, eighths = divmod(round(8 * width * share), 8)
    return Text(WIDE[-1] * whole + WIDE[eighths].strip(), colour(seat))


def sparkline(shares: Sequence[float], seat: int = 0) -> Text:
    return Text("".join(TALL[round(8 * share)] for share in shares), colour(seat))


def histogram(distribution: AnyDistribution, heading: str) -> Table:
    shares = Distribution({k: float(chance) for k, chance in distribution.items()})
    rows = bins(shares, HISTOGRAM_ROWS)
    tallest = max(chance for _span, chance in rows)
    body: list[list[str | Text]] = [
        [span_name(span), percent(chance), percent(shares.at_least(span[0])), bar(chance / tallest)]
        for span, chance in rows
    ]
    return table([[heading, _("Chance"), _("At least"), ""], *body], left=(3,))


def resampled(values: Sequence[float], width: int) -> list[float]:
    """`width` of the values, evenly spaced from the first to the last."""
    return [values[round(place * (len(values) - 1) / (width - 1))] for place in range(width)]


def area(values: Sequence[float], low: float, high: float, label: Callable[[float], str]) -> Text:
    """The values from left to right, between `low` and `high`."""
    heights = [
        round(8 * AREA_HEIGHT * (value - low) / (high - low))
        for value in resampled(values, AREA_WIDTH)
    ]
    marks = {AREA_HEIGHT - 1: label(high), AREA_HEIGHT // 2 - 1: label((low + high) / 2)}
    margin = max(map(len, [*marks.values(), label(low)]))
    chart = Text(no_wrap=True, overflow="crop")
    for row in reversed(range(AREA_HEIGHT)):
        chart.append(f"{marks.get(row, ''):>{margin}} {'┤' if row in marks else '│'}", "dim")
        cells = (TALL[min(8, max(0, height - 8 * row))] for height in heights)
        chart.append("".join(cells) + "\n", colour(0))
    last = _("move {number}", number=len(values) - 1)
    chart.append(f"{label(low):>{margin}} └{'─' * AREA_WIDTH}\n", "dim")
    return chart.append(f"{'0':>{margin + 3}}{last:>{AREA_WIDTH - 1}}", "dim")
