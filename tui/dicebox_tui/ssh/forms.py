"""The dialogs of the tables: create, join, hand a seat to a bot, leave."""

from collections.abc import Iterable, Sequence
from functools import partial

from attrs import asdict
from rich.cells import set_cell_size
from textual.widget import Widget

from dicebox import DiceboxError, Game
from dicebox.core.language import _
from dicebox.core.names import MAX_NAME_LENGTH, clean_name, name_key
from dicebox.core.setup import BOT_NAMES
from dicebox.spec.registry import first_game, title_of
from dicebox.tables import protocol as says
from dicebox.tables.client import Done, TableClient
from dicebox.tables.codes import read_code
from dicebox.tables.referee.table import STAND_IN
from dicebox.tables.reseating import reseated
from dicebox.tables.views import AllowedAids, TableView
from dicebox.tables.wording import (
    OFFERED_LIMITS,
    aid_names,
    leaving_question,
    limit_label,
    seat_state,
)
from dicebox_tui.tabs.registry import GAME_TABS
from dicebox_tui.tabs.setup import SetupFields, bot_label
from dicebox_tui.ui.base_app import BaseApp
from dicebox_tui.ui.canvas import Span
from dicebox_tui.ui.dialogs import Confirm, Form
from dicebox_tui.ui.fields import Checklist, Choice, Row, note
from dicebox_tui.ui.list_screen import ListScreen
from dicebox_tui.ui.text_field import TextField

LONGEST_CODE = 20


def first_table(kind: str, name: str) -> Game:
    """The game that a new table starts from: the player and a friend, or else two heroes."""
    friend = _("Friend") if name_key(name) != name_key(_("Friend")) else _("Player")
    usual = first_game(kind, _("Player"))
    heroes = [f"{_('Hero')} {number}" for number in (1, 2)]
    return reseated(usual, heroes if usual.anytime_verbs else [name, friend])


class _Asking(Form):
    """It stays open until the referee agrees, so that a refusal loses nothing typed."""

    def __init__(self, heading: str, verb: str, tables: TableClient, done: Done) -> None:
        super().__init__(heading, verb)
        self._tables, self._done = tables, done

    def ask(self, request: says.Request) -> None:
        self._tables.ask(request, lambda code: self.close_then(partial(self._done, code)))


class NewTable(_Asking):
    def __init__(self, usual: says.Create, tables: TableClient, done: Done) -> None:
        like, self._usual = usual.like, usual
        heading = f"{_('New table')} · {title_of(like.kind)}"
        super().__init__(heading, _("Create"), tables, done)
        self.setup = GAME_TABS[like.kind]().setup(like)
        self.master = TextField(usual.master, longest=MAX_NAME_LENGTH)
        pools = [
            (True, _("only the game master changes them")),
            (False, _("players change their own")),
        ]
        self.pools = Choice(pools, usual.fixed_pools)
        allowed = [aid for aid, wanted in asdict(usual.aids).items() if wanted]
        self.aids = Checklist(list(aid_names().items()), allowed)
        ways = [(False, _("those who have the code")), (True, _("everyone here: it is listed"))]
        self.listed = Choice(ways, usual.listed)
        limits = sorted({0, *OFFERED_LIMITS, usual.turn_limit})
        self.limit = Choice([(limit, limit_label(limit)) for limit in limits], usual.turn_limit)

    def first_field(self) -> Widget:
        return self.setup.first_field()

    def rows(self) -> Iterable[Widget]:
        if self._usual.after:
            yield note(_("Everyone at this table will be invited."))
        elif self._usual.master:
            yield note(_("You are the game master. To play a hero too, give it your name."))
        else:
            yield note(_("The first person is you. Friends take the others, by code."))
        if self._usual.master:
            yield Row(_("Run by"), self.master)
        yield self.setup.roster
        if self._usual.master:
            yield Row(_("Pools"), self.pools)
        yield Row(_("Allow"), self.aids)
        yield from self.setup.option_rows()
        yield Row(_("Open to"), self.listed)
        yield Row(_("A turn"), self.limit)

    def submit(self) -> None:
        aids = AllowedAids(**dict.fromkeys(self.aids.chosen, True))
        like, listed, limit = self.setup.game(), self.listed.value, self.limit.value
        master, after = self._usual.master and clean_name(self.master.value), self._usual.after
        self.ask(says.Create(like, aids, listed, after, limit, master, self.pools.value))


