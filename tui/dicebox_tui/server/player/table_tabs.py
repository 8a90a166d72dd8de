"""Which tables are on the game tabs, and telling the player what happens at them."""

from contextlib import suppress
from typing import Any

from attrs import frozen

from dicebox import SaveError
from dicebox.language import _
from dicebox_tui.app import DiceboxApp
from dicebox_tui.server import protocol as says
from dicebox_tui.server.player.lobby import Lobby
from dicebox_tui.server.player.table_client import TableClient, TableMatch
from dicebox_tui.server.player.wording import news, ticket_line
from dicebox_tui.server.views import TableView
from dicebox_tui.tabs.game_tab import GameTab

SHOWN_FILE = "tables.json"
TICKET_SECONDS = 15


@frozen
class ShownTables:
    """The tables that were on the tabs, to put back at the next connection."""

    format: int = 1
    codes: tuple[str, ...] = ()


class TableTabs:
    def __init__(self, app: DiceboxApp, tables: TableClient, visitor: says.Visitor) -> None:
        self._app, self._tables = app, tables
        self._saved = app.own_games.folder.read_value(SHOWN_FILE, ShownTables) or ShownTables()
        self.lobby = Lobby(visitor, tables, self.go_to)

    @property
    def remembered(self) -> list[str]:
        playing = {
            view.code for view in self._tables.views.values() if view.started and not view.over
        }
        return [code for code in self._saved.codes if code in playing]

    @property
    def left_at_an_ended_table(self) -> bool:
        return bool(self._saved.codes) and not self.remembered

    def resume(self) -> None:
        for match in self._tables.matches.values():
            self._app.own_games.tabs[match.game.kind].show(match)
        self.remember()
        views = self._tables.views.values()
        if waiting := [view for view in views if view.my_turn]:
            self._ring(waiting[0])
        for view in views:
            if view.over and view.me:  # it may have ended while the player was away
                self._tables.ask(says.Follow(view.code), self._enter_records)

    def remember(self) -> None:
        matches = (tab.match for tab in self._app.own_games.tabs.values())
        shown = ShownTables(codes=tuple(m.view.code for m in matches if isinstance(m, TableMatch)))
        if shown != self._saved:
            self._saved = shown
            with suppress(SaveError):  # the Tables tab lists them all the same
                self._app.own_games.folder.write_value(SHOWN_FILE, shown)

    def go_to(self, code: str) -> None:
        """Bring a table's game forward, or its seats if it has not begun."""
        self.lobby.choose(code)
        if not self._tables.views[code].started:
            self._app.main.bring_forward(self.lobby.key)
        elif code in self._tables.matches:
            match = self._tables.matches[code]
            self._app.own_games.tabs[match.game.kind].show(match)
            self.remember()
            self._app.main.bring_forward(match.game.kind)
        else:
            self._tables.ask(says.Follow(code), self.go_to)

    def set_aside(self, tab: GameTab[Any]) -> None:
        """Put the player's own game back on the tab."""
        tab.show(self._app.own_games.matches[tab.key])
        self.remember()

    def _tab_of(self, code: str) -> GameTab[Any] | None:
        match = self._tables.matches.get(code)
        return next((tab for tab in self._app.own_games.tabs.values() if tab.match is match), None)

    def _in_front(self, view: TableView) -> bool:
        front, chosen = self._app.main.front, self.lobby.chosen
        in_lobby = front is self.lobby and chosen is not None and chosen.code == view.code
        return in_lobby or front is self._tab_of(view.code)

    def hear(self, message: object) -> None:
        """Take in a message from the referee, and show what it changes."""
        if isinstance(message, says.TableUpdate):
            view = message.view
            before = self._tables.views.get(view.code)
            if before and before.version != view.version and self._in_front(view):
                self._app.message = None  # it spoke of the position before
            if not view.started:
                self._clear_away(view.code)
            self._tables.hear(message)
            self._announce(before, view)
            return
        if isinstance(message, says.TableGone):
            self._clear_away(message.code)
        self._tables.hear(message)

    def _clear_away(self, code: str) -> None:
        if tab := self._tab_of(code):
            self.set_aside(tab)
            if self._app.main.front is tab:
                self.lobby.choose(code)
                self._app.main.bring_forward(self.lobby.key)

    def _announce(self, before: TableView | None, view: TableView) -> None:
        app = self._app
        if view.ticket and not (before and before.ticket):
            app.notify(ticket_line(view), timeout=TICKET_SECONDS, markup=False)
        if before and self._in_front(view) and (told := " ".join(news(before, view))):
            app.say(told, "primary")
        begins = before is not None and view.started and not before.started
        if begins and self._in_front(view):
            self.go_to(view.code)
        elif begins:
            app.toast(_("The game at table {code} has begun.", code=view.code))
        if view.my_turn and not (before and before.my_turn):
            self._ring(view, quietly=begins or before is None)
        if view.over and view.me and before and not before.over:
            self._tables.ask(says.Follow(view.code), self._enter_records)

    def _ring(self, view: TableView, *, quietly: bool = False) -> None:
        self._app.bell()
        if not (quietly or self._in_front(view)):
            self._app.toast(_("It is your turn at table {code}.", code=view.code))

    def _enter_records(self, code: str) -> None:
        """Only at the end, when the seed shows whether any dice were typed."""
        match = self._tables.matches[code]
        if match.view.me and not match.view.bot_played:
            self._app.own_games.note_records(match.view.opening, match.game, match.view.me.name)
