"""Boxes over the screen: a question, or a form."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget

from dicebox.core.language import _
from dicebox_tui.ui.canvas import Action, wrap
from dicebox_tui.ui.fields import Field, Row
from dicebox_tui.ui.keys import Command, hidden
from dicebox_tui.ui.panel import Panel
from dicebox_tui.ui.screen import KeyScreen
from dicebox_tui.ui.text_field import TextField

TEXT_WIDTH = 56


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
        self.after_cancel: Action = lambda: None

    def cancel(self) -> None:
        self.close_then(self.after_cancel)

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with Vertical(id="box") as box:
            box.border_title = Content(self.heading)
            yield from self.body()
            yield Panel(self.paint_notice, "notice")
        yield Panel(self.paint_keys, "keys")


class Confirm(Dialog):
    """A question. Only y goes ahead, so that a stray Enter cannot lose anything."""

    DEFAULT_CSS = """
    Confirm #box { width: 62; padding: 1 2 0 2; }
    Confirm #notice { height: 1; }
    """

    def __init__(self, heading: str, question: str, yes: str, action: Action, no: str = "") -> None:
        super().__init__(heading)
        self.question, self.yes, self.action, self.no = question, yes, action, no

    def body(self) -> Iterable[Widget]:
        panel = Panel(lambda canvas: canvas.paragraph(0, self.question))
        panel.styles.height = len(wrap(self.question, TEXT_WIDTH))
        yield panel

    def commands(self) -> Sequence[Command]:
        return [
            Command(f"{_('y')} y", self.yes, partial(self.close_then, self.action)),
            Command("enter escape n q", self.no, self.cancel)
            if self.no
            else Command("escape enter n q", _("Cancel"), self.cancel),
        ]


class FieldsDialog(Dialog):
    """Rows of fields. Enter submits from any of them, and an error leaves them as they were."""

    DEFAULT_CSS = "FieldsDialog VerticalScroll { height: auto; max-height: 75vh; }"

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

    def first_field(self) -> Widget:
        return self._grid()[0][0]

    def on_mount(self) -> None:
        if self._grid():  # a form that opens as the app quits gets no rows
            self.set_focus(self.first_field())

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
            Command("escape", _("Cancel"), self.cancel),
            Command("down", _("Field"), partial(self._next_row, 1), "↑↓ Tab", several),
            hidden("up", partial(self._next_row, -1)),
            hidden("tab", partial(self._next_field, 1)),
            hidden("shift+tab", partial(self._next_field, -1)),
            *(self.focused.commands() if isinstance(self.focused, Field) else ()),
        ]


class Prompt(FieldsDialog):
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
