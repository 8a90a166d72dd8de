"""The Tables tab: a player's tables, and the ways into a new one."""

from collections.abc import Iterator, Sequence
from functools import partial

from textual.app import ComposeResult

from dicebox import Game
from dicebox.language import _
from dicebox.narration import narrator
from dicebox_tui.server.data import is_guest
from dicebox_tui.server.player import forms, pictures
from dicebox_tui.server.player.table_client import Done, TableClient
from dicebox_tui.server.player.wording import guest_warning
from dicebox_tui.server.protocol import Visitor
from dicebox_tui.server.tables.codes import FIRST_LETTERS
from dicebox_tui.server.views import AllowedAids, TableView
from dicebox_tui.tabs.registry import GAME_TABS
from dicebox_tui.tabs.tab import Tab
from dicebox_tui.ui.canvas import Action, Canvas, wrap
from dicebox_tui.ui.dialogs import ListScreen
from dicebox_tui.ui.keys import Command, hidden
from dicebox_tui.ui.panel import Panel

LIST_WIDTH = 26
LIST_FROM_WIDTH = 76


class Lobby(Tab):
    key = "tables"

    def __init__(self, visitor: Visitor, tables: TableClient, go_to: Done) -> None:
        super().__init__()
        self._visitor, self._tables, self._go_to = visitor, tables, go_to
        self._chosen = ""

    def title(self) -> str:
        return _("Tables")

    def compose(self) -> ComposeResult:
        yield Panel(self._paint)

    @property
    def listed(self) -> list[TableView]:
        """Unfinished tables first, in an order that moves do not disturb."""
        newest_first = list(reversed(self._tables.views.values()))
        return sorted(newest_first, key=lambda view: view.over)

    @property
    def chosen(self) -> TableView | None:
        listed = self.listed
        usual = next((view for view in listed if view.my_turn), next(iter(listed), None))
        return self._tables.views.get(self._chosen, usual)

    @property
    def player_name(self) -> str:
        """The name at the player's latest table, or else their SSH user name."""
        seats = (view.me for view in self.listed if view.me)
        return next((seat.name for seat in seats), self._visitor.name or _("Player"))

    def choose(self, code: str) -> None:
        self._chosen = code

    def _click(self, code: str) -> None:
        again = self.chosen is not None and self.chosen.code == code
        self._go_to(code) if again else self.choose(code)

    def _step(self, view: TableView, by: int) -> None:
        listed = self.listed
        self.choose(listed[(listed.index(view) + by) % len(listed)].code)

    def join(self, typed: str = "") -> None:
        self.base_app.open(forms.JoinForm(typed, self.player_name, self._tables, self._go_to))

    def _watch(self) -> None:
        self.base_app.open(forms.JoinForm("", None, self._tables, self._go_to))

    def create(self, like: Game, aids: AllowedAids) -> None:
        self.base_app.open(forms.NewTable(like, aids, self._tables, self._go_to))

    def _choose_game(self) -> None:
        kinds = list(GAME_TABS)
        lines = [[(narrator(kind).title(), "text")] for kind in kinds]

        def create(at: int) -> None:
            self.create(forms.first_table(kinds[at], self.player_name), AllowedAids())

        self.base_app.open(ListScreen(_("New table"), len(kinds), lines.__getitem__, create))

    def seat_commands(self, view: TableView) -> Iterator[Command]:
        if view.me and not view.over:
            label = _("Take my seat back") if view.me.bot else _("Bot")
            yield Command(
                "a", label, partial(forms.ask_to_hand_over, self.base_app, self._tables, view)
            )

    def _table_commands(self, view: TableView) -> Iterator[Command]:
        app, tables = self.base_app, self._tables
        if view.started:
            yield Command("enter", _("To the table"), partial(self._go_to, view.code))
        elif view.i_created:
            start = partial(forms.ask_for_bots, app, tables, view)
            yield Command("enter", _("Start with bots"), start)
        yield Command("down", _("Table"), partial(self._step, view, 1), "↑↓", len(tables.views) > 1)
        yield hidden("up", partial(self._step, view, -1))

    def commands(self) -> Sequence[Command]:
        view = self.chosen
        commands = [
            *(self._table_commands(view) if view else [Command("enter", _("Join"), self.join)]),
            Command("n ctrl+n", _("New table"), self._choose_game),
            Command("j", _("Join"), self.join, shown=view is not None),
            Command("w", _("Watch"), self._watch, shown=view is None),
            *(hidden(letter.lower(), partial(self.join, letter)) for letter in FIRST_LETTERS),
        ]
        if view:
            leave = partial(forms.ask_to_leave, self.base_app, self._tables, view)
            commands += [Command("x delete", _("Leave"), leave), *self.seat_commands(view)]
        return commands

    def refusal(self, key: str) -> str | None:
        return _("The game starts when every seat is taken.") if key == "enter" else None

    def help_lines(self) -> Sequence[tuple[str, str]]:
        return [
            ("n", _("Create a table, and invite friends")),
            ("j", _("Join a table; or just type its code")),
            ("w", _("Watch a table")),
            ("a", _("Hand a seat to a bot, or take it back")),
            ("x", _("Leave the table")),
        ]

    def _paint(self, canvas: Canvas) -> None:
        if is_guest(self._visitor.player):
            rows = len(wrap(guest_warning(), canvas.width - 2))
            foot = canvas.part(1, canvas.height - rows, canvas.width - 2, rows)
            foot.paragraph(0, guest_warning(), "warn", centred=True)
            canvas = canvas.part(0, 0, canvas.width, canvas.height - rows)
        if (view := self.chosen) is None:
            ways: list[tuple[str, str, Action]] = [
                ("n", _("Create a table, and invite friends"), self._choose_game),
                ("w", _("Watch a table"), self._watch),
                (
                    "Tab",
                    _("Play on your own, against bots"),
                    partial(self.base_app.simulate_key, "tab"),
                ),
            ]
            pictures.paint_welcome(canvas, self.player_name, ways)
            return
        left = LIST_WIDTH if canvas.width >= LIST_FROM_WIDTH else 0
        if left:
            pictures.paint_list(
                canvas.part(0, 0, left, canvas.height), self.listed, view, self._click
            )
        table = canvas.part(left, 0, canvas.width, canvas.height)
        pictures.paint_table(table, view, self._visitor.invitation)
