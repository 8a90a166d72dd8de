"""A terminal screen as SVG. Blocks, lines and braille are shapes, so that any font will do."""

from html import escape

from rich.cells import cell_len

from dicebox_tui.ui.canvas import BRAILLE_DOTS

WIDTH, HEIGHT, MARGIN = 10, 20, 12
FONT = "DejaVu Sans Mono,Menlo,Consolas,monospace"

# As shares of a cell: x, y, width, height.
BLOCKS = {
    "█": (0, 0, 1, 1),
    "▀": (0, 0, 1, 0.5),
    "▄": (0, 0.5, 1, 0.5),
    "▌": (0, 0, 0.5, 1),
    "▐": (0.5, 0, 0.5, 1),
    "▘": (0, 0, 0.5, 0.5),
    "▝": (0.5, 0, 0.5, 0.5),
    "▖": (0, 0.5, 0.5, 0.5),
    "▗": (0.5, 0.5, 0.5, 0.5),
}
# Paths from a cell's middle, for light, heavy and double lines.
_PATHS = ("m-5 0h10", "m0-10v20", "m5 0h-5v10", "m-5 0h5v10", "m5 0h-5v-10", "m-5 0h5v-10")
_ROUND = ("m5 0q-5 0-5 5v5", "m-5 0q5 0 5 5v5", "m5 0q-5 0-5-5v-5", "m-5 0q5 0 5-5v-5")
LINES = {
    glyph: (path, weight)
    for glyphs, paths, weight in (
        ("─│┌┐└┘", _PATHS, 1.2),
        ("━┃┏┓┗┛", _PATHS, 3),
        ("═║╔╗╚╝", _PATHS, 4.5),
        ("╭╮╰╯", _ROUND, 1.2),
    )
    for glyph, path in zip(glyphs, paths, strict=True)
}


def _rectangle(x, y, width, height, fill, extra=""):
    return f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" fill="{fill}"{extra}/>'


def _glyph(glyph, x, y, front, back, bold):
    if glyph in BLOCKS or glyph == "▒":
        left, top, width, height = BLOCKS.get(glyph, BLOCKS["█"])
        extra = ' opacity=".6"' if glyph == "▒" else ""
        return _rectangle(
            x + left * WIDTH, y + top * HEIGHT, width * WIDTH, height * HEIGHT, front, extra
        )
    if glyph in LINES:
        path, weight = LINES[glyph]
        strokes = [(front, weight), (back, 2)] if weight > 4 else [(front, weight)]
        return "".join(
            f'<path d="M{x + 5} {y + 10}{path}" fill="none" stroke="{ink}" stroke-width="{size}"/>'
            for ink, size in strokes
        )
    if "\u2800" <= glyph <= "\u28ff":
        return "".join(
            _rectangle(x + 1 + 5 * column, y + 1 + 5 * row, 2.5, 2.5, front)
            for row, pair in enumerate(BRAILLE_DOTS)
            for column, bit in enumerate(pair)
            if ord(glyph) & bit
        )
    weight = ' font-weight="bold"' if bold else ""
    return f'<text x="{x}" y="{y + 15}" fill="{front}"{weight}>{escape(glyph)}</text>'


def to_svg(rows):
    """`rows` holds a list of Rich segments for each line.

    The file has a line for each row's background, and then one for each row's signs.
    """
    grounds, glyphs, columns, ground = [], [], 0, "#000000"
    for line, segments in enumerate(rows):
        x, y = 0, line * HEIGHT
        for text, style, _ in segments:
            front = (
                style.color.get_truecolor().hex
                if style and style.color and not style.color.is_default
                else "#cccccc"
            )
            back = (
                style.bgcolor.get_truecolor(foreground=False).hex
                if style and style.bgcolor and not style.bgcolor.is_default
                else "#000000"
            )
            ground = back if (line, x) == (2, 0) else ground
            grounds.append((back, _rectangle(x, y, cell_len(text) * WIDTH, HEIGHT, back)))
            for glyph in text:
                if glyph != " ":
                    glyphs.append(_glyph(glyph, x, y, front, back, style and style.bold))
                x += cell_len(glyph) * WIDTH
        columns = max(columns, x)
        grounds.append((None, "\n"))
        glyphs.append("\n")
    width, height = columns + 2 * MARGIN, len(rows) * HEIGHT + 2 * MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'font-family="{FONT}" font-size="16">'
        + _rectangle(0, 0, width, height, ground, ' rx="10"')
        + f'<g transform="translate({MARGIN} {MARGIN})">\n'
        + "".join(shape for fill, shape in grounds if fill != ground)
        + "".join(glyphs)
        + "</g></svg>\n"
    )


def changed_rows(old, new):
    """The rows of the screen `new` that differ from those of `old`, in signs or in colour."""
    olds, news = old.splitlines()[1:-1], new.splitlines()[1:-1]
    pairs = enumerate(zip(olds, news, strict=False))
    return sorted({line % (len(news) // 2) for line, (was, now) in pairs if was != now})
