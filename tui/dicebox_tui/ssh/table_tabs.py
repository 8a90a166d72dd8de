"""Which tables are on the game tabs."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from dicebox import SaveError
from dicebox.core.language import _
from dicebox.games.sixes.text import pools_switch
from dicebox.server.processes.jobs import Visitor
from dicebox.tables import protocol as says
from dicebox.tables.client import TableClient, TableMatch
from dicebox.tables.notes import TABLE_NOTES, TableNotes
from dicebox.tables.rematches import may_offer_rematch
from dicebox.tables.views import TableView
from dicebox_tui.app import DiceboxApp
from dicebox_tui.ssh.lobby import Lobby
from dicebox_tui.ssh.table_actions import TableActions
from dicebox_tui.tabs.game_tab import GameTab
from dicebox_tui.ui.canvas import Action
from dicebox_tui.ui.keys import Command, hidden


class TableTabs:
    def __init__(
        self, app: DiceboxApp, tables: TableClient, visitor: Visitor, play_alone: Action
    ) -> None:
        self._app, self._tables = app, tables
        self._notes = app.profile.folder.get(TABLE_NOTES)
        self.actions = TableActions(app, tables, visitor, self.go_to)
        self.lobby = Lobby(self.actions, play_alone)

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
        tab.show(self._app.own_games.matches[tab.key])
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
        actions, waiting = self.actions, not view.my_turn
        if view.me and (view.overdue or tab.game.turn in tab.game.bots):
            yield Command("f", _("Fast-forward"), partial(self._tables.ask, says.Hurry(view.code)))
        if tab.game.anytime_verbs:
            next_scene = partial(actions.ask_for_next_scene, view, tab.game)
            yield Command(">", _("Next scene"), next_scene, shown=view.over and view.i_created)
        if view.over or view.rematch:
            label = (
                _("Accept the rematch")
                if view.me and self._tables.is_invited(view)
                else _("Rematch")
            )
            rematch = partial(actions.rematch, view)
            yield Command("a", label, rematch, shown=bool(may_offer_rematch(view) or view.rematch))
        if view.aids.undo and not view.can_undo:  # the referee says why not
            yield hidden("u ctrl+z", tab.match.undo)
        yield actions.chat_command(view)
        to_lobby = partial(self.to_lobby, view.code)
        yield Command("escape", _("Table"), to_lobby, about=_("The table's seats and watchers"))
        yield from actions.seat_commands(view, shown=waiting)
        yield Command("z", _("My own game"), partial(self.set_aside, tab), shown=waiting)
        if view.i_direct:
            switch = partial(tab.match.fix_pools, not view.fixed_pools)
            yield Command("p", pools_switch(fixed=view.fixed_pools), switch, shown=False)
        another = partial(actions.ask_for_another, view)
        yield Command("n ctrl+n", _("New table"), another, shown=view.over)
        refuse = self._app.refuse
        yield hidden("ctrl+y ctrl+r", partial(refuse, _("At a table, a move cannot be redone.")))
        if not view.i_direct:
            why = _("At a table, only a scene's game master corrects a throw.")
            yield Command("", _("Correct a throw"), partial(refuse, why))
