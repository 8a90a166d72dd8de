"""The end of a Decathlon."""

from dicebox import Decathlon
from dicebox.core.language import _
from dicebox.games.decathlon.rules.events import HONOURS
from dicebox.games.decathlon.tray import podium
from dicebox.pages.words import verdict
from dicebox.spec.registry import tell_last
from dicebox_tui.tabs.decathlon.card import MEDAL_INKS
from dicebox_tui.ui.canvas import Canvas, shorten_names
from dicebox_tui.ui.themes import SEAT_COLOURS

STEP_WIDTHS = range(20, 35)
STEP_COLUMNS = (0, -1, 1)  # the winner stands in the middle


def paint_podium(canvas: Canvas, game: Decathlon, *, festive: bool) -> None:
    inside = canvas.frame(_("Podium"), "", "gold" if festive else "faint")
    stage = inside.part(0, 1, inside.width, inside.height - 2)
    if festive:
        _scatter_confetti(stage)
    inside.centre(0, (f"★ {verdict(game)} ★", "bold gold" if festive else "bold text"))
    inside.centre(inside.height - 1, (tell_last(game), "muted"))
    tallest = min(10, stage.height - 2)
    width = min(STEP_WIDTHS[-1], max(STEP_WIDTHS[0], stage.width // 4))
    for place, seats in podium(game):
        height = max(1, tallest - place * max(1, tallest // 3))
        x = (stage.width - width) // 2 + STEP_COLUMNS[place] * width
        step = stage.part(x, stage.height - height - 2, width, height + 2)
        short = shorten_names(game.players, max(4, (width + 1) // len(seats) - 2))
        names = ", ".join(short[seat] for seat in seats)
        _paint_step(step, names, game.standing[seats[0]], place)


def _paint_step(step: Canvas, names: str, score: int, place: int) -> None:
    ink = MEDAL_INKS[HONOURS[place]]
    for y in range(step.height):
        step.put(0, y, " " * step.width if y < 2 else "█" * step.width, ink)
    step.centre(0, (names, "bold text"))
    step.centre(1, (str(score), f"bold {ink}"))
    step.centre(2 + (step.height - 3) // 2, (f" {place + 1} ", f"bold ground on {ink}"))


def _scatter_confetti(canvas: Canvas) -> None:
    for piece in range(canvas.width // 3):
        x, y = piece * piece * 7 % max(1, canvas.width), piece * 5 % max(1, canvas.height - 1)
        canvas.put(x, y, "·•◆"[piece % 3], SEAT_COLOURS[piece % len(SEAT_COLOURS)])
