"""Boxes over the screen: a question, a form, a list."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget

from dicebox.language import _
from dicebox_tui.ui.canvas import Action, Span, wrap
from dicebox_tui.ui.fields import Field, Row, TextField
from dicebox_tui.ui.keys import Command, hidden
from dicebox_tui.ui.line_list import LineList
from dicebox_tui.ui.panel import Panel
from dicebox_tui.ui.screen import KeyScreen

TEXT_WIDTH = 56
LIST_MARGIN = 4  # rows: the box's borders, the notice and the footer


class Dialog(KeyScreen, ModalScreen[None], inherit_bindings=False):
    DEFAULT_CSS = """
    Dialog { align: center middle; background: $background 65%; }
    Dialog #box {
        width: 78;
        max-width: 100%;
        height: auto;
        max-height: 100%;
        padding: 1 1 0 1;
        border: round $primary;
        border-title-style: bold;
        background: $background;
    }
    Dialog #notice { height: 2; }
    """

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

    DEFAULT_CSS = """
    Confirm #box { width: 62; padding: 1 2 0 2; }
    Confirm #notice { height: 1; }
    """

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

    DEFAULT_CSS = "Form VerticalScroll { height: auto; max-height: 75vh; }"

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

    def _next_field(self, by: int) -> None:
        """Textual's own order goes by the layout, which a row just added is not yet part of."""
        fields = [field for row in self._grid() for field in row]
        place = fields.index(self.focused) + by if self.focused in fields else 0
        self.set_focus(fields[place % len(fields)])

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
            hidden("tab", partial(self._next_field, 1)),
            hidden("shift+tab", partial(self._next_field, -1)),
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
    """Lines that scroll, made only as they come into view. With `choose`, a menu.

    `search` gives the numbers of the lines that match a query, and `commands` what else can be
    done with a line.
    """

    DEFAULT_CSS = """
    ListScreen #box { padding-top: 0; }
    ListScreen #notice, ListScreen #header { height: 1; }
    ListScreen LineList { overflow-x: hidden; }
    """

    def __init__(
        self,
        heading: str,
        count: int,
        line: Callable[[int], Sequence[Span]],
        choose: Callable[[int], object] | None = None,
        *,
        start: int = 0,
        closers: str = "",
        search: Callable[[str], Sequence[int]] | None = None,
        commands: Callable[[int], Iterable[Command]] | None = None,
        header: Sequence[Span] = (),
        empty: str = "",
        verb: str = "",
    ) -> None:
        super().__init__(heading)
        self.count, self.choose = count, choose
        self._start, self._closers, self._search, self._on_line = start, closers, search, commands
        self._header, self._empty, self._verb = header, empty, verb
        self.lines = LineList(line, self.pick if choose or commands else None)
        self.field = TextField(placeholder=_("search…"), longest=60)
        self.field.display = False
        self.field.on_change = partial(self._list, 0)

    def body(self) -> Iterable[Widget]:
        if self._header:
            indent = 2 if self.choose or self._on_line else 0
            yield Panel(lambda canvas: canvas.write(indent, 0, *self._header), "header")
        yield self.lines
        if self._search:
            yield self.field

    def on_mount(self) -> None:
        self._list(self._start)
        if self.lines.chosen is None:
            self.lines.move(self._start)

    def on_resize(self) -> None:
        self._fit()
        self.redraw()

    def on_screen_resume(self) -> None:
        self.lines.refresh()

    def reload(self, count: int) -> None:
        """The lines have changed."""
        self.count = count
        self._list(self.lines.cursor)

    def _fit(self) -> None:
        room = self.app.size.height - LIST_MARGIN - bool(self._header) - self.field.display
        self.lines.fit(min(self.count, room))

    def _list(self, cursor: int) -> None:
        query = self.field.value.strip()
        self._fit()
        self.lines.empty = _("Nothing found.") if query else self._empty
        self.lines.show(
            self._search(query) if self._search and query else range(self.count), cursor
        )

    def _set_searching(self, searching: bool) -> None:
        self.field.display = searching
        self.set_focus(self.field if searching else None)
        if not searching:
            self.field.value = ""
        self._list(self.lines.cursor if searching else self.lines.chosen or 0)

    def paste(self, text: str) -> bool:
        if self._search:
            self._set_searching(True)
            self.field.paste(text)
            self._list(0)
        return self._search is not None

    def pick(self, index: int) -> None:
        if self.choose:
            self.close_then(partial(self.choose, index))

    def commands(self) -> Sequence[Command]:
        chosen, typing = self.lines.chosen, self.focused is self.field
        move, page = self.lines.move, self.lines.page
        own = list(self._on_line(chosen)) if self._on_line and chosen is not None else []
        commands = [] if typing else own
        if typing and (own or not self.choose):  # their letters are text while the field has them
            commands = [Command("enter", _("Done"), partial(self.set_focus, None))]
        if self.choose and chosen is not None:
            commands.append(Command("enter", self._verb or _("Choose"), partial(self.pick, chosen)))
        moving = _("Scroll") if chosen is None else _("Cursor")
        return [
            *commands,
            Command(
                "down", moving, partial(move, 1), "↑↓", chosen is not None or self.count > page
            ),
            hidden("up", partial(move, -1)),
            hidden("pagedown space", partial(move, page)),
            hidden("pageup", partial(move, -page)),
            hidden("end", partial(move, self.count)),
            hidden("home", partial(move, -self.count)),
            Command(
                "/ : ctrl+f",
                _("Search"),
                partial(self._set_searching, True),
                enabled=self._search is not None and not typing,
            ),
            Command(
                "escape",
                _("End the search"),
                partial(self._set_searching, False),
                enabled=self.field.display,
            ),
            Command(f"escape q {self._closers}", _("Close"), self.close),
            *([] if self._on_line or typing else [hidden("enter", self.close)]),
        ]


def pager(heading: str, lines: Sequence[Sequence[Span]], closers: str = "") -> ListScreen:
    return ListScreen(heading, len(lines), lines.__getitem__, closers=closers)
