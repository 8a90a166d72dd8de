"""Keeping a name from pushing the rest of its row along.

Terminals disagree on the width of `👍🏽` or `किशोर`. After such text the cursor is put where the
layout expects it, so that what is too wide spills over blanks and moves nothing.
"""

import re
from functools import cache

from rich.cells import cell_len
from textual.driver import Driver

# Everyone agrees on Latin, Greek and Cyrillic letters, and on the glyphs that dicebox draws with.
_UNSURE = (
    "[^\x00-\xac\xae-\u02ff\u0370-\u0482\u2010-\u2027\u202f-\u205e"
    "\u2190-\u22ff\u2500-\u25fc★✓✕\u2800-\u28ff]"
)
unsure = re.compile(_UNSURE).search
_ESCAPE = re.compile(r"(\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\a\x1b]*|[\r\n])")
# The word, the rest of its sentence unless a figure comes next, and the blanks after that.
_PHRASE = rf"(?<![^ ])([^ ]*{_UNSURE}[^ ]*(?: [^ \d][^ ]*(?: [^ ]+)*)?) *"
_SAVE, _RESTORE = "\x1b7", "\x1b8"


def _pin(phrase: re.Match[str]) -> str:
    width = cell_len(phrase[0])
    return f"{_SAVE}{' ' * width}{_RESTORE}{phrase[1]}{_RESTORE}\x1b[{width}C" if width else ""


def pinned(output: str) -> str:
    """What to send the terminal in place of `output`."""
    if not unsure(output):
        return output
    pieces = _ESCAPE.split(output)
    pieces[::2] = [re.sub(_PHRASE, _pin, text) if unsure(text) else text for text in pieces[::2]]
    return "".join(pieces)


@cache
def pinning(driver: type[Driver]) -> type[Driver]:
    """The same driver, with its output pinned."""

    def write(self: Driver, data: str) -> None:
        driver.write(self, pinned(data))

    return type(driver.__name__, (driver,), {"write": write})
