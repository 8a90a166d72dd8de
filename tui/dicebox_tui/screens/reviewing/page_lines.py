"""A page as the lines of a dialog."""

from dicebox.pages.blocks import Bullets
from dicebox.pages.report import Page, TextTable
from dicebox.pages.words import align
from dicebox_tui.ui.canvas import Span, shorten_names, wrap

WIDEST = 78
MARGIN = 8  # columns: the box, its padding and a scrollbar
BLANK: Span = ("", "text")


def page_lines(page: Page, window: int, prose_ink: str, note_ink: str) -> list[Span]:
    width = min(WIDEST, window) - MARGIN
    lines: list[Span] = []
    for block in page.blocks:
        match block:
            case str():
                lines += [BLANK, *((line, prose_ink) for line in wrap(block, width))]
            case TextTable():
                lines += [BLANK] * bool(lines and lines[-1][1] == "bold text") + _table(
                    block, width
                )
            case Bullets():
                lines += [BLANK, (block.title, "bold primary")]
                for item in block.items:
                    first, *rest = wrap(item, width - 2)
                    lines += [(f"· {first}", "text"), *((f"  {line}", "text") for line in rest)]
    lines += [BLANK, *((line, note_ink) for line in wrap(page.note, width))]
    return lines[lines[0] == BLANK :]


def _table(table: TextTable, width: int) -> list[Span]:
    heads, *rows = table.rows
    figures = max(map(len, align([row[1:] for row in table.rows], left=0)))
    names = shorten_names([row[0] for row in rows], max(6, width - figures - 2))
    shortened = ([name, *row[1:]] for name, row in zip(names, rows, strict=True))
    head, *tallies = align([heads, *shortened], table.left)
    return [(head, "muted"), *((line, "bold text") for line in tallies)]
