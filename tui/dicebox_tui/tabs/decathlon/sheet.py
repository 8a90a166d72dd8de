"""The live score sheet: a row for each player, a column for each event."""

from itertools import accumulate

from rich.cells import cell_len

from dicebox import Decathlon
from dicebox.decathlon.rules.events import HONOURS, awards
from dicebox.decathlon.rules.game import Contest
from dicebox.decathlon.rules.heights import Heights
from dicebox.decathlon.text import NO_MARK, card, event_name, medal_name, total_name
from dicebox.language import _
from dicebox_tui.ui.canvas import Canvas, Span, shorten, span_width
from dicebox_tui.ui.themes import seat_ink

MEDAL_INKS = dict(zip(HONOURS, ("gold", "silver", "bronze"), strict=True))
MEDAL_SIGNS = dict(zip(HONOURS, "★◆●", strict=True))
HEADING_ROWS = 3  # with the border
TOTAL_WIDTH = 6
LIVE_WIDTH = 12


def heading(event: str, width: int) -> str:
    """The event's name if it fits, and else four cells of it."""
    if cell_len(name := event_name(event)) < width:
        return name
    short = {
        "long-jump": _("Long"),
        "shot-put": _("Shot"),
        "high-jump": _("High"),
        "hurdles": _("110h"),
        "discus": _("Disc"),
        "pole-vault": _("Pole"),
        "javelin": _("Jav"),
    }
    return short.get(event, event[:4])


def rows_each(players: int, room: int) -> int:
    """1 for results alone; 2 adds running totals; 5 adds the attempts of past events."""
    return next((rows for rows in (5, 2) if players * rows <= room - HEADING_ROWS), 1)


def paint_sheet(canvas: Canvas, game: Decathlon) -> None:
    medals = game.options.scoring == "medals"
    inside = canvas.frame(_("Championship") if medals else _("Score sheet"))
    if medals:
        key = [(f" {MEDAL_SIGNS[h]} {medal_name(h)} {h} ", MEDAL_INKS[h]) for h in HONOURS]
        canvas.right(0, *key, end=canvas.width - 2)
    rows = rows_each(len(game.players), canvas.height)
    seats = _visible_seats(game, (inside.height - 1) // rows)
    if hidden := len(game.players) - len(seats):
        canvas.right(canvas.height - 1, (f" +{hidden} ", "muted"), end=canvas.width - 2)

    events, now = game.options.events, len(game.position.done)
    others = len(events) - (not game.over)
    room = inside.width - TOTAL_WIDTH - LIVE_WIDTH * (not game.over)
    name_width = min(max(map(cell_len, game.players)) + 2, max(10, room - 5 * others))
    width = min(10, (room - name_width) // max(1, others))
    live_width = min(36, LIVE_WIDTH + room - name_width - width * others)
    widths = [live_width if place == now else width for place in range(len(events))]
    ends = list(accumulate(widths, initial=name_width))[1:]

    for place, event in enumerate(events):
        name = heading(event, widths[place])
        inside.right(0, (name, "bold accent" if place == now else "muted"), end=ends[place])
    inside.right(0, (shorten(total_name(game), 4 if medals else 5).replace("…", "."), "muted"))
    for y, seat in enumerate(seats):
        block = inside.part(0, 1 + y * rows, inside.width, rows)
        block.put(0, 0, "▶" if seat == game.seat else " ", "accent")
        block.put(2, 0, shorten(game.players[seat], name_width - 2), f"bold {seat_ink(seat)}")
        _paint_results(block, game, seat, ends, live_width)
        block.right(0, (str(game.standing[seat]), "bold text"))


def _visible_seats(game: Decathlon, room: int) -> list[int]:
    """Everyone if they fit; or else the leaders, and the player to move."""
    seats = list(range(len(game.players)))
    if len(seats) <= room:
        return seats
    ranked = sorted(seats, key=lambda seat: -game.standing[seat])[:room]
    return ranked if game.seat is None or game.seat in ranked else [*ranked[:-1], game.seat]


def _paint_results(
    block: Canvas, game: Decathlon, seat: int, ends: list[int], live_width: int
) -> None:
    total, done, current = 0, game.position.done, game.position.current
    for contest, end in zip(done, ends, strict=False):
        gain = awards(contest.results, game.options.scoring)[seat]
        total += gain
        block.right(0, *_result(game, contest, seat, gain), end=end)
        attempts = card(contest, seat)[-3:] if block.height > 2 and _has_attempts(contest) else []
        for y, attempt in enumerate(attempts, 1):
            block.right(
                y, (attempt if len(attempt) < 5 else attempt[:2] + attempt[-1], "faint"), end=end
            )
        if block.height > 1:
            block.right(block.height - 1, (str(total), "muted"), end=end)
    for end in ends[len(done) :]:
        block.put(end - 1, 0, "·", "faint")
    if isinstance(current, Contest) and (spans := attempt_spans(current, seat)):
        while span_width(spans) > live_width - 1 and len(spans) > 1:
            spans.pop(0)
        block.right(0, *spans, end=ends[len(done)])


def _has_attempts(contest: Contest) -> bool:
    return isinstance(contest, Heights) or contest.shape.attempts > 1


def _result(game: Decathlon, contest: Contest, seat: int, gain: int) -> list[Span]:
    result = contest.results[seat]
    if result is None:
        return [(NO_MARK, "bad")]
    if game.options.scoring == "medals" and gain:
        return [(f"{MEDAL_SIGNS[gain]}{result}", f"bold {MEDAL_INKS[gain]}")]
    best = max(other for other in contest.results if other is not None)
    return [(str(result), "bold text" if result == best else "text")]


def attempt_spans(contest: Contest, seat: int) -> list[Span]:
    def ink(attempt: str) -> str:
        return "bad" if attempt.endswith("x") else "muted" if attempt.endswith("-") else "good"

    return [(f" {attempt}", ink(attempt)) for attempt in card(contest, seat)]


def full_card(game: Decathlon) -> list[list[Span]]:
    """Every attempt of every player, as lines."""
    contests, current = list(game.position.done), game.position.current
    contests += [current] if isinstance(current, Contest) else []
    width = min(20, max(map(cell_len, game.players)))
    medals = game.options.scoring == "medals"
    lines: list[list[Span]] = []
    for event, contest in zip(game.options.events, contests, strict=False):
        lines.append([(event_name(event), "bold primary")])
        honours = awards(contest.results, "medals")
        for seat in contest.order:
            name, result = shorten(game.players[seat], width), contest.results[seat]
            medal = honours[seat] if contest.over else 0
            lines.append(
                [
                    (f"  {name}{' ' * (width - cell_len(name))}", seat_ink(seat)),
                    (f"{NO_MARK if result is None else result:>5} ", "bold text"),
                    (f" {medal_name(medal):<7}" if medals else "", MEDAL_INKS.get(medal, "text")),
                    *(attempt_spans(contest, seat) if _has_attempts(contest) else []),
                ]
            )
    return lines or [[(_("No attempt yet."), "muted")]]
