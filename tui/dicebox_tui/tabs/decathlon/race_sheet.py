"""The score sheet of a race: the rival's marks under the player's, and the two on the track."""

from rich.cells import cell_len

from dicebox import Decathlon
from dicebox.core.language import _
from dicebox.games.decathlon.rules.position import Contest
from dicebox.games.decathlon.tray import ended_an_event
from dicebox.play.lane import Lane, lead_text, mark_text
from dicebox_tui.tabs.decathlon.card import attempt_spans
from dicebox_tui.tabs.decathlon.columns import Columns, lay_out
from dicebox_tui.ui.canvas import Canvas, Span, shorten, span_width
from dicebox_tui.ui.themes import seat_ink

MARK_ROWS, TRACK_ROWS = 3, 2


def lead_ink(lead: int) -> str:
    return "good" if lead > 0 else "bad" if lead < 0 else "muted"


def paint_race_sheet(canvas: Canvas, game: Decathlon, lane: Lane) -> None:
    news = ended_an_event(game)
    inside = canvas.frame(_("Race"), ink="gold" if news and lane.overtaken else "faint")
    standing = f" {lane.standing()} ", f"bold {lead_ink(lane.lead)}" if lane.legs else "muted"
    canvas.right(0, standing, end=canvas.width - 2)
    roomy = inside.height > 2 + MARK_ROWS + TRACK_ROWS
    columns = lay_out(game, inside.width, 1 + roomy)
    for place, (lines, end) in enumerate(zip(columns.headings, columns.ends, strict=True)):
        ink = "text" if columns.crowded and place % 2 else "muted"
        for y, line in enumerate(lines, 1 + roomy - len(lines)):
            inside.right(y, (line, "bold accent" if place == columns.live else ink), end=end)
    _paint_marks(inside.below(1 + roomy), game, lane, columns, news=news)
    top = 1 + roomy + MARK_ROWS
    track = inside.below(top + (inside.height > top + TRACK_ROWS))
    paint_track(track, game.players[0], lane, columns.name_width)


def _paint_marks(
    canvas: Canvas, game: Decathlon, lane: Lane, columns: Columns, *, news: bool
) -> None:
    (mine, theirs), so_far = lane.totals, game.marks[game.players[0]] or 0
    for y, (name, total) in enumerate([(game.players[0], mine + so_far), (lane.rival, theirs)]):
        canvas.put(0, y, shorten(name, columns.name_width - 1), f"bold {seat_ink(y)}")
        canvas.right(y, (str(total), "bold text"))
    canvas.put(0, 2, _("Lead"), "muted")
    if lane.legs and not so_far:  # else the two totals cover different events
        canvas.right(2, (lead_text(lane.lead), f"bold {lead_ink(lane.lead)}"))
    left_off = columns.hidden - bool(game.options.scores)
    starts, legs = (
        [columns.name_width, *columns.ends][left_off < 0 :],
        lane.legs[max(0, left_off) :],
    )
    ends = starts[1:-1]
    for leg, end in zip(legs, ends, strict=False):
        for y, (mark, other) in enumerate([(leg.mine, leg.theirs), (leg.theirs, leg.mine)]):
            ink = "bold text" if (mark or 0) > (other or 0) else "muted"
            if news and y and leg is lane.legs[-1]:
                ink = f"bold ground on {seat_ink(1)}"  # just revealed
            canvas.right(y, (mark_text(mark), ink), end=end)
        canvas.right(2, (lead_text(leg.lead), lead_ink(leg.lead)), end=end)
    live, *later = ends[len(legs) :]
    for end in (live, *later):
        canvas.put(end - 1, 0, "·", "faint")
        canvas.put(end - 1, 1, "·", "faint")
    canvas.put(live - 1, 1, "?", f"bold {seat_ink(1)}")
    if isinstance(current := game.position.current, Contest):
        spans: list[Span] = attempt_spans(current, 0)
        while span_width(spans) > live - starts[len(legs)] and len(spans) > 1:
            spans.pop(0)
        canvas.right(0, *spans, end=live)


def paint_track(canvas: Canvas, player: str, lane: Lane, left: int = 0) -> None:
    """The leader is as far along as the game is, and the other a cell behind for each point."""
    left = left or min(canvas.width // 4, max(cell_len(player), cell_len(lane.rival))) + 2
    length = canvas.width - left - 1
    front = length * len(lane.legs) // len(lane.events)
    for y, (name, behind) in enumerate([(player, -lane.lead), (lane.rival, lane.lead)]):
        canvas.put(0, y, shorten(name, left - 1), seat_ink(y))
        canvas.put(left, y, "·" * length + "┃", "faint")
        canvas.put(left, y, "━" * max(0, front - max(0, behind)) + "●", seat_ink(y))
