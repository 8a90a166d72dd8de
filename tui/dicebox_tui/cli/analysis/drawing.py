"""Pages for the command line. Every cell is `Text`, so that no name is read as markup."""

from collections.abc import Sequence

from rich import box
from rich.cells import cell_len
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from dicebox.core.language import _, percent
from dicebox.pages.blocks import BEST, MUTED, Bullets, Curves, Histogram, Meter, span_name
from dicebox.pages.report import Block, Page, TextTable
from dicebox.pages.words import align

COLOURS = ("cyan", "magenta", "green", "yellow", "blue", "red")
SIGN_STYLES = {"+": "green", "-": "red"}
WIDE, TALL = " ▏▎▍▌▋▊▉█", " ▁▂▃▄▅▆▇█"
LINE_WIDTH = 79
BAR_WIDTH, HISTOGRAM_ROWS = 40, 20
METER_WIDTHS = range(6, 31)
AREA_WIDTH, AREA_HEIGHT = 64, 8
SPARK_WIDTH = 44

Rows = list[list[str | Text]]


def draw_page(page: Page) -> list[RenderableType]:
    paragraphs = [
        [title(page.title), *[note(page.aside)] * bool(page.aside)],
        *map(_block, page.all_blocks),
        [*[Text(page.finding)] * bool(page.finding), *[note(page.note)] * bool(page.note)],
    ]
    return [part for paragraph in paragraphs if paragraph for part in ("", *paragraph)][1:]


def title(text: str) -> Text:
    return Text(text, "bold")


def note(text: str) -> Text:
    return Text(text, "dim")


def table(rows: Sequence[Sequence[str | Text]], left: Sequence[int] = (0,)) -> Table:
    """The first row is the headings. Columns are flush right, except those in `left`."""
    drawn = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    drawn.border_style, drawn.show_header = "dim", any(rows[0])
    for place, heading in enumerate(rows[0]):
        head = Text(str(heading))
        drawn.add_column(head, justify="left" if place in left else "right", overflow="fold")
    for row in rows[1:]:
        drawn.add_row(*(cell if isinstance(cell, Text) else Text(cell) for cell in row))
    return drawn


def sparkline(shares: Sequence[float], colour: int = 0) -> Text:
    return Text("".join(TALL[round(8 * share)] for share in shares), _style(colour))


def _block(block: Block) -> Sequence[RenderableType]:
    match block:
        case str():
            return [Text(block)]
        case TextTable():
            return [*[title(block.title)] * bool(block.title), _table(block)]
        case Bullets():
            return [title(block.title), *(Text(f"· {item}") for item in block.items)]
        case Histogram():
            return [_histogram(block) if len(block.series) == 1 else _histograms(block)]
        case Curves():
            chart = _area(block) if len(block.series) == 1 else _sparklines(block)
            return [Text(block.title), *[note(block.note)] * bool(block.note), chart]


def _style(colour: int) -> str:
    return "dim" if colour == MUTED else COLOURS[colour % len(COLOURS)]


def _bar(share: float, colour: int, width: int) -> Text:
    whole, eighths = divmod(round(8 * width * share), 8)
    return Text(WIDE[-1] * whole + WIDE[eighths].strip(), _style(colour))


def _table(block: TextTable) -> Table:
    head, *rows = block.rows
    body: Rows = [[_signed(cell) if block.signed else cell for cell in row] for row in rows]
    added = _meters(block.meters, LINE_WIDTH - max(map(cell_len, align(block.rows))))
    for column in added:
        for row, cell in zip(body, column, strict=True):
            row.append(cell)
    return table([[*head, *[""] * len(added)], *body], [*range(block.left), len(head)])


def _meters(meters: Sequence[Meter], room: int) -> list[list[Text]]:
    """A column of bars, if there is room for it, and one of remarks, if there are any."""
    remarks = [Text(bar.remark, "green" if bar.colour == BEST else "dim") for bar in meters]
    width = min(METER_WIDTHS[-1], room - 4 - max(map(len, remarks), default=0))
    bars = [_bar(bar.share, bar.colour, width) for bar in meters if width in METER_WIDTHS]
    return [column for column in (bars, remarks) if any(column)]


def _signed(cell: str) -> Text:
    nothing = not set(cell) & set("123456789")
    return Text(cell, "" if nothing else SIGN_STYLES.get(cell[0], ""))


def _histogram(block: Histogram) -> Table:
    spans = block.spans(HISTOGRAM_ROWS)
    (chances,), (bars,) = block.series.values(), block.bars(spans).values()
    rows: Rows = [[block.heading, _("Chance"), _("At least"), ""]]
    for span, chance in zip(spans, bars, strict=True):
        at_least = sum(share for outcome, share in chances.items() if outcome >= span[0])
        bar = _bar(chance / max(bars), 0, BAR_WIDTH)
        rows.append([span_name(span), percent(chance), percent(at_least), bar])
    return table(rows, left=(3,))


def _histograms(block: Histogram) -> Table:
    spans = block.spans(SPARK_WIDTH)
    bars = block.bars(spans)
    tallest = max(map(max, bars.values()))
    low, high = str(spans[0][0]), str(spans[-1][-1])
    rows: Rows = [
        [name, sparkline([chance / tallest for chance in chances], colour)]
        for colour, (name, chances) in enumerate(bars.items())
    ]
    return table([["", f"{low} {high:>{max(1, len(spans) - len(low) - 1)}}"], *rows], (0, 1))


def _shares(block: Curves, name: str, width: int) -> list[float]:
    """How high a curve stands, from 0 to 1, at `width` places from its first move to its last."""
    values, low, high = block.series[name], block.levels[0], block.levels[-1]
    sampled = (values[round(place * (len(values) - 1) / (width - 1))] for place in range(width))
    return [(value - low) / (high - low) for value in sampled]


def _sparklines(block: Curves) -> Table:
    rows: Rows = [
        [name, sparkline(_shares(block, name, SPARK_WIDTH), colour), block.spell(values[-1])]
        for colour, (name, values) in enumerate(block.series.items())
    ]
    return table([["", "", ""], *rows], (0, 1))


def _area(block: Curves) -> Text:
    ((name, values),), low, high = block.series.items(), block.levels[0], block.levels[-1]
    heights = [round(8 * AREA_HEIGHT * share) for share in _shares(block, name, AREA_WIDTH)]
    floor, middle, top = map(block.spell, (low, (low + high) / 2, high))
    marks = {AREA_HEIGHT - 1: top, AREA_HEIGHT // 2 - 1: middle}
    margin = max(map(len, (floor, middle, top)))
    chart = Text(no_wrap=True, overflow="crop")
    for row in reversed(range(AREA_HEIGHT)):
        chart.append(f"{marks.get(row, ''):>{margin}} {'┤' if row in marks else '│'}", "dim")
        cells = (TALL[min(8, max(0, height - 8 * row))] for height in heights)
        chart.append("".join(cells) + "\n", _style(0))
    last = _("move {number}", number=len(values) - 1)
    chart.append(f"{floor:>{margin}} └{'─' * AREA_WIDTH}\n", "dim")
    return chart.append(f"{'0':>{margin + 3}}{last:>{AREA_WIDTH - 1}}", "dim")
