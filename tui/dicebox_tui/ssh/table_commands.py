"""What the lobby and a table's game both offer, and the ways in to a table."""

from collections.abc import Callable
from functools import partial

from textual.geometry import Region

from dicebox.core.language import _
from dicebox.pages.forms import FormField
from dicebox.server.processes.jobs import Visitor
from dicebox.tables.client import TableClient
from dicebox.tables.forms import join_form, which_game_form
from dicebox.tables.views import TableView
from dicebox_tui.screens.form_dialog import Entry, FormDialog
from dicebox_tui.ssh.chat_screen import ChatScreen
from dicebox_tui.ui.actions import KeyPlace
from dicebox_tui.ui.base_app import BaseApp
from dicebox_tui.ui.text_field import TextField


class JoinDialog(FormDialog):
    """Its code may have been begun in the lobby, so what is typed follows it, in capitals."""

    def entry_for(self, field: FormField) -> Entry:
        if field.key != "code":
            return super().entry_for(field)
        code = TextField(field.value, field.hint, field.longest, selected=False)
        code.on_change = lambda: setattr(code, "value", code.value.upper())
        return code


class TableCommands:
    def __init__(self, app: BaseApp, tables: TableClient, visitor: Visitor) -> None:
        self._app, self.tables, self.visitor = app, tables, visitor
        self.chat_pane: Callable[[], Region | None] = lambda: None

    def name(self) -> str:
        """The name that the player gave, or had at a table, or else their SSH user name."""
        seats = (view.me.name for view in reversed(self.tables.views.values()) if view.me)
        return self._app.settings.name or next(seats, self.visitor.name) or _("Player")

    def ask_to_join(self, typed: str = "", *, watch: bool = False) -> None:
        self._app.open(JoinDialog(join_form(self.tables, self.name(), typed, watch=watch)))

    def ask_for_game(self) -> None:
        self._app.present(which_game_form(self.tables))

    def chat(self, view: TableView) -> None:
        longest = self.visitor.limits.chat_length
        self._app.open(ChatScreen(view.code, self.tables, longest, self.chat_pane))

    def chat_place(self, view: TableView) -> KeyPlace:
        unread = self.tables.chat.unread[view.code]
        label = f"{_('Chat')} ({unread})" if unread else ""
        about = _("Chat with everyone at the table")
        return KeyPlace("chat", "/ :", True, label, about, partial(self.chat, view))


def seats_place(view: TableView, *, shown: bool = True) -> KeyPlace:
    label = _("Take my seat back") if view.me and view.me.bot else _("Bot")
    return KeyPlace("seats", "=", shown, label, _("Hand a seat to a bot, or take it back"))
