"""What a table adds around its game: a line of who is there, and in a large window, the chat."""

import time
from collections.abc import Callable

from textual.geometry import Region, Size
from textual.widgets import ContentSwitcher

from dicebox.core.language import _
from dicebox.tables import wording
from dicebox.tables.client import ChatLog
from dicebox.tables.views import TableView
from dicebox.tables.wording import duration, time_left
from dicebox_tui.screens.main import MainScreen
from dicebox_tui.ssh.spans import chat_rows, some_of
from dicebox_tui.ui.canvas import Canvas, Span, span_width
from dicebox_tui.ui.panel import Panel, status_line
from dicebox_tui.ui.themes import seat_ink

PANE_WIDTH, PANE_FROM_WIDTH = 32, 150  # which leaves the game its wide layout
PANE_HEIGHT, PANE_FROM_HEIGHT = 9, 34
BARS_BELOW = 2  # the status line and the footer
HURRY_SECONDS = 20


def pane_edge(window: Size) -> str | None:
    """Where the chat has room beside the game, if anywhere."""
    if window.width >= PANE_FROM_WIDTH:
        return "right"
    return "bottom" if window.height >= PANE_FROM_HEIGHT else None


class Company:
    def __init__(
        self,
        main: MainScreen,
        chat: ChatLog,
        shown: Callable[[], TableView | None],
        open_chat: Callable[[TableView], object],
    ) -> None:
        self._main, self._chat, self._shown, self._open_chat = main, chat, shown, open_chat
        self._line = status_line(self._paint_line, "company")
        self._line.styles.height = 1
        self._pane = Panel(self._paint_pane)
        self._arranged: tuple[bool, str | None] = False, None
        self._ticks = main.set_interval(1, self._line.repaint, pause=True)

    def pane(self) -> Region | None:
        """Where the chat's pane is, if it is on show."""
        (has_line, edge), (width, height) = self._arranged, self._main.app.size
        bottom = height - BARS_BELOW - has_line
        if edge == "right":
            return Region.from_corners(width - PANE_WIDTH, 1, width, bottom)
        return Region.from_corners(0, bottom - PANE_HEIGHT, width, bottom) if edge else None

    def arrange(self) -> None:
        """Show or hide the two, for the tab in front and the window's size."""
        view, main = self._shown(), self._main
        if not main.is_mounted:
            return
        self._ticks.resume() if view and view.deadline else self._ticks.pause()
        edge = pane_edge(main.app.size) if view else None
        if view and edge:
            del self._chat.unread[view.code]
        wanted = bool(view and not main.cramped and _is_worth_a_line(view)), edge
        if wanted == self._arranged:
            return
        self._arranged = wanted
        if self._line.parent is None:
            main.mount(self._line, before="#status")
            main.query_one(ContentSwitcher).mount(self._pane)
        self._line.display, self._pane.display = wanted[0], bool(edge)
        styles = self._pane.styles
        styles.dock = "bottom" if edge == "bottom" else "right"
        styles.width, styles.height = (
            ("100%", PANE_HEIGHT) if edge == "bottom" else (PANE_WIDTH, "100%")
        )

    def _paint_line(self, canvas: Canvas) -> None:
        if view := self._shown():
            end = canvas.right(0, _clock(view))
            spans = _pending(view) or _absences(view, end - 1)
            canvas.part(0, 0, end - 1, 1).write(0, 0, *spans)

    def _paint_pane(self, canvas: Canvas) -> None:
        if not (view := self._shown()):
            return
        inside = canvas.frame(_("Chat"))
        room = inside.height - 1
        lines = self._chat.shown(view.code)[-room:]
        rows = [row for line in lines for row in chat_rows(line, inside.width - 1)]
        for y, row in enumerate(rows[-room:] or [[(wording.silence(self._chat), "muted")]]):
            inside.write(0, y, *row)
        draft = self._chat.drafts.get(view.code) or _("say something…")
        inside.write(0, room, ("/ ", "bold accent"), (draft, "muted"))
        canvas.target(0, 0, canvas.width, canvas.height, lambda: self._open_chat(view))


def _is_worth_a_line(view: TableView) -> bool:
    return bool(_pending(view) or (not view.over and (view.turn_limit or _absences(view, 0))))


def _pending(view: TableView) -> list[Span]:
    if view.asks or view.lent:
        return [
            (
                wording.ask_line(view, view.asks[0]) if view.asks else wording.lent_line(),
                "bold accent",
            )
        ]
    return [(wording.offer_line(view), "accent")] if view.offer else []


def _clock(view: TableView) -> Span:
    if view.overdue:
        return _("Time is up: a bot plays this turn."), "bold warn"
    if view.over or not view.turn_limit:
        return "", "muted"
    limit = _("{time} a turn", time=duration(view.turn_limit))
    if view.deadline is None:
        return limit, "muted"
    ink = "bold warn" if view.deadline - time.time() < HURRY_SECONDS else "muted"
    return f"{limit} · {time_left(view.deadline)}", ink


def _absences(view: TableView, width: int) -> list[Span]:
    """Each seat that is away or has a bot; where that is too long, their names by kind."""
    places = enumerate(view.people, -bool(view.master))
    seats = [(at, seat) for at, seat in places if seat.bot or not seat.present]
    spans: list[Span] = []
    for at, seat in seats:
        text, ink = wording.seat_state(view, seat)
        spans += (seat.name, f"bold {seat_ink(at)}"), (f" {text}   ", ink)
    if span_width(spans) - 3 <= width:
        return spans
    away = [seat.name for _at, seat in seats if not seat.bot]
    bots = [seat.name for _at, seat in seats if seat.bot]
    kinds = [kind for kind in ((_("Away:"), away, "warn"), (_("Bots:"), bots, "muted")) if kind[1]]
    return [
        (f"{label} {some_of(names, width // len(kinds) - len(label) - 3)}  ", ink)
        for label, names, ink in kinds
    ]
