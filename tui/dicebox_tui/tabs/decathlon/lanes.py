"""The stadium: a lane for each player, showing their mark and the attempt under way."""

from rich.cells import cell_len

from dicebox import Decathlon
from dicebox.games.decathlon.rules.events import EVENTS, AnyShape
from dicebox.games.decathlon.rules.heights import Bar, Heights
from dicebox.games.decathlon.rules.position import Contest
from dicebox.games.decathlon.rules.rounds import Rounds
from dicebox.games.decathlon.rules.shapes import worth
from dicebox.games.decathlon.tray import mark_to_beat
from dicebox_tui.ui.canvas import Canvas, shorten_names
from dicebox_tui.ui.themes import seat_ink

NAME_WIDTH = 11
FIELD_LENGTH = 40


def running_mark(contest: Contest) -> int:
    """What the attempt under way is worth so far, or the height being tried."""
    if isinstance(contest, Heights):
        return contest.height
    return worth(contest.shape, contest.attempt.kept)


def _longest(shape: AnyShape) -> int:
    if isinstance(shape, Bar):
        return shape.heights[-1]
    return FIELD_LENGTH if shape in EVENTS.values() else max(shape.possible_marks)


def paint_lanes(canvas: Canvas, game: Decathlon, contest: Contest) -> None:
    results, leader = contest.results, mark_to_beat(contest)
    longest = _longest(contest.shape)
    left = max(NAME_WIDTH, min(max(map(cell_len, game.players)) + 2, canvas.width // 4))
    width, names = canvas.width - left - 5, shorten_names(game.players, left - 2)

    def column(mark: int) -> int:
        return left + round((width - 1) * min(1, max(0, mark / longest)))

    for y, seat in enumerate(contest.order):
        ink, best = seat_ink(seat), results[seat]
        canvas.put(0, y, names[seat], ink)
        canvas.put(left, y, "·" * width, "faint")
        if best is not None:
            canvas.put(left, y, "━" * (column(best) - left) + "●", ink)
            canvas.right(y, (str(best), f"bold {ink}"))
        if isinstance(contest, Heights):
            if not contest.is_out(seat):
                canvas.put(column(contest.height), y, "┃", "accent")
            elif (best or 0) < contest.height:  # a mark from the score pad may be above the bar
                canvas.put(column(contest.height), y, "✕", "bad")
        elif leader is not None and best != leader[0]:
            canvas.put(column(leader[0]), y, "┆", "muted")
        if isinstance(contest, Rounds) and not contest.over and seat == contest.seat:
            canvas.put(column(running_mark(contest)), y, "▶", "bold accent")
