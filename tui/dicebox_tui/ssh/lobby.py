"""The Tables tab: a player's tables, the listed ones, who is here, and the ways into a game."""

from collections.abc import Container, Iterator, Sequence
from functools import partial
from itertools import chain

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from dicebox.core.language import _
from dicebox.saves.codes import holds_code
from dicebox.tables import wording
from dicebox.tables.actions import decline_question, table_actions
from dicebox.tables.codes import FIRST_LETTERS, pasted_code
from dicebox.tables.views import ListedTable, TableView
from dicebox_tui.ssh import pictures, spans
from dicebox_tui.ssh.table_commands import LinkScreen, TableCommands, answer_place, seats_place
from dicebox_tui.ssh.table_list import Entry, TableList
from dicebox_tui.tabs.tab import Tab
from dicebox_tui.ui.actions import KeyPlace, commands_of
from dicebox_tui.ui.canvas import Action, Canvas, Span
from dicebox_tui.ui.keys import Command, hidden, key_cap
from dicebox_tui.ui.list_screen import ListScreen
from dicebox_tui.ui.panel import Panel

LIST_FROM_WIDTH = 76
LIST_BESIDE_QR_FROM_WIDTH = 110


class Lobby(Tab):
    key = "tables"

    def __init__(self, common: TableCommands, play_alone: Action) -> None:
        super().__init__()
        self._common, self._tables, self._play_alone = common, common.tables, play_alone
        self._chosen = ""
        self._list = TableList(self._click)
        self._list.display = False

    def title(self) -> str:
        return _("Tables")

    def compose(self) -> ComposeResult:
        people = Panel(self._paint_people)
        people.styles.height = 2
        yield Vertical(Horizontal(self._list, Panel(self._paint)), people)

    @property
    def _entries(self) -> list[TableView | ListedTable]:
        """The player's own tables, unfinished first, in an order that moves do not disturb."""
        own = self._tables.views
        listed = [table for table in self._tables.lobby.listed if table.code not in own]
        newest_first = list(reversed(own.values()))
        return [*sorted(newest_first, key=lambda view: view.over), *listed]

    @property
    def chosen(self) -> TableView | ListedTable | None:
        entries = self._entries
        own = [view for view in entries if isinstance(view, TableView)]
        picked = (entry for entry in entries if entry.code == self._chosen)
        calling = (view for view in own if view.calls_me)
        inviting = (e for e in entries if isinstance(e, ListedTable) and e.invited_by)
        return next(chain(picked, calling, inviting, own), None)

    def choose(self, code: str) -> None:
        self._chosen = code

    def _click(self, code: str) -> None:
        if self.chosen and self.chosen.code == code:
            self.commands()[0].action()
        self.choose(code)

    def _step(self, by: int) -> None:
        codes = [""] * (not self._tables.views) + [entry.code for entry in self._entries]
        self.choose(codes[(codes.index(self.chosen.code if self.chosen else "") + by) % len(codes)])

    # Keys.

    def commands(self) -> Sequence[Command]:
        chosen = self.chosen
        actions = table_actions(self._tables, chosen) if isinstance(chosen, TableView) else {}
        return list(commands_of(self.base_app, actions, self._places(actions)))

    def _enter(self) -> KeyPlace | Command:
        chosen = self.chosen
        if chosen is None:
            return Command("enter", _("Play"), self._play_alone)
        if isinstance(chosen, ListedTable):
            watch = not (chosen.open_seats or chosen.invited_by)
            ask = partial(self._common.ask_to_join, chosen.code, watch=watch)
            return Command("enter", _("Watch") if watch else _("Join"), ask)
        if chosen.started:
            return Command("enter", _("To the table"), partial(self._tables.go_to, chosen.code))
        if chosen.decides:
            return KeyPlace("fill", "enter")
        waiting = _("The game starts when every seat is taken.")
        return hidden("enter", partial(self.base_app.refuse, waiting))

    def _places(self, actions: Container[str]) -> Iterator[KeyPlace | Command]:
        common, chosen, app = self._common, self.chosen, self.base_app
        view = chosen if isinstance(chosen, TableView) else None
        several = len(self._entries) > bool(self._tables.views)
        yield self._enter()
        if view:
            yield answer_place(view, actions)
            yield KeyPlace("terms", "e")
        if isinstance(chosen, ListedTable) and chosen.invited_by:
            decline = decline_question(self._tables, chosen.code)
            yield Command("delete", _("Decline"), partial(app.present, decline))
        about = _("Choose a table")
        yield Command("down", _("Table"), partial(self._step, 1), "↑↓", several, about)
        yield hidden("up", partial(self._step, -1))
        about = _("Create a table, and invite friends")
        yield Command("n ctrl+n", _("New table"), common.ask_for_game, about=about)
        if view and view.link:
            yield self._link_command(view.link)
        if view:
            yield common.chat_place(view)
        about = _("Join a table; or just type its code")
        yield Command("j", _("Join"), common.ask_to_join, shown=chosen is None, about=about)
        watch = partial(common.ask_to_join, watch=True)
        yield Command("w", _("Watch"), watch, shown=view is None, about=_("Watch a table"))
        yield from (hidden(c.lower(), partial(common.ask_to_join, c)) for c in FIRST_LETTERS)
        if view:
            # What publishes or leaves has no letter: one Esc away, each letter is a game's key.
            yield KeyPlace("leave", "delete", label=_("Leave"), about=_("Leave the table"))
            yield seats_place(view)
            yield KeyPlace("list", "*", shown=False)
            yield KeyPlace("remove", "!", shown=False)
            yield hidden("x l", partial(app.refuse, _("Here, Del leaves a table and * lists it.")))
        yield Command("u", _("Who is here"), self._show_people, shown=False)

    def _link_command(self, link: str) -> Command:
        return Command(
            "i",
            _("QR code"),
            lambda: self.base_app.open(LinkScreen(link)),
            about=_("Show the table's link, for phones"),
        )

    def _show_people(self) -> None:
        def line(at: int) -> list[Span]:
            watching = f"  {_('watching this table')}" if others[at] in watchers else ""
            return [("● ", "good"), (others[at], "text"), (watching, "muted")]

        chosen, others = self.chosen, self._tables.lobby.others
        watchers = chosen.watchers if isinstance(chosen, TableView) else ()
        nobody = _("Nobody else is here.")
        self.base_app.open(ListScreen(_("Who is here"), len(others), line, empty=nobody))

    def paste(self, text: str) -> bool:
        code = None if holds_code(text) else pasted_code(text)  # a share code is not a table's
        if code:
            self._common.ask_to_join(code)
        return bool(code)

    # Painting.

    def wake(self) -> None:
        self.update_list()

    def on_resize(self) -> None:
        self.update_list()

    def update_list(self) -> None:
        tables, chosen = self._entries, self.chosen
        has_qr = isinstance(chosen, TableView) and chosen.link and not chosen.over
        least = LIST_BESIDE_QR_FROM_WIDTH if has_qr and len(tables) == 1 else LIST_FROM_WIDTH
        self._list.display = bool(tables) and self.app.size.width >= least
        own = len(self._tables.views)
        own += sum(isinstance(table, ListedTable) and bool(table.invited_by) for table in tables)
        self._list.border_title = _("Your tables") if own else _("Listed tables")
        entries: list[Entry] = [(table.code, self._rows(table)) for table in tables]
        if 0 < own < len(entries):
            entries.insert(own, ("", [[], [(_("Listed tables"), "bold primary")]]))
        self._list.show(entries, chosen.code if chosen else "")

    def _rows(self, table: TableView | ListedTable) -> list[list[Span]]:
        state = (
            wording.listed_status(table)
            if isinstance(table, ListedTable)
            else wording.status(table)
        )
        return [[(f"{table.code} ", "bold text"), (wording.table_title(table), "muted")], [state]]

    def _paint(self, canvas: Canvas) -> None:
        common, chosen = self._common, self.chosen
        if isinstance(chosen, TableView):
            pictures.paint_table(canvas, chosen, common.visitor.invitation)
        elif chosen:
            pictures.paint_listed(canvas, chosen)
        else:
            ways: list[tuple[str, str, Action]] = [
                (key_cap("enter"), _("Play on your own, against bots"), self._play_alone),
                ("n", _("Create a table, and invite friends"), common.ask_for_game),
                ("w", _("Watch a table"), partial(common.ask_to_join, watch=True)),
            ]
            pictures.paint_welcome(canvas, common.name(), ways)

    def _paint_people(self, canvas: Canvas) -> None:
        inside = canvas.part(1, 0, canvas.width - 2, canvas.height)
        inside.write(0, 0, *spans.people_here(self._tables.lobby.others, inside.width))
        inside.write(0, 1, spans.key_span(self._common.visitor))
