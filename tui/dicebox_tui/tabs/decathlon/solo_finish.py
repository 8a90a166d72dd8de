"""The end of a solo Decathlon, which has no podium: the total, and a column for each event."""

from dicebox import Decathlon
from dicebox.core.language import _, plural
from dicebox.games.decathlon.text import NO_MARK
from dicebox.spec.registry import tell_last
from dicebox_tui.tabs.decathlon.columns import heading
from dicebox_tui.tabs.decathlon.lanes import FIELD_LENGTH
from dicebox_tui.ui.canvas import Canvas
from dicebox_tui.ui.chart import paint_column
from dicebox_tui.ui.themes import seat_ink

NARROWEST_COLUMN, WIDEST_COLUMN = 3, 14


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
    results = dict([*results.items()][-max(1, inside.width // NARROWEST_COLUMN) :])
    longest = max(FIELD_LENGTH, *(result or 0 for result in results.values()))
    width = min(WIDEST_COLUMN, inside.width // len(results))
    left = (inside.width - width * len(results)) // 2
    for place, (event, result) in enumerate(results.items()):
        column = inside.part(left + place * width, 1, width, inside.height - 3)
        _paint_column(
            column, heading(event, width, game.options.events), result, longest, seat_ink(place)
        )


def _paint_column(column: Canvas, name: str, result: int | None, longest: int, ink: str) -> None:
    floor = column.height - 2
    bar = column.part(1, 1, column.width - 2, floor)
    rows = paint_column(bar, (result or 0) / longest, ink)
    column.centre(floor - rows, (NO_MARK if result is None else str(result), "bold text"))
    column.centre(floor + 1, (name, "muted"))
