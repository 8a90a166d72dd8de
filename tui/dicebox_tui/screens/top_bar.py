"""The top bar: the name, the tabs, a badge, and the keys for help and for quitting."""

from collections.abc import Sequence

from rich.cells import cell_len

from dicebox_tui.ui.canvas import Action, Canvas, Span, shorten, span_width
from dicebox_tui.ui.keys import Command
from dicebox_tui.ui.screen import key_spans, paint_key

LOGO = ((" dice", "bold text on bar"), ("box ", "bold accent on bar"))


def paint_top_bar(
    canvas: Canvas,
    tabs: Sequence[tuple[str, Action]],
    front: int,
    badges: Sequence[Span],
    buttons: Sequence[Command],
) -> None:
    """Where room is short, the later buttons go, then the name, and last the titles are cut."""
    canvas.put(0, 0, " " * canvas.width, "text on bar")
    end = canvas.right(0, *badges)
    titles = _fitted([title for title, _action in tabs], front, end)
    needed = _width(titles) + span_width(LOGO)
    roomy = needed <= min(end, canvas.width - span_width(key_spans(buttons[0])))
    x = canvas.write(0, 0, *LOGO) if roomy else 0
    for place, (title, (_whole, action)) in enumerate(zip(titles, tabs, strict=True)):
        text = f"[{title}]" if place == front and not canvas.fine else f" {title} "
        canvas.target(x, 0, cell_len(text), 1, action)
        x = canvas.put(x, 0, text, "bold ground on primary" if place == front else "muted on bar")
    shown = list(buttons)
    while (width := sum(span_width(key_spans(button)) for button in shown)) > max(0, end - x):
        shown.pop()
    x = end - width
    for button in shown:
        x = paint_key(canvas, x, button, button.action)


def _width(titles: Sequence[str]) -> int:
    return sum(cell_len(title) + 2 for title in titles)


def _fitted(titles: list[str], front: int, room: int) -> list[str]:
    """The titles, with the longest of those behind cut until they all fit."""
    for most in range(max(map(cell_len, titles)), 0, -1):
        cut = [t if place == front else shorten(t, most) for place, t in enumerate(titles)]
        if _width(cut) <= room:
            return cut
    return titles
