"""The base of every result: it prints, draws itself, and converts to pandas and CSV."""

import os
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from attrs import frozen

from dicebox.core.display import Drawable, Tabular
from dicebox.core.language import percent
from dicebox.pages.blocks import Bullets, Curves, Histogram, Meter, span_name
from dicebox.pages.spreadsheet import Cell, Rows, write_csv
from dicebox.pages.words import align

Columns = Mapping[str, Sequence[Cell]]

WIDTH = 80
HISTOGRAM_ROWS, BAR_WIDTH = 24, 30


@frozen
class TextTable:
    """Rows of text under their headings, which may all be blank. `left` columns are flush left.

    `meters` go beside the rows. If it is `signed`, its figures with a sign are gains and losses.
    """

    rows: Sequence[Sequence[str]]
    left: int = 1
    title: str = ""
    meters: Sequence[Meter] = ()
    signed: bool = False


Block = str | TextTable | Bullets | Histogram | Curves


@frozen
class Page:
    """A result for people, in the current language: paragraphs, tables and charts, and a footnote.

    `finding` is what it all comes to, and `aside` a remark that goes with the title. `further` is
    for whoever asks: a screen folds it away, and plain text ends with it.
    """

    title: str
    blocks: Sequence[Block]
    note: str = ""
    finding: str = ""
    aside: str = ""
    further: "Page | None" = None

    @property
    def all_blocks(self) -> list[Block]:
        more = self.further
        return [*self.blocks, *(filter(None, [*more.blocks, more.note]) if more else ())]


class Report(Drawable, Tabular, ABC):
    """A result that says what it holds twice: `page` for people, and `columns` for programs."""

    __slots__ = ()
    indexed: ClassVar[bool] = True  # the first column names the rows
    prints_title: ClassVar[bool] = True

    @abstractmethod
    def page(self) -> Page:
        """What `print`, a notebook and the command line show."""

    @abstractmethod
    def columns(self) -> Columns:
        """The figures by column, under English keys: what `to_frame` and `to_csv` hold."""

    def to_csv(self, path: str | os.PathLike[str] | None = None) -> str:
        """This result as CSV, also written to `path` if one is given.

        >>> import dicebox
        >>> dicebox.odds.sixes(1).to_csv().splitlines()[0]
        'outcome,probability,at_least'
        """
        return columns_as_csv(self.columns(), path)

    def __str__(self) -> str:
        """The figures alone: a chart is drawn only if the page has nothing else."""
        page = self.page()
        blocks = [block for block in page.all_blocks if not isinstance(block, Histogram | Curves)]
        blocks = blocks or [_hashes(block) for block in page.blocks if isinstance(block, Histogram)]
        body = "\n\n".join("\n".join(_lines(block)) for block in blocks)
        parts = [page.title * self.prints_title, body, page.finding, page.note]
        return "\n".join(filter(None, parts))


def columns_as_csv(columns: Columns, path: str | os.PathLike[str] | None = None) -> str:
    return write_csv(by_row(columns), path)


def by_row(columns: Columns) -> Rows:
    return [list(columns), *zip(*columns.values(), strict=True)]


def by_column(keys: Sequence[str], rows: Sequence[Sequence[Cell]]) -> Columns:
    return {key: [row[place] for row in rows] for place, key in enumerate(keys)}


def _lines(block: str | TextTable | Bullets) -> Iterator[str]:
    if isinstance(block, str):
        for line in block.splitlines():
            yield textwrap.fill(line, WIDTH, break_long_words=False, break_on_hyphens=False)
        return
    if block.title:
        yield block.title
    if isinstance(block, Bullets):
        yield from block.items
    else:
        yield from filter(None, align(block.rows, block.left))


def _hashes(block: Histogram) -> TextTable:
    spans = block.spans(HISTOGRAM_ROWS)
    (bars,) = block.bars(spans).values()
    rows = [
        [span_name(span), percent(bar), ("#" * round(BAR_WIDTH * bar / max(bars))).ljust(BAR_WIDTH)]
        for span, bar in zip(spans, bars, strict=True)
    ]
    return TextTable([["", "", ""], *rows], 0)
