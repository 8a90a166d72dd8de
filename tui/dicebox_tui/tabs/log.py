"""A game's log: its end in a panel, or all of it in a list."""

from dicebox import Game
from dicebox.language import _
from dicebox.narration import log, tell_last
from dicebox_tui.ui.canvas import Canvas, Span, wrap
from dicebox_tui.ui.dialogs import ListScreen


def log_lines(game: Game, width: int, count: int) -> list[Span]:
    """The end of the log, wrapped, with the newest move brightest."""
    told = list(log(game, count))
    lines = [
        ("  " * (row > 0) + line, "text" if place == len(told) - 1 else "muted")
        for place, text in enumerate(told)
        for row, line in enumerate(wrap(text, width - 2))
    ]
    return lines[-count:]


def paint_log(canvas: Canvas, game: Game) -> None:
    inside = canvas.frame(_("Log"))
    for y, span in enumerate(log_lines(game, inside.width, inside.height)):
        inside.write(0, y, span)


def log_screen(game: Game) -> ListScreen:
    def line(index: int) -> list[Span]:
        return [(f"{index + 1:>4}  ", "muted"), (tell_last(game.rewind(index + 1)), "text")]

    count = len(game.history)
    return ListScreen(_("Log"), count, line, start=count, closers="l")
