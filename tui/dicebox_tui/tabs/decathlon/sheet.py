"""The live score sheet: a row for each player, a column for each event."""

from collections.abc import Iterator
from functools import partial

from dicebox import Decathlon
from dicebox.core.language import _, current_language
from dicebox.core.lineup import by_rank
from dicebox.games.decathlon import differences
from dicebox.games.decathlon.rules.events import HONOURS, awards
from dicebox.games.decathlon.rules.position import Contest
from dicebox.games.decathlon.text import NO_MARK, card, medal_name
from dicebox.games.decathlon.tray import running_totals
from dicebox_tui.tabs.decathlon.card import MEDAL_INKS, MEDAL_SIGNS, attempt_spans, has_attempts
from dicebox_tui.tabs.decathlon.columns import Columns, lay_out
from dicebox_tui.ui.canvas import Canvas, Span, shorten_names, span_width
from dicebox_tui.ui.keys import Command, hidden
from dicebox_tui.ui.themes import seat_ink

ROOMY_WIDTH = 100  # from which the headings get two lines

# A player's rows, and whether a line is ruled below them: the results, the attempts of past
# events and the running totals; the results and the running totals; the results alone.
_BLOCKS = ((5, True), (2, True), (2, False), (1, False))


def _heading_rows(width: int) -> int:
    return 1 + (width >= ROOMY_WIDTH)


def _fullest(players: int, width: int, room: int) -> tuple[int, bool, int]:
    """The fullest block that fits the room, or else the barest, and the sheet's height with it."""
    for rows, ruled in _BLOCKS:
        if (height := 2 + _heading_rows(width) + players * (rows + ruled) - ruled) <= room:
            break
    return rows, ruled, height


def sheet_height(players: int, width: int, room: int) -> int:
    return _fullest(players, width, room)[2]


class ScoreSheet:
    """When the players do not all fit, it ranks them and scrolls, and keeps the mover in view."""

    def __init__(self) -> None:
        self._top = 0
        self._page = 0  # the rows to scroll by; 0 if all are in view
        self._laid_out: tuple[object, Columns] | None = None

    def commands(self) -> Iterator[Command]:
        if self._page:
            down, up = partial(self._scroll, self._page), partial(self._scroll, -self._page)
            about = _("Scroll the score sheet")
            yield Command("pagedown", _("Scroll"), down, _("PgUp PgDn"), shown=False, about=about)
            yield hidden("pageup", up)
            yield hidden("wheel-down", partial(self._scroll, 1))
            yield hidden("wheel-up", partial(self._scroll, -1))

    def _scroll(self, by: int) -> None:
        self._top = max(0, self._top + by)

    def paint(self, canvas: Canvas, game: Decathlon) -> None:
        medals = game.options.scoring == "medals"
        title, rules = _("Championship") if medals else _("Score sheet"), game.options.house_rules
        inside = canvas.frame(f"{title} · {differences.name(rules)}" if rules else title)
        if medals:
            key = [(f" {MEDAL_SIGNS[h]} {medal_name(h)} {h} ", MEDAL_INKS[h]) for h in HONOURS]
            canvas.right(0, *key, end=canvas.width - 2)
        rows, ruled, _height = _fullest(len(game.players), canvas.width, canvas.height)
        top = _heading_rows(canvas.width)
        columns = self._columns(game, inside.width, top)
        _paint_headings(inside.part(0, 0, inside.width, top), columns)
        names = shorten_names(game.players, columns.name_width - 3)
        totals = running_totals(game)
        for place, seat in enumerate(self._in_view(canvas, game, inside.height - top)):
            y = top + place * (rows + ruled)
            if ruled and place:
                inside.put(0, y - 1, "─" * inside.width, "faint")
            block = inside.part(0, y, inside.width, rows)
            block.put(0, 0, "▶" if seat == game.seat else " ", "accent")
            block.put(2, 0, names[seat], f"bold {seat_ink(seat)}")
            _paint_results(block, game, seat, columns)
            block.right(0, (str(totals[seat]), "bold text"))

    def _columns(self, game: Decathlon, width: int, lines: int) -> Columns:
        """They change only with the event, and cost as much as the rest of the sheet."""
        key = game.players, game.options, game.event, width, lines, current_language()
        if self._laid_out is None or self._laid_out[0] != key:
            self._laid_out = key, lay_out(game, width, lines)
            self._top = 0  # a new ranking is read from its leader
        return self._laid_out[1]

    def _in_view(self, canvas: Canvas, game: Decathlon, room: int) -> list[int]:
        seats = list(range(len(game.players)))
        self._page = 0 if len(seats) <= room else max(1, room - 1)
        if not self._page:
            return seats
        self._top = min(self._top, len(seats) - self._page)
        shown = list(by_rank(game.standing)[self._top : self._top + room])
        pinned = [] if game.seat is None or game.seat in shown else [game.seat]
        shown = shown[: room - len(pinned)]
        places = _(
            "{first} to {last} of {count}",
            first=self._top + 1,
            last=self._top + len(shown),
            count=len(seats),
        )
        note = (f" {places} ", "muted"), (f"{_('PgUp PgDn')} ", "bold accent")
        canvas.right(canvas.height - 1, *note, end=canvas.width - 2)
        return shown + pinned


