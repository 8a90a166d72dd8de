"""Which tables are on the game tabs."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from dicebox import SaveError
from dicebox.core.errors import Message
from dicebox.core.language import _
from dicebox.server.processes.jobs import Visitor
from dicebox.tables import protocol as says
from dicebox.tables.actions import table_actions
from dicebox.tables.client import TableClient, TableMatch
from dicebox.tables.notes import TABLE_NOTES, TableNotes
from dicebox.tables.views import TableView
from dicebox_tui.app import DiceboxApp
from dicebox_tui.ssh.lobby import Lobby
from dicebox_tui.ssh.table_commands import TableCommands, answer_place, seats_place
from dicebox_tui.tabs.game_tab import GameTab
from dicebox_tui.ui.actions import KeyPlace, commands_of
from dicebox_tui.ui.canvas import Action
from dicebox_tui.ui.keys import Command, hidden, refused


class TableTabs:
    def __init__(
        self, app: DiceboxApp, tables: TableClient, visitor: Visitor, play_alone: Action
    ) -> None:
        self._app, self._tables = app, tables
        self._notes = app.profile.folder.get(TABLE_NOTES)
        self.common = TableCommands(app, tables, visitor)
        self.lobby = Lobby(self.common, play_alone)
        tables.go_to, tables.known_as = self.go_to, self.common.name
        tables.ready_made = app.own_games.desk.ready_made

    @property
    def remembered(self) -> list[str]:
        views = self._tables.views.values()
        playing = {view.code for view in views if view.started and not view.over}
        return [code for code in self._notes.codes if code in playing]

    @property
    def left_at_an_ended_table(self) -> bool:
        return bool(self._notes.codes) and not self.remembered

    def resume(self) -> None:
        for match in self._tables.matches.values():
            self._app.own_games.tab(match.game.kind).show(match)
        self.remember()

    def remember(self) -> None:
        matches = (tab.match for tab in self._app.own_games.tabs.values())
        codes = tuple(match.view.code for match in matches if isinstance(match, TableMatch))
        if codes != self._notes.codes:
            self._notes = TableNotes(codes=codes)
            with suppress(SaveError):  # the Tables tab lists them all the same
                self._app.profile.folder.put(TABLE_NOTES, self._notes)

    def go_to(self, code: str) -> None:
        """Bring a table's game forward, or its seats if it has not begun."""
        if not self._tables.views[code].started:
            self.to_lobby(code)
        elif match := self._tables.matches.get(code):
            self.lobby.choose(code)
            self._app.own_games.tab(match.game.kind).show(match)
            self.remember()
            self._app.main.bring_forward(match.game.kind)
        else:
            self._tables.ask(says.Follow(code), self.go_to)

    def to_lobby(self, code: str) -> None:
        self.lobby.choose(code)
        self._app.main.bring_forward(self.lobby.key)

    def set_aside(self, tab: GameTab[Any]) -> None:
        """Put the player's own game back on the tab."""
        tab.show(self._app.own_games.desk.match(tab.key))
        self.remember()

    def _tab_of(self, code: str) -> GameTab[Any] | None:
        match = self._tables.matches.get(code)
        return next((tab for tab in self._app.own_games.tabs.values() if tab.match is match), None)

    def shown(self) -> TableView | None:
        """The table whose game is in front."""
        front = self._app.main.front
        match = front.match if isinstance(front, GameTab) else None
        return match.view if isinstance(match, TableMatch) else None

    def in_front(self, code: str) -> bool:
        front = self._app.main.front
        if front is self.lobby:
            return self.lobby.chosen is not None and self.lobby.chosen.code == code
        return front is self._tab_of(code)

    def clear_away(self, code: str) -> None:
        if tab := self._tab_of(code):
            self.set_aside(tab)
            if self._app.main.front is tab:
                self.to_lobby(code)

    def commands(self, tab: GameTab[Any], view: TableView) -> Iterator[Command]:
        """Those of a table's game, which come before the ones of a game of one's own."""
        waiting, to_lobby = not view.my_turn, partial(self.to_lobby, view.code)
        actions = table_actions(self._tables, view)
        no_redo = partial(self._app.refuse, _("At a table, a move cannot be redone."))
        places: list[KeyPlace | Command] = [
            answer_place(view, actions),
            KeyPlace("terms", "e y"),
            KeyPlace("decline", "delete", view.is_invited, _("Decline")),
            KeyPlace("standings", "s" * view.over),
            self.common.chat_place(view),
            Command("escape", _("Table"), to_lobby, about=_("The table's seats and watchers")),
            seats_place(view, shown=waiting),
            Command("z", _("My own game"), partial(self.set_aside, tab), shown=waiting),
            KeyPlace("pools", "p", shown=False),
            KeyPlace("change", "n ctrl+n", shown=view.over, label=_("Other game")),
            hidden("n ctrl+n", self.common.ask_for_game),
            hidden("ctrl+y ctrl+r", no_redo),
        ]
        if tab.game.anytime_verbs:
            places.append(refused(">", Message("the game master sets up the next scene")))
        return commands_of(self._app, actions, places)
