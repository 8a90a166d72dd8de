"""Pages as Markdown, in which names and notes stay text. Charts are left out."""

import re

from dicebox.pages.blocks import Bullets
from dicebox.pages.report import Block, Page, TextTable

# Whatever could open Markdown, HTML, mathematics, a mention, a link or a list.
_MARKUP = re.compile(r"[\\`*_\[\]<>|#~&$@^={}]|:(?=\S)|(?<=www)\.|^[-+]", re.IGNORECASE)
_NUMBERED = re.compile(r"^([0-9]+)([.)])")


def as_markdown(page: Page, level: int = 1) -> str:
    """`level` is that of the title's heading."""
    blocks = (part for block in page.all_blocks for part in _parts(block, level + 1))
    closing = map(_escaped, (page.finding, page.note))
    return "\n\n".join(filter(None, [_heading(page.title, level), *blocks, *closing])) + "\n"


def _parts(block: Block, level: int) -> list[str]:
    match block:
        case str():
            return [_escaped(block)]
        case TextTable():
            return [_heading(block.title, level), _table(block)]
        case Bullets():
            items = (f"- {_escaped(item)}" for item in block.items)
            return [_heading(block.title, level), "\n".join(items)]
    return []


def _heading(title: str, level: int) -> str:
    return title and f"{'#' * level} {_escaped(title)}"


def _table(table: TextTable) -> str:
    """The columns that are flush right hold figures, whose signs need no escaping."""
    head, *rows = ([*map(_escaped, row[: table.left]), *row[table.left :]] for row in table.rows)
    rules = [":--" if place < table.left else "--:" for place in range(len(head))]
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, rules, *rows))


def _escaped(words: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", words))
