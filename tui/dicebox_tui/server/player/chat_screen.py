"""A table's chat, and the list of those to mute."""

from collections.abc import Iterable, Sequence
from functools import partial

from textual.widget import Widget

from dicebox.core.language import _
from dicebox_tui.server.player.chat_log import EVERYONE
from dicebox_tui.server.player.table_client import TableClient
from dicebox_tui.server.player.wording import speaker_span
from dicebox_tui.server.protocol import Say
from dicebox_tui.server.views import ChatLine
from dicebox_tui.ui.canvas import Span, wrap
from dicebox_tui.ui.dialogs import Dialog
from dicebox_tui.ui.keys import Command, hidden
from dicebox_tui.ui.line_list import LineList
from dicebox_tui.ui.list_screen import ListScreen
from dicebox_tui.ui.text_field import TextField

ROWS = 10
WIDEST, MARGIN = 78, 7  # of the box, and its borders, padding, indent and scrollbar


class ChatScreen(Dialog):
    def __init__(self, code: str, tables: TableClient, longest: int) -> None:
        super().__init__(f"{_('Chat')} · {code}")
        self.code, self._tables = code, tables
        self._said: tuple[list[ChatLine], int] | None = None
        self._rows: list[list[Span]] = []
        self.lines = LineList(lambda at: self._rows[at], None)
        self.field = TextField(placeholder=_("say something…"), longest=longest)

    def body(self) -> Iterable[Widget]:
        yield self.lines
        yield self.field

    def on_mount(self) -> None:
        self.lines.fit(ROWS)
        self.set_focus(self.field)

    def on_resize(self) -> None:
        self.redraw()

    def redraw(self) -> None:
        chat, width = self._tables.chat, min(WIDEST, self.app.size.width) - MARGIN
        del chat.unread[self.code]
        self.lines.empty = _("The chat is muted.") if chat.muted else _("Nobody has spoken yet.")
        if (said := (chat.shown(self.code), width)) != self._said:
            self._said = said
            self._rows = [row for line in said[0] for row in _rows_of(line, width)]
            self.lines.show(range(len(self._rows)), 0)
            self.call_after_refresh(self.lines.move, len(self._rows))
        super().redraw()

    def _send(self) -> None:
        def sent(_code: str) -> None:
            self.field.value = ""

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
            Command("up", _("Scroll"), partial(self.lines.move, -1), "↑↓", len(self._rows) > ROWS),
            hidden("down", partial(self.lines.move, 1)),
        ]


def _rows_of(line: ChatLine, width: int) -> list[list[Span]]:
    """Later rows are set in, so that no text can pass for another person's line."""
    name, ink = speaker_span(line)
    first, *rest = wrap(f"{name}  {line.text}", width)
    spoken = [(name, ink), (first.removeprefix(name), "text")]
    return [spoken, *([(f"  {row}", "text")] for row in rest)]
