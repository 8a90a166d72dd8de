"""A grid of cells to draw on. Text is only ever text here: nothing is read as markup."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache

from rich.cells import cell_len, chop_cells, split_graphemes

Span = tuple[str, str]  # text and its ink, such as "bold accent" or "pip on die"
Action = Callable[[], object]

BRAILLE_DOTS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))  # by row, then column


@lru_cache(maxsize=2048)
def _cells(text: str) -> tuple[str, ...]:
    """The text a cell at a time. An empty cell follows each double-width character."""
    if text.isascii():
        return tuple(text)
    cells: list[str] = []
    for start, end, width in split_graphemes(text)[0]:
        cells += [text[start:end], ""][:width]
    return tuple(cells)


def _between(cells: tuple[str, ...], start: int, end: int) -> tuple[str, ...]:
    """Some of the cells, with a blank for a double-width character that is cut in two."""
    shown = list(cells[max(0, start) : max(0, end)])
    if shown and not shown[0]:
        shown[0] = " "
    if shown and end < len(cells) and not cells[end]:
        shown[-1] = " "
    return tuple(shown)


def shorten(text: str, width: int) -> str:
    if cell_len(text) <= max(0, width):
        return text
    if width < 1:
        return ""
    cells = _cells(text)
    return "".join(cells[: width - 1 if cells[width - 1] else width - 2]).rstrip() + "…"


def shorten_names(names: Sequence[str], width: int) -> list[str]:
    """The names within a width, cut so that no two read the same.

    >>> shorten_names(["Gobelin archer 1", "Gobelin archer 2", "Jean-Pierre", "Jean-Paul"], 7)
    ['Gobel…1', 'Gobel…2', 'Jean-…e', 'Jean-…l']
    """
    return list(_distinct(tuple(names), width))


@lru_cache(maxsize=64)
def _distinct(names: tuple[str, ...], width: int) -> tuple[str, ...]:
    cuts = [_cuts(name, place, width) for place, name in enumerate(names, 1)]
    shown = [next(cut) for cut in cuts]
    for _round in range(width + 2):
        count = Counter(shown)
        shown = [
            next(cut, text) if count[text] > 1 else text
            for text, cut in zip(shown, cuts, strict=True)
        ]
    return tuple(shown)


def _cuts(name: str, place: int, width: int) -> Iterator[str]:
    """Ways to shorten a name, best first: its start, then more of its end, then its place."""
    yield shorten(name, width)
    if cell_len(name) > width:
        cells, last_word = _cells(name), cell_len(name.rpartition(" ")[2])
        ends = range(last_word if last_word < width - 2 else 1, width - 1)
        for end in [*("".join(cells[-size:]) for size in ends), str(place)]:
            yield shorten(name, width - cell_len(end)) + end if cell_len(end) <= width else ""


def wrap(text: str, width: int) -> list[str]:
    lines = [""]
    for word in text.split(" "):
        if cell_len(lines[-1]) + bool(lines[-1]) + cell_len(word) <= width:
            lines[-1] = f"{lines[-1]} {word}" if lines[-1] else word
        else:
            lines += chop_cells(word, max(2, width))
    return [line for line in lines if line]


def span_width(spans: Iterable[Span]) -> int:
    return sum([len(_cells(text)) for text, _ in spans])


class Canvas:
    def __init__(self, width: int, height: int, *, fine: bool = True) -> None:
        self.width, self.height = width, height
        self.fine = fine  # whether the terminal has quarter blocks and braille
        self.left = self.top = 0
        self.cells = [[" "] * width for _ in range(height)]
        self.inks = [["text"] * width for _ in range(height)]
        self.targets: list[tuple[range, range, Action]] = []

    def part(self, x: int, y: int, width: int, height: int) -> "Canvas":
        """A window on this canvas, with its own coordinates and edges."""
        part = Canvas(0, 0, fine=self.fine)
        part.cells, part.inks, part.targets = self.cells, self.inks, self.targets
        x, y = max(0, x), max(0, y)
        part.left, part.top = self.left + x, self.top + y
        part.width = max(0, min(width, self.width - x))
        part.height = max(0, min(height, self.height - y))
        return part

    def below(self, y: int) -> "Canvas":
        return self.part(0, y, self.width, self.height)

    def put(self, x: int, y: int, text: str, ink: str = "text") -> int:
        """Write text, cut at the edges, and return the column after it."""
        cells = _cells(text)
        after = x + len(cells)
        if x < 0 or after > self.width:
            cells, x = _between(cells, -x, self.width - x), max(0, x)
        if cells and 0 <= y < self.height:
            row, first = self.cells[self.top + y], self.left + x
            last = first + len(cells)
            # Half a double-width character cannot be drawn.
            if not row[first]:
                row[first - 1] = " "
            if last < len(row) and not row[last]:
                row[last] = " "
            row[first:last] = cells
            self.inks[self.top + y][first:last] = [ink] * len(cells)
        return after

    def write(self, x: int, y: int, *spans: Span) -> int:
        """Write spans in a row, ending with an ellipsis if they do not fit."""
        for text, ink in spans:
            if text and x + len(_cells(text)) > self.width:
                return self.put(x, y, shorten(text, self.width - x), ink)
            x = self.put(x, y, text, ink)
        return x

    def centre(self, y: int, *spans: Span) -> int:
        return self.write(max(0, (self.width - span_width(spans)) // 2), y, *spans)

    def right(self, y: int, *spans: Span, end: int | None = None) -> int:
        """Write spans that end at a column, and return where they start."""
        x = max(0, (self.width if end is None else end) - span_width(spans))
        self.write(x, y, *spans)
        return x

    def paragraph(self, y: int, text: str, ink: str = "text", *, centred: bool = False) -> int:
        """Write wrapped text, and return the row after it."""
        lines, room = wrap(text, self.width), max(1, self.height - y)
        if len(lines) > room:
            lines[room - 1 :] = [" ".join(lines[room - 1 :])]
        for row, line in enumerate(lines, y):
            self.centre(row, (line, ink)) if centred else self.write(0, row, (line, ink))
        return y + len(lines)

    def frame(self, title: str = "", note: str = "", ink: str = "faint") -> "Canvas":
        """Draw a rounded border with a title and a note in it, and return the inside."""
        across = "─" * (self.width - 2)
        self.put(0, 0, f"╭{across}╮", ink)
        self.put(0, self.height - 1, f"╰{across}╯", ink)
        for y in range(1, self.height - 1):
            self.put(0, y, "│", ink)
            self.put(self.width - 1, y, "│", ink)
        top = self.part(2, 0, self.width - 4, 1)
        end = top.write(0, 0, (f" {title} ", "bold primary")) if title else 0
        if note:
            top.part(end + 1, 0, top.width, 1).right(0, (f" {note} ", "text"))
        return self.part(2, 1, self.width - 4, self.height - 2)

    def gauge(self, x: int, y: int, width: int, share: float, ink: str) -> None:
        filled = round(width * min(1, max(0, share)))
        self.put(x, y, "■" * filled if not self.fine else "━" * filled, ink)
        self.put(x + filled, y, "─" * (width - filled), "faint")

    def target(self, x: int, y: int, width: int, height: int, action: Action) -> None:
        """Make a rectangle answer to a click."""
        x, y = self.left + x, self.top + y
        self.targets.append((range(x, x + width), range(y, y + height), action))
