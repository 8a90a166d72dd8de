"""A table's chat, and the list of those to mute."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from textual.geometry import Region
from textual.widget import Widget

from dicebox.core.language import _
from dicebox.tables.client import EVERYONE, TableClient
from dicebox.tables.protocol import Say
from dicebox.tables.views import ChatLine
from dicebox.tables.wording import silence
from dicebox_tui.ssh.spans import chat_rows, speaker_span
from dicebox_tui.ui.canvas import Span
from dicebox_tui.ui.dialogs import Dialog
from dicebox_tui.ui.keys import Command, hidden
from dicebox_tui.ui.line_list import LineList
from dicebox_tui.ui.list_screen import ListScreen
from dicebox_tui.ui.text_field import TextField

ROWS, OTHER_ROWS = 10, 5  # of talk; and the borders, the field and the notice
WIDEST, MARGIN = 78, 5  # of the box, and its borders, padding and scrollbar


class ChatScreen(Dialog):
    """Where the game has a pane for the chat, it takes that place and leaves the rest in view."""

    DEFAULT_CSS = """
    ChatScreen.-pane { align: left top; background: transparent; }
    ChatScreen.-pane #box { padding: 0 1; }
    """

    def __init__(
        self, code: str, tables: TableClient, longest: int, pane: Callable[[], Region | None]
    ) -> None:
        super().__init__(f"{_('Chat')} · {code}")
        self.code, self._tables, self._pane = code, tables, pane
        self._said: tuple[list[ChatLine], int] | None = None
        self._rows: list[list[Span]] = []
        self.lines = LineList(lambda at: self._rows[at], None)
        draft = tables.chat.drafts.get(code, "")
        self.field = TextField(draft, _("say something…"), longest, selected=False)
        self.field.on_change = self._keep_draft

    def _keep_draft(self) -> None:
        self._tables.chat.drafts[self.code] = self.field.value

    def body(self) -> Iterable[Widget]:
        yield self.lines
        yield self.field

    def on_mount(self) -> None:
        self._place()
        self.set_focus(self.field)

    def on_resize(self) -> None:
        self.redraw()

    def _place(self) -> int:
        """Returns the width that is left for text."""
        pane, box = self._pane(), self.query_one("#box").styles
        self.set_class(pane is not None, "-pane")
        box.offset = pane.offset if pane else (0, 0)
        box.width, box.height = pane.size if pane else (WIDEST, "auto")
        self.lines.fit(pane.height - OTHER_ROWS if pane else ROWS)
        return (pane.width if pane else min(WIDEST, self.app.size.width)) - MARGIN

    def redraw(self) -> None:
        if not self.children:
            return
        chat, width = self._tables.chat, self._place()
        del chat.unread[self.code]
        self.lines.empty = silence(chat)
        if (said := (chat.shown(self.code), width)) != self._said:
            self._said = said
            self._rows = [row for line in said[0] for row in chat_rows(line, width)]
            self.lines.show(range(len(self._rows)), 0)
            self.call_after_refresh(self.lines.move, len(self._rows))
        super().redraw()

    def _send(self) -> None:
        def sent(_code: str) -> None:
            self.field.value = ""
            self._keep_draft()

        if self.field.value.strip():
            self._tables.ask(Say(self.code, self.field.value), sent)
        else:
            self.close()

    def _ask_whom_to_mute(self) -> None:
        chat = self._tables.chat
        people = [(line.speaker, speaker_span(line)) for line in chat.others(self.code)]
        choices = [(EVERYONE, (_("Everyone"), "text")), *people]

        def line(at: int) -> list[Span]:
            speaker, name = choices[at]
            return [name, (f"  {_('muted')}" if speaker in chat.muted else "", "warn")]

        def toggle(at: int) -> None:
            chat.muted ^= {choices[at][0]}

        heading = _("Mute, or hear again")
        self.base_app.open(ListScreen(heading, len(choices), line, toggle))

    def commands(self) -> Sequence[Command]:
        return [
            Command("enter", _("Send") if self.field.value.strip() else _("Close"), self._send),
            Command("escape", _("Close"), self.close, shown=bool(self.field.value.strip())),
            Command("tab", _("Mute"), self._ask_whom_to_mute),
            Command(
                "up",
                _("Scroll"),
                partial(self.lines.move, -1),
                "↑↓",
                len(self._rows) > self.lines.page,
            ),
            hidden("down", partial(self.lines.move, 1)),
        ]
