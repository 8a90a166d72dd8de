"""The end of a game's log, in a panel."""

from collections.abc import Callable, Iterator

from dicebox import Game
from dicebox.language import _
from dicebox.narration import tell_last
from dicebox_tui.ui.canvas import Canvas, Span, shorten, span_width, wrap
from dicebox_tui.ui.themes import seat_ink

Chapter = Callable[[int], str]  # the heading that a move comes under, by its index
Entry = int | str  # a move's index, or a heading


def entries(moves: range, chapter: Chapter) -> Iterator[Entry]:
    above = ""
    for index in moves:
        if (heading := chapter(index)) != above and heading:
            yield heading
        above = heading
        yield index


def heading_line(text: str, width: int) -> list[Span]:
    title = (f"{text} ", "bold text")
    return [title, ("─" * (width - span_width([title])), "faint")]


def in_colour(game: Game, index: int, line: str, ink: str) -> list[Span]:
    """A line that tells a move, with the name that opens it in that player's colour."""
    name = game.history[index].player
    if not line.startswith(name):
        return [(line, ink)]
    return [(name, seat_ink(game.players.index(name))), (line.removeprefix(name), ink)]


def fitted(spans: list[Span], width: int) -> list[Span]:
    """A line from `in_colour`, with the name shortened before anything else is."""
    (name, ink), *rest = spans
    return [(shorten(name, max(6, width - span_width(rest))), ink), *rest]


def paint_log(canvas: Canvas, game: Game, chapter: Chapter) -> None:
    inside, count = canvas.frame(_("Log")), len(game.history)
    rows: list[list[Span]] = []
    headings: list[list[Span]] = []  # the one that each row comes under
    heading: list[Span] = []
    for entry in entries(range(max(0, count - inside.height), count), chapter):
        if isinstance(entry, str):
            heading = heading_line(entry, inside.width)
            rows.append(heading)
        else:
            first, *others = wrap(tell_last(game.rewind(entry + 1)), inside.width - 2) or [""]
            ink = "text" if entry == count - 1 else "muted"
            rows += [in_colour(game, entry, first, ink), *([(f"  {o}", ink)] for o in others)]
        headings += [heading] * (len(rows) - len(headings))
    top = max(0, len(rows) - inside.height)
    for y, row in enumerate(rows[top:]):
        inside.write(0, y, *(row if y else headings[top] or row))