class NextSceneForm(_Asking):
    def __init__(
        self, view: TableView, setup: SetupFields, tables: TableClient, done: Done
    ) -> None:
        super().__init__(setup.heading(), _("Play"), tables, done)
        self._view, self.setup = view, setup

    def first_field(self) -> Widget:
        return self.setup.first_field()

    def rows(self) -> Iterable[Widget]:
        yield self.setup.roster
        yield from self.setup.option_rows()

    def submit(self) -> None:
        self.ask(says.NextScene(self._view.code, len(self._view.earlier), self.setup.game()))


class JoinForm(_Asking):
    def __init__(self, typed: str, name: str, watch: bool, tables: TableClient, done: Done) -> None:
        heading = _("Watch a table") if watch else _("Join a table")
        super().__init__(heading, _("Watch") if watch else _("Join"), tables, done)
        self._watch = watch
        example = _("four characters, such as KQ7M")
        self.code = TextField(typed, example, LONGEST_CODE, selected=False)
        self.code.on_change = self._capitalise
        self.player = TextField(name, longest=MAX_NAME_LENGTH)

    def _capitalise(self) -> None:
        self.code.value = self.code.value.upper()

    def rows(self) -> Iterable[Widget]:
        yield Row(_("Code"), self.code)
        yield Row(_("Your name"), self.player)

    def submit(self) -> None:
        if not self.code.value.strip():
            raise DiceboxError("type the code that the table's creator gave you")
        name = clean_name(self.player.value)
        known = self._tables.views.get(read_code(self.code.value)[0])
        if not self._watch and known and known.me and known.me.name != name:
            raise DiceboxError(
                "you already sit here as {name}: one key, one seat", name=known.me.name
            )
        self.ask(says.Join(self.code.value.strip(), name, self._watch))


def show_people(app: BaseApp, others: Sequence[str], watchers: Sequence[str]) -> None:
    def line(at: int) -> list[Span]:
        watching = f"  {_('watching this table')}" if others[at] in watchers else ""
        return [("● ", "good"), (others[at], "text"), (watching, "muted")]

    app.open(ListScreen(_("Who is here"), len(others), line, empty=_("Nobody else is here.")))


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
        if seat.invited or (seat.bot and (seat.owned or not view.started)):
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


def ask_to_list(app: BaseApp, tables: TableClient, view: TableView) -> None:
    change = partial(tables.ask, says.SetListed(view.code, not view.listed))
    if view.listed:
        change()
        return
    question = _(
        "Anyone on this server will be able to join or watch table {code}.", code=view.code
    )
    app.open(Confirm(_("List the table for everyone"), question, _("List the table"), change))


def ask_to_decline(app: BaseApp, tables: TableClient, code: str) -> None:
    question = _("Give up the seat that you are offered at table {code}?", code=code)
    decline = partial(tables.ask, says.Decline(code))
    app.open(Confirm(_("Decline"), question, _("Decline"), decline))


def removable(view: TableView) -> list[tuple[str, str]]:
    """The handle and the name of each other person at the table."""
    players = [
        (seat.handle, seat.name) for seat in view.seats if seat.owned and seat is not view.me
    ]
    watchers = (_("{name} (watching)", name=name) for name in view.watchers)
    return [*players, *zip(view.watcher_handles, watchers, strict=True)]


def ask_to_remove(app: BaseApp, tables: TableClient, view: TableView) -> None:
    people = removable(view)

    def confirm(at: int) -> None:
        handle, name = people[at]
        question = _("{name} will never be let back to this table, or its rematches.", name=name)
        remove = partial(tables.ask, says.Remove(view.code, handle))
        app.open(Confirm(_("Remove someone"), question, _("Remove"), remove))

    app.open(
        ListScreen(_("Remove someone"), len(people), lambda at: [(people[at][1], "text")], confirm)
    )


def ask_to_leave(app: BaseApp, tables: TableClient, view: TableView) -> None:
    leave = partial(tables.ask, says.Leave(view.code))
    question = leaving_question(view)
    app.open(Confirm(_("Leave the table"), question, _("Leave the table"), leave))
