"""The end of a game's log, in a panel."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from dicebox import Game
from dicebox.core.history import History
from dicebox.core.language import _, current_language
from dicebox.spec.registry import tell_last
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


class _Told(NamedTuple):
    history: History  # up to this move
    heading: str
    rows: list[list[Span]]


class LogPanel:
    """It remembers the moves on show, since wording them again would take most of a redraw."""

    def __init__(self, chapter: Chapter) -> None:
        self._chapter = chapter
        self._told: dict[int, _Told] = {}
        self._told_for = 0, ""  # the width and the language

    def paint(self, canvas: Canvas, game: Game) -> None:
        inside = canvas.frame(_("Log"))
        rows: list[tuple[str, list[Span]]] = []  # each with the heading that it comes under
        for told in self._latest(game, inside.width, inside.height):
            if told.heading != (rows[-1][0] if rows else ""):
                rows.append((told.heading, heading_line(told.heading, inside.width)))
            rows += [(told.heading, row) for row in told.rows]
        for y, (heading, row) in enumerate(rows[max(0, len(rows) - inside.height) :]):
            inside.write(0, y, *(heading_line(heading, inside.width) if heading and not y else row))

    def _latest(self, game: Game, width: int, height: int) -> list[_Told]:
        """Enough of the last moves to fill the height, of which the very last stands out."""
        known = self._told if self._told_for == (width, current_language()) else {}
        self._told, self._told_for = {}, (width, current_language())
        history, latest = game.history, list[_Told]()
        while history and height > 0:
            index = len(history) - 1
            told = known.get(index)
            if told is None or told.history is not history or not latest:
                told = self._tell(game, index, width, "muted" if latest else "text")
            if latest:
                self._told[index] = told
            latest.append(told)
            history, height = history.first(index), height - len(told.rows)
        return latest[::-1]

    def _tell(self, game: Game, index: int, width: int, ink: str) -> _Told:
        then = game.rewind(index + 1)
        first, *others = wrap(tell_last(then), width - 2) or [""]
        rows = [in_colour(game, index, first, ink), *([(f"  {other}", ink)] for other in others)]
        return _Told(then.history, self._chapter(index), rows)
