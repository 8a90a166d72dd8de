"""A game's log: its end in a panel, or all of it in a list."""

from collections.abc import Callable, Iterator
from functools import partial

from dicebox import Game, IllegalMove
from dicebox.core.history import Record
from dicebox.language import _
from dicebox.narration import log, tell_last
from dicebox_tui.ui.canvas import Canvas, Span, folded, shorten, span_width, wrap
from dicebox_tui.ui.dialogs import ListScreen
from dicebox_tui.ui.keys import Command, hidden
from dicebox_tui.ui.themes import seat_ink

LINE_WIDTH = 70

Chapter = Callable[[int], str]  # the heading that a move comes under, by its index
Entry = int | str  # a move's index, or a heading


def _entries(moves: range, chapter: Chapter) -> Iterator[Entry]:
    above = ""
    for index in moves:
        if (heading := chapter(index)) != above and heading:
            yield heading
        above = heading
        yield index


def _heading(text: str, width: int) -> list[Span]:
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


def log_lines(game: Game, width: int, count: int) -> list[Span]:
    """The end of the log, wrapped, with the newest move brightest."""
    told = list(log(game, count))
    lines = [
        ("  " * (row > 0) + line, "text" if place == len(told) - 1 else "muted")
        for place, text in enumerate(told)
        for row, line in enumerate(wrap(text, width - 2))
    ]
    return lines[-count:]


def paint_log(canvas: Canvas, game: Game, chapter: Chapter) -> None:
    inside, count = canvas.frame(_("Log")), len(game.history)
    rows: list[list[Span]] = []
    heading: list[Span] = []  # of the first row in view
    for entry in _entries(range(max(0, count - inside.height), count), chapter):
        if isinstance(entry, str):
            rows.append(_heading(entry, inside.width))
            continue
        first, *others = wrap(tell_last(game.rewind(entry + 1)), inside.width - 2) or [""]
        ink = "text" if entry == count - 1 else "muted"
        rows += [in_colour(game, entry, first, ink), *([(f"  {line}", ink)] for line in others)]
    top = max(0, len(rows) - inside.height)
    for row in rows[: top + 1]:
        heading = row if row[-1][1] == "faint" else heading
    for y, row in enumerate(rows[top:]):
        inside.write(0, y, *(row if y or not heading else heading))


def log_screen(game: Game, chapter: Chapter, correct: Callable[[int], object] | None) -> ListScreen:
    """`correct` gets the index of the move chosen, while the list is still open."""
    entries = list(_entries(range(len(game.history)), chapter))

    def line(row: int) -> list[Span]:
        if isinstance(entry := entries[row], str):
            return _heading(entry, LINE_WIDTH)
        return fitted(in_colour(game, entry, tell_last(game.rewind(entry + 1)), "text"), LINE_WIDTH)

    def search(query: str) -> list[int]:
        return [
            row
            for row, entry in enumerate(entries)
            if isinstance(entry, str) or folded(query) in folded(tell_last(game.rewind(entry + 1)))
        ]

    def commands(row: int) -> Iterator[Command]:
        entry = entries[row]
        if correct and isinstance(entry, int) and can_correct(game.history[entry]):
            yield Command("enter", _("Correct"), partial(correct, entry))
        else:
            yield hidden("enter", _refuse_to_correct)

    return ListScreen(
        _("Log"),
        len(entries),
        line,
        start=len(entries),
        closers="l",
        search=search,
        commands=commands if correct else None,
    )


def can_correct(record: Record) -> bool:
    return bool(record.dice) or record.move.verb in ("mark", "foul")


def _refuse_to_correct() -> None:
    raise IllegalMove("choose a throw or a mark to correct")
