"""The end of a race: the two runs side by side, and what to send to a friend."""

from collections.abc import Callable, Sequence

from rich.cells import cell_len, chop_cells

from dicebox.core.language import _
from dicebox.play.race import Race
from dicebox.play.race_result import RaceResult, band
from dicebox.spec.registry import tell_last
from dicebox_tui.tabs.decathlon.race_sheet import lead_ink, paint_track
from dicebox_tui.ui.canvas import Canvas, shorten
from dicebox_tui.ui.themes import seat_ink

WIDEST, TALLEST = 120, 24
TABLE_ROWS, HEADLINE_ROWS = 5, 9  # the first is beside the events
NARROWEST_SIDE, WIDEST_SIDE = 28, 40
COLUMN, LONGEST_GAIN = 8, 20


def paint_race_ending(
    canvas: Canvas, race: Race, paint_side: Callable[[Canvas, RaceResult], object] | None = None
) -> None:
    result = race.result()
    width, height = min(WIDEST, canvas.width), min(TALLEST, canvas.height)
    page = canvas.part((canvas.width - width) // 2, (canvas.height - height) // 3, width, height)
    top = max(3, min(HEADLINE_ROWS, height - TABLE_ROWS - len(result.lane.legs)))
    _paint_headline(page.part(0, 0, width, top), result)
    rows = result.table().rows
    narrowest = max(cell_len(row[0]) for row in rows) + _column_offsets(rows[0])[0] + 10
    side = min(WIDEST_SIDE, width - narrowest)
    side *= side >= NARROWEST_SIDE - 4  # what it holds is still one key away
    _paint_table(page.part(0, top, width - side, height), result)
    if side:
        (paint_side or _paint_code)(page.part(width - side, top, side, height), result)


def _paint_headline(canvas: Canvas, result: RaceResult) -> None:
    lane, won = result.lane, result.lane.lead > 0
    inside = canvas.frame(result.title, "{} – {}".format(*lane.totals), "gold" if won else "faint")
    verdict = result.verdict()
    inside.centre(0, (f"★ {verdict} ★", "bold gold") if won else (verdict, "bold text"))
    y = 1
    if inside.height >= HEADLINE_ROWS - 2:
        paint_track(inside.below(2), result.game.players[0], lane)
        y = 5
    if y < inside.height:
        y = inside.paragraph(y, " ".join(result.remarks()), centred=True)
    if y < inside.height:
        inside.centre(inside.height - 1, (tell_last(result.game), "muted"))


def _column_offsets(head: Sequence[str]) -> list[int]:
    """How far from the right each column ends: both marks, then the points given away."""
    lost = [COLUMN * place for place in range(len(head) - 3)][::-1]
    marks = max(lost[0] + COLUMN, cell_len(_("Given away")) + 2)
    return [marks + COLUMN, marks, *lost]


def _paint_table(canvas: Canvas, result: RaceResult) -> None:
    inside, lane = canvas.frame(), result.lane
    head, *rows = result.table().rows
    ends = [inside.width - offset for offset in _column_offsets(head)]
    names = [(shorten(name, COLUMN - 1), f"bold {seat_ink(i)}") for i, name in enumerate(head[1:3])]
    both_lose = len(ends) == 2 * len(names)  # the perfect player has no column of losses
    if both_lose and inside.height > len(rows) + 1:
        inside.right(0, (_("Points"), "muted"), end=ends[1])
        inside.right(0, (_("Given away"), "muted"))
    inside = inside.below(inside.height > len(rows) + 1)
    headings = names * 2 if both_lose else [*names, (head[-1], "muted")]
    for heading, end in zip(headings, ends, strict=True):
        inside.right(0, heading, end=end)
    left = max(cell_len(row[0]) for row in rows) + 1
    gains = inside.part(left, 1, ends[0] - left - 5, len(lane.legs))
    for y, (row, (_event, mine, theirs, *lost)) in enumerate(
        zip(rows, result.rows(), strict=False)
    ):
        inks = ["bold text" if gain > 0 else "muted" for gain in (mine - theirs, theirs - mine)]
        inks += [("good", "warn", "bad")[band(points)] for points in lost]
        inside.put(0, y + 1, row[0])
        _paint_gain(gains, y, mine - theirs)
        for text, ink, end in zip(row[1:], inks, ends, strict=False):
            inside.right(y + 1, (text, ink), end=end)
    y = min(len(rows), inside.height - 1)
    inside.put(0, y, rows[-1][0].ljust(inside.width), "bold text")
    for text, end in zip(rows[-1][1:], ends, strict=True):
        inside.right(y, (text, "bold text"), end=end)


def _paint_gain(canvas: Canvas, y: int, gain: int) -> None:
    """A bar to the right for the points won in an event, and to the left for those lost."""
    if (half := (canvas.width - 1) // 2) < 4:
        return
    length = min(half, -(-abs(gain) * half // LONGEST_GAIN))
    canvas.put(half, y, "│", "faint")
    canvas.put(half + 1 if gain > 0 else half - length, y, "■" * length, lead_ink(gain))


def _paint_code(canvas: Canvas, result: RaceResult) -> None:
    inside = canvas.frame(_("To send back"))
    said = _("Press x to copy your run. {rival} will see the two side by side.", rival=result.rival)
    top = inside.paragraph(0, said) + 1
    lines = chop_cells(result.message()[-1], inside.width)
    if top + len(lines) <= inside.height:
        for y, line in enumerate(lines, top):
            inside.put(0, y, line, "accent")
