"""Bar charts and line charts."""

import math
from collections.abc import Callable, Mapping, Sequence

from attrs import frozen

from dicebox.core.language import percent
from dicebox.pages.markup import Html, flags, tag
from dicebox.pages.parts import COLOURS, name

FEW_COLUMNS = 13
MOST_POINTS = 400
WIDTH, HEIGHT = 1000, 200


@frozen
class Column:
    label: str  # under the column
    meaning: str  # in its tooltip
    chance: float
    colour: str = COLOURS[0]


def columns(bars: Sequence[Column], height: int = 150, tallest: float | None = None) -> Html:
    """Chances as upright bars. A few are all labelled; of many, one in several is."""
    top = tallest or max(bar.chance for bar in bars) or 1
    every = math.ceil(len(bars) / FEW_COLUMNS)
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
    return tag("div.scaled", tag("div.level", data_label=percent(top), style="top:0"), chart)


def _small_percent(chance: float) -> str:
    return f"<{percent(0.001)}" if 0 < chance < 0.0005 else percent(chance)


def lines(
    series: Mapping[str, Sequence[float]],
    levels: Sequence[float],
    spell: Callable[[float], str],
    dots: Sequence[tuple[str, int]] = (),
) -> Html:
    """Each name's values move by move, between the first and last of `levels`.

    `dots` marks a name's line at a move.
    """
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
        tag("div.level", data_label=spell(level), style=f"top:{100 * depth(level):.1f}%")
        for level in levels
    )
    drawing = tag("svg", paths, viewBox=f"0 0 {WIDTH} {HEIGHT}", preserveAspectRatio="none")
    axis = tag("div.axis", (tag("span", data_label=move) for move in (0, last)))
    return tag("div", tag("div.scaled.lines", rules, drawing), axis, legend(colours))


def round_levels(low: float, high: float) -> list[float]:
    """A few evenly spaced whole numbers that enclose `low` and `high`."""
    rough = max(1.0, (high - low) / 4)
    power = 10 ** math.floor(math.log10(rough))
    step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= rough)
    first = math.floor(low / step)
    return [step * n for n in range(first, max(first + 1, math.ceil(high / step)) + 1)]


def swatch(colour: str) -> Html:
    return tag("span.swatch", style=f"background-color:{colour}")


def legend(colours: Mapping[str, str]) -> Html:
    return tag("div.legend", ([tag("span", swatch(c), name(w)), " "] for w, c in colours.items()))
