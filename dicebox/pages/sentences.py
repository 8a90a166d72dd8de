"""Pages and Markdown as sentences alone, for a screen reader. Charts give only their titles."""

from collections.abc import Iterator
from itertools import pairwise

from markdown_it import MarkdownIt

from dicebox.pages.blocks import Bullets, Histogram
from dicebox.pages.report import Page, TextTable
from dicebox.pages.words import named_figures


def page_sentences(page: Page) -> Iterator[str]:
    """A table's row is a sentence, with each figure after its heading."""
    for block in page.all_blocks:
        match block:
            case str():
                yield from block.splitlines()
            case Bullets():
                yield from filter(None, [block.title, *block.items])
            case Histogram():
                yield from (f"{title}." for title in block.series if title)
            case TextTable(rows=[head, *rows]):
                yield from filter(None, [block.title])
                for first, *cells in rows:
                    figures = {name: c for name, c in zip(head[1:], cells, strict=True) if c}
                    yield named_figures(first, figures)
    yield from filter(None, [page.finding, page.note])


def without_signs(text: str) -> str:
    """A screen's separators and lamps, which a screen reader would name.

    >>> without_signs("Bo · ● here")
    'Bo, here'
    """
    return text.replace(" · ● ", ", ").replace(" · ○ ", ", ").replace(" · ", ", ")


def markdown_sentences(markdown: str) -> Iterator[str]:
    """Each paragraph on a line, without its signs. Tables and drawings are left out.

    >>> list(markdown_sentences("## Discus\\n\\nKeep **even**\\ndice."))
    ['Discus', 'Keep even dice.']
    """
    tokens = MarkdownIt().enable("table").parse(markdown)
    for opening, token in pairwise(tokens):
        if token.children and opening.type in ("paragraph_open", "heading_open"):
            yield "".join(" " if t.type == "softbreak" else t.content for t in token.children)
