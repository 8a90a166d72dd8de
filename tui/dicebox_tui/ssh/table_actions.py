"""What a player can do about a table, from the lobby or from its game."""

from collections.abc import Callable, Iterator
from functools import partial

from attrs import evolve
from textual.geometry import Region

from dicebox import Game, IllegalMove
from dicebox.core.language import _
from dicebox.play.match import sequel_of
from dicebox.server.processes.jobs import Visitor
from dicebox.spec.registry import title_of
from dicebox.tables import protocol as says
from dicebox.tables.client import Done, TableClient
from dicebox.tables.rematches import (
    may_offer_rematch,
    on_same_terms,
    rematch_request,
    same_again,
)
from dicebox.tables.views import AllowedAids, TableView
from dicebox_tui.app import DiceboxApp
from dicebox_tui.ssh import forms
from dicebox_tui.ssh.chat_screen import ChatScreen
from dicebox_tui.tabs.registry import GAME_TABS
from dicebox_tui.ui.keys import Command
from dicebox_tui.ui.list_screen import ListScreen


class TableActions:
    def __init__(self, app: DiceboxApp, tables: TableClient, visitor: Visitor, go_to: Done) -> None:
        self._app, self.tables, self.visitor, self.go_to = app, tables, visitor, go_to
        self.chat_pane: Callable[[], Region | None] = lambda: None

    @property
    def name(self) -> str:
        """The name that the player gave, or had at a table, or else their SSH user name."""
        seats = (view.me.name for view in reversed(self.tables.views.values()) if view.me)
        return self._app.settings.name or next(seats, self.visitor.name) or _("Player")

    def ask_to_join(self, typed: str = "", *, watch: bool = False) -> None:
        self._app.open(forms.JoinForm(typed, self.name, watch, self.tables, self.go_to))

    def ask_for_game(self) -> None:
        kinds = list(GAME_TABS)
        lines = [[(title_of(kind), "text")] for kind in kinds]

        def create(at: int) -> None:
            like = forms.first_table(kinds[at], self.name)
            master = self.name if like.anytime_verbs else ""
            usual = says.Create(like, AllowedAids(), master=master, fixed_pools=bool(master))
            self._ask_to_create(usual)

        self._app.open(ListScreen(_("New table"), len(kinds), lines.__getitem__, create))

    def _ask_to_create(self, usual: says.Create) -> None:
        self._app.open(forms.NewTable(usual, self.tables, self.go_to))

    def ask_for_another(self, view: TableView) -> None:
        """A new table, starting from this one's set-up. After its end, everyone is invited."""
        like = same_again(view, view.opening, me_first=True)
        invites = may_offer_rematch(view) and (view.over or view.opening.endless)
        usual = evolve(on_same_terms(view, like), after=view.code if invites else "")
        master = usual.master or (self.name if like.anytime_verbs else "")
        self._ask_to_create(evolve(usual, master=master))

    def ask_for_next_scene(self, view: TableView, game: Game) -> None:
        from dicebox_tui.tabs.sixes.setup import NextSceneFields

        if not view.i_created:
            raise IllegalMove("the game master sets up the next scene")
        fields = NextSceneFields(sequel_of(game))
        self._app.open(forms.NextSceneForm(view, fields, self.tables, self.go_to))

    def rematch(self, view: TableView) -> None:
        self.tables.ask(rematch_request(view, self.name), self.go_to)

    def chat(self, view: TableView) -> None:
        longest = self.visitor.limits.chat_length
        self._app.open(ChatScreen(view.code, self.tables, longest, self.chat_pane))

    def chat_command(self, view: TableView) -> Command:
        chat = partial(self.chat, view)
        unread = self.tables.chat.unread[view.code]
        label = f"{_('Chat')} ({unread})" if unread else _("Chat")
        return Command("/ :", label, chat, about=_("Chat with everyone at the table"))

    def seat_commands(self, view: TableView, *, shown: bool = True) -> Iterator[Command]:
        if view.me and not view.over:
            yield Command(
                "=",
                _("Take my seat back") if view.me.bot else _("Bot"),
                partial(forms.ask_to_hand_over, self._app, self.tables, view),
                shown=shown,
                about=_("Hand a seat to a bot, or take it back"),
            )
