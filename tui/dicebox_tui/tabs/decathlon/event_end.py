"""The end of an event: who won it, the medals, the standings, and what comes next."""

from collections.abc import Callable, Iterator, Sequence

from rich.cells import cell_len

from dicebox import Decathlon
from dicebox.core.language import _
from dicebox.core.lineup import ranked
from dicebox.games.decathlon.rules.events import awards
from dicebox.games.decathlon.text import (
    NO_MARK,
    event_name,
    event_verdict,
    medal_name,
    total_name,
    whereabouts,
)
from dicebox.play.commentary import new_leader, rule
from dicebox.play.lane import Lane
from dicebox.spec.registry import tell_last
from dicebox_tui.tabs.decathlon.arena import stage_note
from dicebox_tui.tabs.decathlon.card import MEDAL_INKS, MEDAL_SIGNS
from dicebox_tui.tabs.decathlon.race_sheet import lead_ink, paint_track
from dicebox_tui.tabs.decathlon.turn import TurnLine, paint_turn
from dicebox_tui.tabs.log import fitted, in_colour
from dicebox_tui.ui.canvas import Canvas, Span, shorten_names
from dicebox_tui.ui.dice import LARGE_HEIGHT, SMALL_HEIGHT
from dicebox_tui.ui.themes import seat_ink

TEXT_ROWS = 5  # the last move, the verdict, the lists' titles, the next event and the turn

Line = tuple[Span, int, str]  # a medal or a place, a seat, and its figure


def paint_event_end(
    canvas: Canvas,
    game: Decathlon,
    paint_dice: Callable[[Canvas], object],
    turn: TurnLine,
    lane: Lane | None = None,
) -> None:
    event = game.options.events[len(game.position.done) - 1]
    inside = canvas.frame(_("{event}: the results", event=event_name(event)), "", "gold")
    rows = min(len(game.players), inside.height - TEXT_ROWS)
    explains = inside.height > TEXT_ROWS + rows  # the next event's rule
    spare = inside.height - TEXT_ROWS - rows - explains
    dice = next((height for height in (LARGE_HEIGHT, SMALL_HEIGHT) if spare > height), 0)
    gap = min(2, (spare - dice) // 3) or int(spare - dice > 1)
    y = max(0, (spare - dice - 3 * gap) // 2)

    told = in_colour(game, -1, tell_last(game), "muted")
    inside.centre(y, *fitted(told, inside.width))
    if dice:
        paint_dice(inside.part(0, y + 1, inside.width, dice))
    y += 1 + dice + gap * (spare - dice > 2)
    won = event_verdict(game, shorten_names(game.players, inside.width // 4))
    inside.centre(y, (lane.told(lane.legs[-1]) if lane else f"★ {won} ★", "bold gold"))
    if leader := new_leader(game.undo(), game):
        canvas.right(0, (f" {leader} ", "bold ground on gold"), end=canvas.width - 2)
    y += 1 + gap
    if len(game.players) > 1:
        _paint_lists(inside.part(0, y, inside.width, rows + 1), game)
    elif lane:
        inside.centre(y, (lane.standing(), f"bold {lead_ink(lane.lead)}"))
        if not dice and gap > 1:
            paint_track(inside.below(y + 1), game.players[0], lane)
    else:
        inside.centre(y, (f"{total_name(game)} ", "muted"), (str(game.standing[0]), "bold text"))
    y = min(y + rows + 1 + gap, inside.height - 2 - explains)
    coming = f"{whereabouts(game)} · {stage_note(game)}"
    inside.centre(y, (f"{_('Next:')} ", "muted"), (coming, "primary"))
    if explains:
        y += 1
        inside.centre(y, (rule(game), "muted"))
    paint_turn(inside.below(min(y + 1 + gap // 2, inside.height - 1)), turn)


def _paint_lists(canvas: Canvas, game: Decathlon) -> None:
    width = min(max(map(cell_len, game.players)) + 18, canvas.width // 2 - 2)
    lists = (_("This event"), _medals(game)), (_("Standings"), _standings(game))
    for x, (title, lines) in zip((-width - 2, 2), lists, strict=True):
        part = canvas.part(canvas.width // 2 + x, 0, width, canvas.height)
        _paint_list(part, game, title, list(lines)[: canvas.height - 1])


def _medals(game: Decathlon) -> Iterator[Line]:
    contest = game.position.done[-1]
    results, honours = contest.results, awards(contest.results, "medals")
    for seat in sorted(contest.order, key=lambda s: (results[s] is None, -(results[s] or 0))):
        won, result = honours[seat], results[seat]
        medal = (f"{MEDAL_SIGNS[won]} {medal_name(won)}", MEDAL_INKS[won]) if won else ("", "text")
        yield medal, seat, NO_MARK if result is None else str(result)


def _standings(game: Decathlon) -> Iterator[Line]:
    place = 1
    for seats in ranked(range(len(game.players)), game.standing):
        yield from (((f"{place}.", "muted"), seat, str(game.standing[seat])) for seat in seats)
        place += len(seats)


def _paint_list(canvas: Canvas, game: Decathlon, title: str, lines: Sequence[Line]) -> None:
    x = canvas.write(0, 0, (f"{title} ", "muted"))
    canvas.put(x, 0, "─" * canvas.width, "faint")
    indent = max((cell_len(first[0]) for first, _seat, _figure in lines), default=0) + 1
    names = shorten_names(game.players, canvas.width - indent - 5)
    for y, (first, seat, figure) in enumerate(lines, 1):
        canvas.write(0, y, first)
        canvas.write(indent, y, (names[seat], f"bold {seat_ink(seat)}"))
        canvas.right(y, (figure, "bold text"))
