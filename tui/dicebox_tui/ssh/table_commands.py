"""What the lobby and a table's game both offer, and the ways in to a table."""

from collections.abc import Callable, Container, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.geometry import Region

from dicebox.core.language import _
from dicebox.pages.forms import FormField
from dicebox.play.outcomes import Outcome
from dicebox.server.processes.jobs import Visitor
from dicebox.tables import protocol as says
from dicebox.tables.client import TableClient
from dicebox.tables.devices import how_to_link
from dicebox.tables.forms import join_form, which_game_form
from dicebox.tables.views import DeviceLink, TableView
from dicebox_tui.screens.form_dialog import Entry, FormDialog
from dicebox_tui.ssh import pictures
from dicebox_tui.ssh.chat_screen import ChatScreen
from dicebox_tui.ui.actions import KeyPlace
from dicebox_tui.ui.base_app import BaseApp
from dicebox_tui.ui.dialogs import Dialog
from dicebox_tui.ui.keys import Command
from dicebox_tui.ui.panel import Panel
from dicebox_tui.ui.text_field import TextField


class JoinDialog(FormDialog):
    """Its code may have been begun in the lobby, so what is typed follows it, in capitals."""

    def entry_for(self, field: FormField) -> Entry:
        if field.key != "code":
            return super().entry_for(field)
        code = TextField(field.value, field.hint, field.longest, selected=False)
        code.on_change = lambda: setattr(code, "value", code.value.upper())
        return code


class LinkScreen(Dialog):
    DEFAULT_CSS = "LinkScreen { background: $background; }"

    def __init__(self, link: str, notes: Sequence[str] = ()) -> None:
        super().__init__("")
        self._link, self._notes = link, notes

    def compose(self) -> ComposeResult:
        yield Panel(partial(pictures.paint_link, link=self._link, notes=self._notes))
        yield Panel(self.paint_keys, "keys")

    def commands(self) -> Sequence[Command]:
        return [Command("escape enter i q", _("Close"), self.close)]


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

    def link_device(self) -> Outcome:
        def show(link: DeviceLink) -> None:
            self._app.open(LinkScreen(link.url, how_to_link(link)))

        return self.tables.asking(says.OfferLink(), show)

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


def answer_place(view: TableView, actions: Container[str]) -> KeyPlace:
    """`a` says yes to whatever waits: someone who asks, a seat to take back, or the next game."""
    firsts = "answer", *["take-back"] * view.lent, "sit", "rematch", "begin"
    first = next((id for id in firsts if id in actions), "")
    labels = {
        "rematch": _("Accept")
        if view.is_invited
        else _("Rematch")
        if view.plays
        else _("Play next")
    }
    return KeyPlace(first, "a", label=(labels | {"begin": _("Start")}).get(first, ""))
