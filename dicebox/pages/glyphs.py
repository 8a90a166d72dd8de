"""What a terminal can draw, and stand-ins of the same width for what it cannot."""

import locale
import os
import sys
import unicodedata
from enum import Enum
from functools import cache

from rich.cells import get_character_cell_size


class Glyphs(Enum):
    UNICODE = "unicode"
    CONSOLE = "console"  # the Linux console's font: Latin-1, lines and full blocks
    ASCII = "ascii"


def _table(**groups: str) -> dict[str, str]:
    return {glyph: group[0] for group in groups.values() for glyph in group[1:]}


_CONSOLE_FONT = frozenset("─│┌┐└┘├┤┬┴┼═║╔╗╚╝█░▒←↑→↓■•")
_CONSOLE = _table(
    across="─━╌┄▔▁▂▃",
    down="│┃╎┆▏▎▍▕",
    top_left="┌╭┏",
    top_right="┐╮┓",
    bottom_left="└╰┗",
    bottom_right="┘╯┛",
    block="█▉▊▋▌▐▀▄▅▆▇",
    left="←◀",
    right="→▶",
    up="↑▲",
    below="↓▼",
)
_ASCII = _table(
    across="-─━╌┄▔▁▂▃–—−",
    down="|│┃╎┆▏▎▍▕║",
    corner="+┌┐└┘├┤┬┴┼╭╮╰╯┏┓┗┛╔╗╚╝",
    double="=═▒",
    block="#█▉▊▋▌▐▀▄▅▆▇■",
    dot=".░·…",
    pip="o●•°",
    ring="O○",
    star="*★",
    cross="x✕×",
    tick="+✓±◆",
    wave="~≈",
    left="<←◀‹↺≤",
    right=">→▶›↻",
    up="^↑▲",
    below="v↓▼",
    quote='"“”«»',
    apostrophe="'‘’",
    blank=" ▗▖▝▘\u00a0\u202f\u2800",
    ligature="oœ",
    ash="aæ",
)


@cache
def _stand_in(character: str, glyphs: Glyphs) -> str:
    if character.isascii():
        return character
    if glyphs is Glyphs.CONSOLE:
        if character in _CONSOLE_FONT or character <= "ÿ":
            return character
        if character in _CONSOLE:
            return _CONSOLE[character]
    if character in _ASCII:
        return _ASCII[character]
    if "\u2800" < character <= "\u28ff":  # braille, which draws curves
        return "."
    width, base = get_character_cell_size(character), unicodedata.normalize("NFKD", character)[0]
    return base if width == 1 and base.isascii() else "?" * width


def drawable(text: str, glyphs: Glyphs) -> str:
    if glyphs is Glyphs.UNICODE or text.isascii():
        return text
    return "".join([_stand_in(character, glyphs) for character in text])


def terminal_glyphs() -> Glyphs:
    """What the locale and `TERM` say of this terminal."""
    if sys.platform == "win32":
        return Glyphs.UNICODE
    term, environment = os.environ.get("TERM", ""), os.environ
    # Python quietly turns LANG=C into LC_CTYPE=C.UTF-8; the terminal may not have followed.
    coerced = environment.get("LANG") in ("C", "POSIX") and sys.flags.utf8_mode
    encodings = (locale.getencoding(), getattr(sys.__stderr__, "encoding", "utf-8"))
    if coerced or term.startswith("vt") or any("utf" not in name.lower() for name in encodings):
        return Glyphs.ASCII
    return Glyphs.CONSOLE if term.startswith("linux") else Glyphs.UNICODE
