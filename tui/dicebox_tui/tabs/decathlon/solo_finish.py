"""The end of a solo Decathlon, which has no podium: the total, and a column for each event."""

from dicebox import Decathlon
from dicebox.core.language import _, plural
from dicebox.games.decathlon.text import NO_MARK
from dicebox.spec.registry import tell_last
from dicebox_tui.tabs.decathlon.columns import heading
from dicebox_tui.tabs.decathlon.lanes import FIELD_LENGTH
from dicebox_tui.ui.canvas import Canvas
from dicebox_tui.ui.themes import seat_ink

WIDEST_COLUMN = 14
EIGHTHS = " ▁▂▃▄▅▆▇█"


def paint_solo_finish(canvas: Canvas, game: Decathlon) -> None:
    inside = canvas.frame(_("Finished"), "", "gold")
    [name] = game.players
    results = {event: by_name[name] for event, by_name in game.results.items()}
    total = sum(result or 0 for result in results.values())
    total += game.rewind(0).standing[0] * (game.options.scoring == "points")  # a head start
    cheer = plural(
        "{name} scores {count} point!", "{name} scores {count} points!", total, name=name
    )
    inside.centre(0, (f"★ {cheer} ★", "bold gold"))
    inside.centre(inside.height - 1, (tell_last(game), "muted"))
    width = min(WIDEST_COLUMN, inside.width // len(results))
    left = (inside.width - width * len(results)) // 2
    for place, (event, result) in enumerate(results.items()):
        column = inside.part(left + place * width, 1, width, inside.height - 3)
        _paint_column(column, heading(event, width), result, seat_ink(place))


def _paint_column(column: Canvas, name: str, result: int | None, ink: str) -> None:
    floor = column.height - 2
    share = min(1, max(0, (result or 0) / FIELD_LENGTH))
    whole, eighths = divmod(round(8 * floor * share), 8)
    blocks = [EIGHTHS[-1]] * whole + [EIGHTHS[eighths]] * (eighths > 0 and column.fine)
    for row, block in enumerate(blocks):
        column.put(1, floor - row, block * (column.width - 2), ink)
    column.centre(floor - len(blocks), (NO_MARK if result is None else str(result), "bold text"))
    column.centre(floor + 1, (name, "muted"))
