"""What the Tables tab draws."""

from collections.abc import Sequence

from rich.cells import cell_len

from dicebox.core.language import _
from dicebox.server.http.links import QR_MARGIN, qr_rows
from dicebox.spec.registry import KINDS
from dicebox.tables.views import ListedTable, TableView
from dicebox.tables.wording import (
    aids_line,
    ask_line,
    bench_state,
    limit_line,
    listed_status,
    offer_line,
    person_label,
    pools_line,
    rules_line,
    seat_state,
    shown_bench,
    table_title,
)
from dicebox_tui.screens.welcome import paint_games
from dicebox_tui.ssh.spans import some_of
from dicebox_tui.ui.canvas import Action, Canvas, shorten, wrap
from dicebox_tui.ui.dice import SMALL_HEIGHT, Die, Look, draw_dice
from dicebox_tui.ui.themes import seat_ink

WELCOME_ROWS = 7
GAMES_WIDTH = 70
CARD_WIDTH, NARROWEST_CARD = 52, 46
TILE_ROWS = 3
LISTED_ROWS = 8
INVITATION_ROWS, OTHER_NOTES = 3, 4


def paint_welcome(canvas: Canvas, name: str, ways: Sequence[tuple[str, str, Action]]) -> None:
    """For someone with no table: each way to begin, with its key."""
    inside = canvas.frame(_("Tables"))
    games = len(KINDS) + 1
    roomy = inside.width >= GAMES_WIDTH and inside.height >= WELCOME_ROWS + games
    rows = WELCOME_ROWS + games * roomy
    y = max(0, (inside.height - rows) // 2)
    if inside.height >= rows + SMALL_HEIGHT:
        y = (inside.height - rows - SMALL_HEIGHT) // 2
        dice = [Die(face, Look.LIT if face == 6 else Look.LOOSE) for face in (4, 6, 5)]
        draw_dice(inside.part(0, y, inside.width, SMALL_HEIGHT), dice)
        y += SMALL_HEIGHT
    inside.centre(y, (_("Welcome, {name}!", name=name), "bold text"))
    if roomy:
        paint_games(inside.part((inside.width - GAMES_WIDTH) // 2, y + 2, inside.width, games))
        y += games
    inside.centre(y + 2, (_("Were you given a code? Just type it."), "bold accent"))
    keys = max(cell_len(key) for key, _label, _action in ways)
    width = keys + 2 + max(cell_len(label) for _key, label, _action in ways)
    x = max(0, (inside.width - width) // 2)
    for row, (key, label, action) in enumerate(ways, y + 4):
        inside.write(x, row, (f"{key:>{keys}}  ", "bold accent"), (label, "text"))
        inside.target(x, row, width, 1, action)


def paint_listed(canvas: Canvas, table: ListedTable) -> None:
    inside = canvas.frame(table_title(table), "" if table.invited_by else _("listed"))
    y = max(0, inside.height - LISTED_ROWS) // 2
    _paint_code(inside.below(y), table.code)
    inside.centre(y + TILE_ROWS + 1, (some_of(table.names, inside.width), "bold text"))
    inside.centre(y + TILE_ROWS + 2, listed_status(table))
    inside.centre(y + TILE_ROWS + 3, (shorten(rules_line(table), inside.width), "primary"))
    inside.centre(y + TILE_ROWS + 4, (aids_line(table.aids), "muted"))
    if table.turn_limit:
        inside.centre(y + TILE_ROWS + 5, (limit_line(table.turn_limit), "muted"))


def _paint_code(canvas: Canvas, code: str) -> None:
    """Each character on a tile, like a die."""
    x = (canvas.width - 8 * len(code) + 1) // 2
    for place, character in enumerate(code):
        tile = canvas.part(x + 8 * place, 0, 7, TILE_ROWS)
        tile.frame(ink="accent").centre(0, (character, "bold text"))


def _paint_seats(canvas: Canvas, view: TableView) -> None:
    states = [seat_state(view, seat)[0] for seat in view.people[: canvas.height]]
    column = canvas.width - 6 - max(map(cell_len, [*states, " " * 12]))
    if view.master:
        canvas.part(0, 0, column - 1, 1).write(2, 0, (person_label(view, view.master), "bold gold"))
        canvas.write(column, 0, seat_state(view, view.master))
        canvas = canvas.below(1)
    crowded = len(view.seats) > canvas.height
    shown = view.seats[: canvas.height - crowded]
    for place, seat in enumerate(shown):
        to_move = view.started and place == view.turn
        ink = "muted" if seat.open else f"bold {seat_ink(place)}"
        spans = ("▶ " if to_move else "  ", "accent"), (person_label(view, seat), ink)
        canvas.part(0, place, column - 1, 1).write(0, 0, *spans)
        canvas.write(column, place, seat_state(view, seat))
        if view.started:
            canvas.right(place, (str(seat.score), "bold text"))
    if crowded:
        more = _("and {count} more", count=len(view.seats) - len(shown))
        canvas.write(2, len(shown), (more, "muted"))


def _paint_qr(canvas: Canvas, x: int, y: int, rows: Sequence[str]) -> None:
    for row, cells in enumerate(rows, y):
        canvas.put(x, row, cells, "white on black")


def _qr_that_fits(canvas: Canvas, link: str, columns: int = 0) -> Sequence[str]:
    """With a row for the link, and so many columns beside it. Only its margin can give way."""
    for rows in (qr_rows(link, margin) for margin in range(QR_MARGIN, 1, -1)):
        if canvas.fine and len(rows) < canvas.height and len(rows[0]) + columns <= canvas.width:
            return rows
    return ()


def paint_link(canvas: Canvas, link: str, notes: Sequence[str] = ()) -> None:
    """A whole screen, for where the tab has no room for the code."""
    y = 0 if link else canvas.height // 3
    for note, ink in zip(notes, ("bold accent", "muted"), strict=False):
        y = canvas.paragraph(y, note, ink, centred=True)
    if not link:
        return
    canvas, lines = canvas.below(y), wrap(link, canvas.width)
    if rows := _qr_that_fits(canvas.below(len(lines) - 1), link):
        y = (canvas.height - len(rows) - len(lines)) // 2
        _paint_qr(canvas, (canvas.width - len(rows[0])) // 2, y, rows)
        y += len(rows)
    else:
        why = _("The QR code needs a larger window, and a terminal with Unicode.")
        y = canvas.paragraph(canvas.height // 3, why, "muted", centred=True) + 1
    canvas.paragraph(y, link, "bold text", centred=True)


def paint_table(canvas: Canvas, view: TableView, invitation: str) -> None:
    """With its link below, and its QR code beside it if there is room."""
    if view.link and not view.over:
        rows = _qr_that_fits(canvas, view.link, NARROWEST_CARD)
        bottom, width = canvas.height - 1, canvas.width
        if len(view.link) <= width:  # part of one would look like a link, and lead nowhere
            canvas.centre(bottom, (view.link, "bold text"))
        if rows:
            width -= len(rows[0]) + 2
            _paint_qr(canvas, width + 1, (bottom - len(rows)) // 2, rows)
        canvas = canvas.part(0, 0, width, bottom)
    _paint_card(canvas, view, invitation)


def _paint_card(canvas: Canvas, view: TableView, invitation: str) -> None:
    inside = canvas.frame(table_title(view), _("listed") if view.listed else "")
    coming = view.live_offer or view
    notes = [(aids_line(coming.aids), "muted")]
    if not view.started and (rules := rules_line(view)):
        room = max(1, inside.height - len(view.people) - INVITATION_ROWS - OTHER_NOTES)
        if len(lines := wrap(rules, inside.width)) > room:  # the seats come first
            lines[room - 1 :] = [shorten(" ".join(lines[room - 1 :]), inside.width)]
        notes[:0] = [(line, "primary") for line in lines]
    if view.fixed_pools:
        notes.append((pools_line(view), "muted"))
    if coming.turn_limit:
        notes.append((limit_line(coming.turn_limit), "muted"))
    if not view.started:
        notes.insert(0, (_("The game starts when every seat is taken."), "text"))
    if view.watchers:
        label = f"{_('Watching:')} "
        notes.insert(0, (label + some_of(view.watchers, inside.width - cell_len(label)), "primary"))
    notes[:0] = [
        (f"{seat.name} · {bench_state(seat)[0]}", "primary") for seat in shown_bench(view)[:2]
    ]
    if view.asks or view.offer:
        notes.insert(
            0, (ask_line(view, view.asks[0]) if view.asks else offer_line(view), "bold accent")
        )
    notes = [(line, ink) for text, ink in notes for line in wrap(text, inside.width)]
    spare = inside.height - len(notes) - len(view.people) - INVITATION_ROWS
    y = max(0, spare - TILE_ROWS - 2) // 3
    if spare >= TILE_ROWS:
        _paint_code(inside.below(y), view.code)
        y += TILE_ROWS
    ask = _("To watch, friends run") if view.started else _("To join, friends run")
    inside.centre(y, (ask, "muted"))
    inside.centre(y + 1, (invitation, "bold text"))
    inside.centre(y + 2, (f"{_('and type the code')} ", "muted"), (view.code, "bold accent"))
    y += INVITATION_ROWS + (spare > TILE_ROWS)
    rows, width = (
        min(len(view.people), inside.height - y - len(notes)),
        min(CARD_WIDTH, inside.width),
    )
    _paint_seats(inside.part((inside.width - width) // 2, y, width, rows), view)
    y = min(y + rows + 1, inside.height - len(notes))
    for row, span in enumerate(notes, y):
        inside.centre(row, span)
