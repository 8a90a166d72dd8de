"""The dialogs of the tables: create, join, hand a seat to a bot, leave."""

from collections.abc import Iterable
from functools import partial

from attrs import asdict
from rich.cells import set_cell_size
from textual.widget import Widget

from dicebox import DiceboxError, Game
from dicebox.core.names import MAX_NAME_LENGTH, clean_name, name_key
from dicebox.core.setup import BOT_NAMES
from dicebox.language import _
from dicebox.narration import narrator
from dicebox_tui.server import protocol as says
from dicebox_tui.server.player.table_client import Done, TableClient
from dicebox_tui.server.player.wording import seat_state
from dicebox_tui.server.tables.codes import read_code
from dicebox_tui.server.tables.table import STAND_IN, reseated
from dicebox_tui.server.views import AllowedAids, TableView
from dicebox_tui.tabs.registry import GAME_TABS
from dicebox_tui.tabs.setup import bot_label
from dicebox_tui.ui.base_app import BaseApp
from dicebox_tui.ui.canvas import Span
from dicebox_tui.ui.dialogs import Confirm, Form, ListScreen
from dicebox_tui.ui.fields import Checklist, Row, TextField, note

LONGEST_CODE = 20


def first_table(kind: str, name: str) -> Game:
    """The game that a new table starts from: the player, and one seat for a friend."""
    friend = _("Friend") if name_key(name) != name_key(_("Friend")) else _("Player")
    usual = GAME_TABS[kind].first_game(_("Player"))
    return reseated(usual, [name, friend])


class _Asking(Form):
    """It stays open until the referee agrees, so that a refusal loses nothing typed."""

    def __init__(self, heading: str, verb: str, tables: TableClient, done: Done) -> None:
        super().__init__(heading, verb)
        self._tables, self._done = tables, done

    def ask(self, request: says.Request) -> None:
        if not self._tables.busy:  # or a doubled Enter would make two tables
            self._tables.ask(request, lambda code: self.close_then(partial(self._done, code)))


class NewTable(_Asking):
    def __init__(self, like: Game, aids: AllowedAids, tables: TableClient, done: Done) -> None:
        heading = f"{_('New table')} · {narrator(like.kind).title()}"
        super().__init__(heading, _("Create"), tables, done)
        self.setup = GAME_TABS[like.kind].setup(like)
        names = [("hints", _("hints")), ("undo", _("undo")), ("typed_dice", _("real dice"))]
        self.aids = Checklist(names, [aid for aid, allowed in asdict(aids).items() if allowed])

    def rows(self) -> Iterable[Widget]:
        yield note(_("The first person is you. Friends take the others, by code."))
        yield self.setup.roster
        yield Row(_("Allow"), self.aids)
        yield from self.setup.option_rows()

    def submit(self) -> None:
        self.ask(
            says.Create(self.setup.game(), AllowedAids(**dict.fromkeys(self.aids.chosen, True)))
        )


class JoinForm(_Asking):
    """With no `name`, it is for watching."""

    def __init__(self, typed: str, name: str | None, tables: TableClient, done: Done) -> None:
        heading, verb = (_("Join a table"), _("Join")) if name else (_("Watch a table"), _("Watch"))
        super().__init__(heading, verb, tables, done)
        self.code = TextField(
            typed[:LONGEST_CODE], _("four characters, such as KQ7M"), LONGEST_CODE
        )
        self.code.select_on_focus = False
        self.player = TextField(name, longest=MAX_NAME_LENGTH) if name else None

    def on_input_changed(self) -> None:
        self.code.value = self.code.value.upper()

    def rows(self) -> Iterable[Widget]:
        yield Row(_("Code"), self.code)
        if self.player is not None:
            yield Row(_("Your name"), self.player)

    def submit(self) -> None:
        if not self.code.value.strip():
            raise DiceboxError("type the code that the table's creator gave you")
        name = None if self.player is None else clean_name(self.player.value)
        known = self._tables.views.get(read_code(self.code.value)[0])
        if name and known and known.me and known.me.name != name:
            raise DiceboxError(
                "you already sit here as {name}: one key, one seat", name=known.me.name
            )
        self.ask(says.Join(self.code.value.strip(), name))


def ask_for_bots(app: BaseApp, tables: TableClient, view: TableView) -> None:
    lines = [[(bot_label(bot), "text")] for bot in BOT_NAMES]

    def fill(at: int) -> None:
        tables.ask(says.Fill(view.code, BOT_NAMES[at]))

    heading, usual = _("Start, with bots in the open seats"), BOT_NAMES.index(STAND_IN)
    app.open(ListScreen(heading, len(lines), lines.__getitem__, fill, start=usual))


def ask_to_hand_over(app: BaseApp, tables: TableClient, view: TableView) -> None:
    """The creator may hand any seat to a bot, or back; the others, only their own."""
    places = [at for at, seat in enumerate(view.seats) if view.i_created or seat is view.me]

    def line(at: int) -> list[Span]:
        seat = view.seats[places[at]]
        return [(set_cell_size(seat.name, MAX_NAME_LENGTH + 2), "text"), seat_state(view, seat)]

    def choose_player(at: int) -> None:
        seat = view.seats[places[at]]
        bots: list[str | None] = [bot for bot in BOT_NAMES if bot != seat.bot]
        if seat.bot and (seat.owned or not view.started):
            bots.insert(0, None)
        person = seat.name if seat.owned else _("open seat")
        lines = [[(bot_label(bot) if bot else person, "text")] for bot in bots]
        menu = ListScreen(
            _("Who plays for {name}?", name=seat.name),
            len(lines),
            lines.__getitem__,
            lambda chosen: tables.ask(says.HandOver(view.code, places[at], bots[chosen])),
            start=0 if seat.bot else bots.index(STAND_IN),
        )
        app.open(menu)

    if len(places) == 1:
        choose_player(0)
        return
    away = (at for at, seat in enumerate(view.seats) if not (seat.present or seat.bot))
    app.open(ListScreen(_("Which seat?"), len(places), line, choose_player, start=next(away, 0)))


def ask_to_leave(app: BaseApp, tables: TableClient, view: TableView) -> None:
    leave = partial(tables.ask, says.Leave(view.code))
    if view.me is None:
        leave()
        return
    if sum(seat.owned for seat in view.seats) == 1:
        question = _("You are the last at table {code}: leaving deletes it.", code=view.code)
    elif view.started and not view.over:
        question = _("Give up your seat at table {code} for good?", code=view.code)
    else:
        question = _("Leave table {code}?", code=view.code)
    app.open(Confirm(_("Leave the table"), question, _("Leave the table"), leave))
