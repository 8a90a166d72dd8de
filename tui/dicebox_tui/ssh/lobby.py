"""The Tables tab: a player's tables, the listed ones, who is here, and the ways into a game."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from dicebox.core.language import _
from dicebox.saves.codes import holds_code
from dicebox.spec.registry import title_of
from dicebox.tables import wording
from dicebox.tables.codes import FIRST_LETTERS, pasted_code
from dicebox.tables.views import ListedTable, TableView
from dicebox_tui.ssh import forms, pictures, spans
from dicebox_tui.ssh.table_actions import TableActions
from dicebox_tui.ssh.table_list import Entry, TableList
from dicebox_tui.tabs.tab import Tab
from dicebox_tui.ui.canvas import Action, Canvas, Span
from dicebox_tui.ui.dialogs import Dialog
from dicebox_tui.ui.keys import Command, hidden, key_cap
from dicebox_tui.ui.panel import Panel

LIST_FROM_WIDTH = 76
LIST_BESIDE_QR_FROM_WIDTH = 110


class LinkScreen(Dialog):
    DEFAULT_CSS = "LinkScreen { background: $background; }"

    def __init__(self, link: str) -> None:
        super().__init__("")
        self._link = link

    def compose(self) -> ComposeResult:
        yield Panel(partial(pictures.paint_link, link=self._link))
        yield Panel(self.paint_keys, "keys")

    def commands(self) -> Sequence[Command]:
        return [Command("escape enter i q", _("Close"), self.close)]


class Lobby(Tab):
    key = "tables"

    def __init__(self, actions: TableActions, play_alone: Action) -> None:
        super().__init__()
        self._actions, self._tables, self._play_alone = actions, actions.tables, play_alone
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
        calling = (view for view in own if view.my_turn or self._tables.is_invited(view))
        inviting = (e for e in entries if isinstance(e, ListedTable) and e.invited_by)
        return next(chain(picked, calling, inviting, own), None)

    def choose(self, code: str) -> None:
        self._chosen = code

    def _click(self, code: str) -> None:
        if self.chosen and self.chosen.code == code:
            next(self._main_commands()).action()
        self.choose(code)

    def _step(self, by: int) -> None:
        codes = [""] * (not self._tables.views) + [entry.code for entry in self._entries]
        self.choose(codes[(codes.index(self.chosen.code if self.chosen else "") + by) % len(codes)])

    # Keys.

    def _main_commands(self) -> Iterator[Command]:
        """What Enter does."""
        actions, chosen = self._actions, self.chosen
        if chosen is None:
            yield Command("enter", _("Play"), self._play_alone)
        elif isinstance(chosen, ListedTable):
            watch = not (chosen.open_seats or chosen.invited_by)
            ask = partial(actions.ask_to_join, chosen.code, watch=watch)
            yield Command("enter", _("Watch") if watch else _("Join"), ask)
        elif self._tables.is_invited(chosen):
            yield Command("enter", _("Rematch"), partial(actions.rematch, chosen))
        elif chosen.started:
            yield Command("enter", _("To the table"), partial(actions.go_to, chosen.code))
        elif chosen.i_created:
            start = partial(forms.ask_for_bots, self.base_app, self._tables, chosen)
            yield Command("enter", _("Start with bots"), start)
        else:
            waiting = _("The game starts when every seat is taken.")
            yield hidden("enter", partial(self.base_app.refuse, waiting))

    def commands(self) -> Sequence[Command]:
        actions, chosen = self._actions, self.chosen
        view = chosen if isinstance(chosen, TableView) else None
        several = len(self._entries) > bool(self._tables.views)
        return [
            *self._main_commands(),
            *self._invitation_commands(),
            Command("down", _("Table"), partial(self._step, 1), "↑↓", several, _("Choose a table")),
            hidden("up", partial(self._step, -1)),
            Command(
                "n ctrl+n",
                _("New table"),
                actions.ask_for_game,
                about=_("Create a table, and invite friends"),
            ),
            *([self._link_command(view.link)] if view and view.link else ()),
            *([actions.chat_command(view)] if view else ()),
            Command(
                "j",
                _("Join"),
                actions.ask_to_join,
                shown=chosen is None,
                about=_("Join a table; or just type its code"),
            ),
            Command(
                "w",
                _("Watch"),
                partial(actions.ask_to_join, watch=True),
                shown=view is None,
                about=_("Watch a table"),
            ),
            *(hidden(c.lower(), partial(actions.ask_to_join, c)) for c in FIRST_LETTERS),
            *(self._table_commands(view) if view else ()),
            Command("u", _("Who is here"), self._show_people, shown=False),
        ]

    def _link_command(self, link: str) -> Command:
        return Command(
            "i",
            _("QR code"),
            lambda: self.base_app.open(LinkScreen(link)),
            about=_("Show the table's link, for phones"),
        )

    def _table_commands(self, view: TableView) -> Iterator[Command]:
        """What publishes or leaves has no letter: one Esc away, each letter is a game's key."""
        app, asked = self.base_app, (self.base_app, self._tables, view)
        leave = partial(forms.ask_to_leave, *asked)
        yield Command("delete", _("Leave"), leave, about=_("Leave the table"))
        yield from self._actions.seat_commands(view)
        yield Command(
            "*",
            _("Take the table off the list") if view.listed else _("List the table for everyone"),
            partial(forms.ask_to_list, *asked),
            shown=False,
            enabled=view.i_created and not view.over,
        )
        yield Command(
            "!",
            _("Remove someone"),
            partial(forms.ask_to_remove, *asked),
            shown=False,
            enabled=view.i_created and bool(forms.removable(view)),
        )
        yield hidden("x l", partial(app.refuse, _("Here, Del leaves a table and * lists it.")))

    def _invitation_commands(self) -> Iterator[Command]:
        chosen = self.chosen
        if isinstance(chosen, ListedTable) and chosen.invited_by:
            decline = partial(forms.ask_to_decline, self.base_app, self._tables, chosen.code)
            yield Command("delete", _("Decline"), decline)

    def _show_people(self) -> None:
        chosen = self.chosen
        watchers = chosen.watchers if isinstance(chosen, TableView) else ()
        forms.show_people(self.base_app, self._tables.lobby.others, watchers)

    def paste(self, text: str) -> bool:
        code = None if holds_code(text) else pasted_code(text)  # a share code is not a table's
        if code:
            self._actions.ask_to_join(code)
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
        if isinstance(table, ListedTable):
            kind, state = table.kind, wording.listed_status(table)
        else:
            invited = self._tables.is_invited(table)
            kind = table.opening.kind
            state = (_("Rematch?"), "bold accent") if invited else wording.status(table)
        return [[(f"{table.code} ", "bold text"), (title_of(kind), "muted")], [state]]

    def _paint(self, canvas: Canvas) -> None:
        actions, chosen = self._actions, self.chosen
        if isinstance(chosen, TableView):
            pictures.paint_table(canvas, chosen, actions.visitor.invitation)
        elif chosen:
            pictures.paint_listed(canvas, chosen)
        else:
            ways: list[tuple[str, str, Action]] = [
                (key_cap("enter"), _("Play on your own, against bots"), self._play_alone),
                ("n", _("Create a table, and invite friends"), actions.ask_for_game),
                ("w", _("Watch a table"), partial(actions.ask_to_join, watch=True)),
            ]
            pictures.paint_welcome(canvas, actions.name, ways)

    def _paint_people(self, canvas: Canvas) -> None:
        inside = canvas.part(1, 0, canvas.width - 2, canvas.height)
        inside.write(0, 0, *spans.people_here(self._tables.lobby.others, inside.width))
        inside.write(0, 1, spans.key_span(self._actions.visitor.fingerprint))
