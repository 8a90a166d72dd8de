"""Bar charts and line charts in HTML."""

import math
from collections.abc import Mapping, Sequence

from attrs import frozen

from dicebox.core.language import percent
from dicebox.pages.blocks import Curves
from dicebox.pages.markup import Html, flags, tag
from dicebox.pages.parts import COLOURS, name

FEW_COLUMNS, FEW_LABELS = 13, 7
MOST_POINTS = 400
WIDTH, HEIGHT = 1000, 200


@frozen
class Column:
    label: str  # under the column
    meaning: str  # in its tooltip
    chance: float
    colour: str = COLOURS[0]


def columns(
    bars: Sequence[Column], height: int = 150, tallest: float | None = None, outcomes: int = 1
) -> Html:
    """Chances as upright bars. A few are all labelled; of many, one in several is.

    The scale gives the chance of one outcome, where each bar holds several `outcomes`.
    """
    top = tallest or max(bar.chance for bar in bars) or 1
    is_wordy = len(bars) > FEW_COLUMNS and max(len(bar.label) for bar in bars) > 2
    every = math.ceil(len(bars) / (FEW_LABELS if is_wordy else FEW_COLUMNS))
    width = math.floor(10_000 / max(len(bars), 6)) / 100

    def column(place: int, bar: Column) -> Html:
        size = f"height:{max(1, height * bar.chance / top):.0f}px" if bar.chance else "height:0"
        return tag(
            "div.column",
            tag("div.value", _small_percent(bar.chance)) if every == 1 else None,
            tag("div.fill", style=f"{size};background-color:{bar.colour}"),
            tag("div.tick", "" if place % every else bar.label, style="height:18px"),
            title=f"{bar.meaning} · {percent(bar.chance, 2)}",
            style=f"display:inline-block;vertical-align:bottom;white-space:nowrap;width:{width}%",
        )

    chart = tag(f"div.columns{flags(few=every == 1)}", map(column, range(len(bars)), bars))
    if every == 1:
        return chart
    peak = tag("div.level", data_label=percent(top / outcomes), style="top:0")
    below = height * (1 - max(bar.chance for bar in bars) / top)  # another chart's is the tallest
    return tag("div.scaled", peak, tag("div", style=f"height:{below:.0f}px"), chart)


def _small_percent(chance: float) -> str:
    return f"<{percent(0.001)}" if 0 < chance < 0.0005 else percent(chance)


def lines(curves: Curves) -> Html:
    series, levels, dots = curves.series, curves.levels, curves.dots
    colours = dict(zip(series, COLOURS, strict=False))
    last = max(map(len, series.values())) - 1

    def depth(value: float) -> float:
        return (levels[-1] - value) / (levels[-1] - levels[0])

    def point(who: str, move: int) -> str:
        return f"{WIDTH * move / max(last, 1):.0f} {HEIGHT * depth(series[who][move]):.1f}"

    sampled = {*range(0, last, last // MOST_POINTS + 1), last, *(move for _who, move in dots)}
    paths = [
        tag("path.line", d="M" + "L".join(point(who, m) for m in sorted(sampled)), stroke=colour)
        for who, colour in colours.items()
    ]
    for who, move in dots:
        spot = f"M{point(who, move)}h0.1"
        paths += [tag("path.dot", d=spot, stroke=colours[who]), tag("path.eye", d=spot)]
    rules = (
        tag("div.level", data_label=curves.spell(level), style=f"top:{100 * depth(level):.1f}%")
        for level in levels
    )
    drawing = tag("svg", paths, viewBox=f"0 0 {WIDTH} {HEIGHT}", preserveAspectRatio="none")
    axis = tag("div.axis", (tag("span", data_label=move) for move in (0, last)))
    key = legend(colours) if len(colours) > 1 else None
    return tag("div", tag("div.scaled.lines", rules, drawing), axis, key)


def swatch(colour: str) -> Html:
    return tag("span.swatch", style=f"background-color:{colour}")


def legend(colours: Mapping[str, str]) -> Html:
    return tag("div.legend", ([tag("span", swatch(c), name(w)), " "] for w, c in colours.items()))
