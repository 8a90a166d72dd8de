"""What the Tables tab draws."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.cells import cell_len

from dicebox.language import _, plural
from dicebox.narration import narrator
from dicebox_tui.server.player.wording import aids_line, seat_state, status, ticket_line
from dicebox_tui.server.views import TableView
from dicebox_tui.ui.canvas import Action, Canvas
from dicebox_tui.ui.dice import SMALL_HEIGHT, Die, Look, draw_dice
from dicebox_tui.ui.themes import seat_ink

WELCOME_ROWS = 15
CARD_WIDTH = 52
TILE_ROWS = 3
ENTRY_ROWS = 3
INVITATION_ROWS = 3


def paint_welcome(canvas: Canvas, name: str, ways: Sequence[tuple[str, str, Action]]) -> None:
    """For someone with no table: each way to begin, with its key."""
    inside = canvas.frame(_("Tables"))
    y = max(0, (inside.height - WELCOME_ROWS) // 2)
    if inside.height >= WELCOME_ROWS:
        dice = [Die(face, Look.LIT if face == 6 else Look.LOOSE) for face in (4, 6, 5)]
        draw_dice(inside.part(0, y, inside.width, SMALL_HEIGHT), dice)
        y += SMALL_HEIGHT
    inside.centre(y, (_("Welcome, {name}!", name=name), "bold text"))
    inside.centre(y + 2, (_("Were you given a code? Just type it."), "bold accent"))
    width = 5 + max(cell_len(label) for _key, label, _action in ways)
    x = max(0, (inside.width - width) // 2)
    for row, (key, label, action) in enumerate(ways, y + 4):
        inside.write(x, row, (f"{key:>3}  ", "bold accent"), (label, "text"))
        inside.target(x, row, width, 1, action)


def paint_list(
    canvas: Canvas, views: Sequence[TableView], chosen: TableView, choose: Callable[[str], object]
) -> None:
    room = max(1, (canvas.height - 1) // ENTRY_ROWS)
    place = views.index(chosen)
    note = f"{place + 1}/{len(views)}" if len(views) > room else ""
    inside = canvas.frame(_("Your tables"), note)
    first = max(0, min(place - room // 2, len(views) - room))
    for row, view in enumerate(views[first : first + room]):
        y, here = row * ENTRY_ROWS, view is chosen
        inside.write(
            0,
            y,
            ("▶ " if here else "  ", "accent"),
            (f"{view.code} ", "bold accent" if here else "bold text"),
            (narrator(view.opening.kind).title(), "text" if here else "muted"),
        )
        inside.write(2, y + 1, status(view))
        inside.target(0, y, inside.width, 2, partial(choose, view.code))


def _paint_code(canvas: Canvas, code: str) -> None:
    """Each character on a tile, like a die."""
    x = (canvas.width - 8 * len(code) + 1) // 2
    for place, character in enumerate(code):
        tile = canvas.part(x + 8 * place, 0, 7, TILE_ROWS)
        tile.frame(ink="accent").centre(0, (character, "bold text"))


def _paint_seats(canvas: Canvas, view: TableView) -> None:
    crowded = len(view.seats) > canvas.height
    shown = view.seats[: canvas.height - crowded]
    states = [seat_state(view, seat) for seat in shown]
    column = canvas.width - 6 - max(cell_len(text) for text, _ink in [*states, (" " * 12, "")])
    for place, seat in enumerate(shown):
        to_move = view.started and place == view.turn
        ink = "muted" if seat.open else f"bold {seat_ink(place)}"
        spans = ("▶ " if to_move else "  ", "accent"), (seat.name, ink)
        canvas.part(0, place, column - 1, 1).write(0, 0, *spans)
        canvas.write(column, place, states[place])
        if view.started:
            canvas.right(place, (str(seat.score), "bold text"))
    if crowded:
        more = _("and {count} more", count=len(view.seats) - len(shown))
        canvas.write(2, len(shown), (more, "muted"))


def paint_table(canvas: Canvas, view: TableView, invitation: str) -> None:
    watching = plural("{count} watcher", "{count} watchers", view.watchers) if view.watchers else ""
    inside = canvas.frame(narrator(view.opening.kind).title(), watching)
    notes = [(aids_line(view.aids), "muted")]
    if not view.started:
        notes.insert(0, (_("The game starts when every seat is taken."), "text"))
    if view.ticket and not view.over:
        notes.append((ticket_line(view), "warn"))
    spare = inside.height - len(notes) - len(view.seats) - INVITATION_ROWS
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
        min(len(view.seats), inside.height - y - len(notes)),
        min(CARD_WIDTH, inside.width),
    )
    _paint_seats(inside.part((inside.width - width) // 2, y, width, rows), view)
    y = min(y + rows + 1, inside.height - len(notes))
    for row, span in enumerate(notes, y):
        inside.centre(row, span)
