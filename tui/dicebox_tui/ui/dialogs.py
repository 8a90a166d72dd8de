"""Boxes over the screen: a question, a form, a list."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.widget import Widget

from dicebox.language import _
from dicebox_tui.ui.canvas import Action, Canvas, Span, wrap
from dicebox_tui.ui.fields import Field, Row, TextField
from dicebox_tui.ui.keys import Command, hidden
from dicebox_tui.ui.panel import Panel
from dicebox_tui.ui.screen import KeyScreen

TEXT_WIDTH = 56


class Dialog(KeyScreen):
    def __init__(self, heading: str) -> None:
        super().__init__()
        self.heading = heading

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with Vertical(id="box") as box:
            box.border_title = Content(self.heading)
            yield from self.body()
            yield Panel(self.paint_notice, "notice")
        yield Panel(self.paint_keys, "keys")

    def close_then(self, action: Action) -> None:
        self.close()
        action()


class Confirm(Dialog):
    """A question. Only y goes ahead, so that a stray Enter cannot lose anything."""

    def __init__(self, heading: str, question: str, yes: str, action: Action) -> None:
        super().__init__(heading)
        self.question, self.yes, self.action = question, yes, action

    def body(self) -> Iterable[Widget]:
        panel = Panel(lambda canvas: canvas.paragraph(0, self.question))
        panel.styles.height = len(wrap(self.question, TEXT_WIDTH))
        yield panel

    def commands(self) -> Sequence[Command]:
        return [
            Command(f"{_('y')} y", self.yes, partial(self.close_then, self.action)),
            Command("escape enter n q", _("Cancel"), self.close),
        ]


class Form(Dialog):
    """Rows of fields. Enter submits from any of them, and an error leaves them as they were."""

    def __init__(self, heading: str, verb: str) -> None:
        super().__init__(heading)
        self.verb = verb

    def rows(self) -> Iterable[Widget]:
        raise NotImplementedError

    def submit(self) -> None:
        """Act on the fields and close, or raise a `DiceboxError`."""
        raise NotImplementedError

    def body(self) -> Iterable[Widget]:
        yield VerticalScroll(*self.rows(), can_focus=False)

    def on_mount(self) -> None:
        if grid := self._grid():  # a form that opens as the app quits gets no rows
            self.set_focus(grid[0][0])

    def on_descendant_focus(self) -> None:
        self.redraw()

    def _grid(self) -> list[list[Widget]]:
        rows = ([field for field in row.fields if field.can_focus] for row in self.query(Row))
        return [row for row in rows if row]

    def _next_row(self, by: int) -> None:
        grid = self._grid()
        for y, row in enumerate(grid):
            if self.focused in row:
                other = grid[(y + by) % len(grid)]
                self.set_focus(other[min(row.index(self.focused), len(other) - 1)])
                return
        self.set_focus(grid[0][0])

    def commands(self) -> Sequence[Command]:
        several = sum(map(len, self._grid())) > 1
        return [
            Command("enter", self.verb, self.submit),
            Command("escape", _("Cancel"), self.close),
            Command("down", _("Field"), partial(self._next_row, 1), "↑↓ Tab", several),
            hidden("up", partial(self._next_row, -1)),
            hidden("tab", self.focus_next),
            hidden("shift+tab", self.focus_previous),
            *(self.focused.commands() if isinstance(self.focused, Field) else ()),
        ]


class Prompt(Form):
    """One line of text. `accept` may raise a `DiceboxError`, or return what to do once closed."""

    def __init__(
        self,
        heading: str,
        verb: str,
        label: str,
        field: TextField,
        accept: Callable[[str], Action | None],
    ) -> None:
        super().__init__(heading, verb)
        self.label, self.field, self.accept = label, field, accept

    def rows(self) -> Iterable[Widget]:
        yield Row(self.label, self.field)

    def submit(self) -> None:
        self.close_then(self.accept(self.field.value) or (lambda: None))


class ListScreen(Dialog):
    """Lines that scroll, made only as they come into view. With `choose`, a menu."""

    def __init__(
        self,
        heading: str,
        count: int,
        line: Callable[[int], Sequence[Span]],
        choose: Callable[[int], object] | None = None,
        *,
        start: int = 0,
        closers: str = "",
    ) -> None:
        super().__init__(heading)
        self.count, self.line, self.choose, self.closers = count, line, choose, closers
        self.cursor, self.top, self.page = max(0, start), max(0, start), 1

    def body(self) -> Iterable[Widget]:
        panel = Panel(self._paint_lines, "lines")
        panel.styles.height = max(1, min(self.count, 200))
        yield panel

    def move(self, by: int) -> None:
        if self.choose:
            self.cursor = max(0, min(self.count - 1, self.cursor + by))
        else:
            self.top = max(0, min(self.count - self.page, self.top + by))

    def pick(self, index: int) -> None:
        self.close()
        if self.choose:
            self.choose(index)

    def commands(self) -> Sequence[Command]:
        picks = bool(self.choose and self.count)
        moving = _("Cursor") if picks else _("Scroll")
        return [
            Command("enter", _("Choose"), partial(self.pick, self.cursor))
            if picks
            else hidden("enter", self.close),
            Command(
                "down wheel-down",
                moving,
                partial(self.move, 1),
                "↑↓",
                picks or self.count > self.page,
            ),
            hidden("up wheel-up", partial(self.move, -1)),
            hidden("pagedown space", partial(self.move, self.page)),
            hidden("pageup", partial(self.move, -self.page)),
            hidden("end", partial(self.move, self.count)),
            hidden("home", partial(self.move, -self.count)),
            Command(f"escape q {self.closers}", _("Close"), self.close),
        ]

    def _paint_lines(self, canvas: Canvas) -> None:
        if canvas.height != self.page:
            self.page = canvas.height
            self.call_after_refresh(self.redraw)  # the footer offers scrolling only if it is of use
        if self.choose:
            self.top = max(min(self.top, self.cursor), self.cursor - self.page + 1)
        self.top = max(0, min(self.top, self.count - self.page))
        text = canvas.part(0, 0, canvas.width - (self.count > self.page), canvas.height)
        for y, index in enumerate(range(self.top, min(self.count, self.top + self.page))):
            spans = self.line(index)
            if not self.choose:
                text.write(0, y, *spans)
                continue
            text.target(0, y, text.width, 1, partial(self.pick, index))
            if index == self.cursor:
                text.put(0, y, "▶".ljust(text.width), "accent on bar")
                spans = [(words, f"{ink} on bar") for words, ink in spans]
            text.write(2, y, *spans)
        if self.count > self.page:
            thumb = self.top * (self.page - 1) // (self.count - self.page)
            for y in range(self.page):
                canvas.put(canvas.width - 1, y, *(("█", "muted") if y == thumb else ("│", "faint")))


def pager(heading: str, lines: Sequence[Sequence[Span]], closers: str = "") -> ListScreen:
    return ListScreen(heading, len(lines), lines.__getitem__, closers=closers)
