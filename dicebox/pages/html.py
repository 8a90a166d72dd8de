"""Pages as HTML, for a notebook or a browser."""

from functools import cache
from importlib.resources import files

from dicebox.core.language import _, current_language
from dicebox.core.move import Move, is_mark
from dicebox.pages import charts
from dicebox.pages.blocks import BEST, Bullets, Curves, Histogram, Meter, MoveCell, span_name
from dicebox.pages.markup import Content, Html, tag
from dicebox.pages.parts import COLOURS, card, die, meter, name, note, table
from dicebox.pages.report import Block, Page, TextTable

MOST_COLUMNS = 64


@cache
def asset(path: str) -> str:
    """A stylesheet or a script, by its path in the package."""
    return (files("dicebox") / path).read_text(encoding="utf-8")


def root(*content: Content) -> Html:
    # MathJax would typeset a name such as "$5 or $6".
    classes = {"class": "dicebox tex2jax_ignore mathjax_ignore"}
    return tag("div", content, lang=current_language(), **classes)


def draw_page(page: Page) -> Html:
    finding = page.finding and tag("div", page.finding)
    blocks, further = map(_block, page.blocks), draw_further(page)
    return card(name(page.title), page.aside, finding, blocks, further, note(page.note))


def draw_further(page: Page) -> Html | None:
    if (more := page.further) is None:
        return None
    inside = tag("div", map(_block, more.blocks), note(more.note))
    return tag("details.fold.further", tag("summary", more.title), inside)


def draw_move(move: Move) -> Content:
    if not move.faces or is_mark(move):  # an order of play lists seats, and not dice
        return name(str(move))
    return move.verb, " ", [die(face, ".small") for face in move.faces]


def _block(block: Block) -> Content:
    match block:
        case str():
            return tag("div.paragraph", block)
        case TextTable():
            return block.title and tag("div.subhead", block.title), _table(block)
        case Bullets():
            items = (tag("li", name(item)) for item in block.items)
            return tag("div.subhead", block.title), tag("ul.bullets", items)
        case Histogram():
            return _histogram(block)
        case Curves():
            remarks = [_("Dots mark the costliest mistakes.") if block.dots else "", block.note]
            return tag("div.subhead", block.title), charts.lines(block), note(" ".join(remarks))


def _table(block: TextTable) -> Html:
    head, *rows = ([_cell(cell) for cell in row] if any(row) else [] for row in block.rows)
    for row, bar in zip(rows, block.meters, strict=False):
        row.extend(_meter(bar))
    if head and block.meters:
        head += [""] * (len(rows[0]) - len(head))
    return table([head, *rows], block.left)


def _cell(cell: str) -> Content:
    return draw_move(cell.move) if isinstance(cell, MoveCell) else name(cell)


def _meter(bar: Meter) -> list[Content]:
    drawn = meter(bar.share, COLOURS[bar.colour % len(COLOURS)])
    remark = tag("b.good", bar.remark) if bar.colour == BEST else bar.remark
    return [drawn, remark] if bar.remark else [drawn]


def _histogram(block: Histogram) -> Content:
    spans = block.spans(MOST_COLUMNS)
    bars = block.bars(spans)
    height = 60 if len(bars) > 1 else 150
    tallest = max(map(max, bars.values()))
    drawn: list[Content] = []
    for (title, chances), colour in zip(bars.items(), COLOURS, strict=False):
        columns = [
            charts.Column(str(span[0]), span_name(span), chance, colour)
            for span, chance in zip(spans, chances, strict=True)
        ]
        heading = title and tag("div.subhead", charts.swatch(colour), title)
        drawn += [heading, charts.columns(columns, height, tallest, outcomes=len(spans[0]))]
    return drawn