def _paint_headings(canvas: Canvas, columns: Columns) -> None:
    canvas.right(canvas.height - 1, ("…" * bool(columns.hidden), "muted"), end=columns.name_width)
    for place, (lines, end) in enumerate(zip(columns.headings, columns.ends, strict=True)):
        ink = "text" if columns.crowded and place % 2 else "muted"
        for y, line in enumerate(lines, canvas.height - len(lines)):
            canvas.right(y, (line, "bold accent" if place == columns.live else ink), end=end)


def _paint_results(block: Canvas, game: Decathlon, seat: int, columns: Columns) -> None:
    done, current, ends = game.position.done, game.position.current, columns.ends[:-1]
    total = dict(game.options.scores).get(game.players[seat], 0)
    if game.options.scores and not columns.hidden:
        block.right(0, (f"{total:+}" if total else "", "muted"), end=ends.pop(0))
    left_off = max(0, columns.hidden - bool(game.options.scores))
    total += sum(awards(past.results, game.options.scoring)[seat] for past in done[:left_off])
    done = done[left_off:]
    if done and block.height > 1:
        block.write(2, block.height - 1, (_("so far"), "faint"))
    for contest, end in zip(done, ends, strict=False):
        gain = awards(contest.results, game.options.scoring)[seat]
        total += gain
        block.right(0, *_result(game, contest, seat, gain), end=end)
        attempts = card(contest, seat)[-3:] if block.height > 2 and has_attempts(contest) else []
        for y, attempt in enumerate(attempts, 1):
            block.right(
                y, (attempt if len(attempt) < 5 else attempt[:2] + attempt[-1], "faint"), end=end
            )
        if block.height > 1:
            block.right(block.height - 1, (str(total), seat_ink(seat)), end=end)
    for end in ends[len(done) :]:
        block.put(end - 1, 0, "·", "faint")
    if isinstance(current, Contest) and (spans := attempt_spans(current, seat)):
        start = [columns.name_width, *columns.ends][columns.live or 0]
        while span_width(spans) > ends[len(done)] - start and len(spans) > 1:
            spans.pop(0)
        block.right(0, *spans, end=ends[len(done)])


def _result(game: Decathlon, contest: Contest, seat: int, gain: int) -> list[Span]:
    result = contest.results[seat]
    if result is None:
        return [(NO_MARK, "bad")]
    if game.options.scoring == "medals" and gain:
        return [(f"{MEDAL_SIGNS[gain]}{result}", f"bold {MEDAL_INKS[gain]}")]
    best = max(other for other in contest.results if other is not None)
    return [(str(result), "bold text" if result == best else "text")]
