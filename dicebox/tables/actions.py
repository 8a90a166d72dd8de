"""All that a person can do about a table, beside what they do with its match."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from dicebox.core.errors import Message
from dicebox.core.game import Game
from dicebox.core.language import _
from dicebox.core.setup import BOT_NAMES
from dicebox.pages.forms import Form, FormField, Values, question
from dicebox.pages.words import bot_label
from dicebox.play.outcomes import Action, Outcome
from dicebox.tables import protocol as says
from dicebox.tables.client import TableClient
from dicebox.tables.forms import new_table_form
from dicebox.tables.referee.table import STAND_IN
from dicebox.tables.reseating import reseated
from dicebox.tables.views import TableView
from dicebox.tables.wording import leaving_question, pools_switch, seat_state


def table_actions(tables: TableClient, view: TableView) -> dict[str, Action]:
    """By id. Those that this person cannot do at the table as it stands are left out."""
    found = (*_company(tables, view), *_seats(tables, view), *_next_games(tables, view))
    return {action.id: action for action in found}


def decline_question(tables: TableClient, code: str) -> Form:
    """For someone who is invited to a table, and so has no view of it."""
    text = _("Give up the seat that you are offered at table {code}?", code=code)
    return question(_("Decline"), text, _("Decline"), partial(tables.later, says.Decline(code)))


def _company(tables: TableClient, view: TableView) -> Iterator[Action]:
    def chat() -> Form:
        text = FormField("text", _("Your message"), longest=tables.limits.chat_length)
        return Form(_("Chat"), _("Send"), [text], lambda v: tables.later(says.Say(code, v["text"])))

    def list_it() -> Form:
        text = _("Anyone on this server will be able to join or watch table {code}.", code=code)
        return question(_("List the table for everyone"), text, _("List the table"), switch)

    def leave() -> Form:
        label = _("Leave the table")
        return question(
            label, leaving_question(view), label, partial(tables.later, says.Leave(code))
        )

    code = view.code
    yield Action("chat", _("Chat"), "table", chat, opens=True)
    if view.i_created and tables.may_create and not view.over:
        switch = partial(tables.later, says.SetListed(code, not view.listed))
        if view.listed:
            yield Action("list", _("Take the table off the list"), "table", switch)
        else:
            yield Action("list", _("List the table for everyone"), "table", list_it, opens=True)
    if view.i_direct:
        fix = partial(tables.later, says.FixPools(code, not view.fixed_pools))
        yield Action("pools", pools_switch(view), "scene", fix)
    if view.i_created and (others := _others(view)):
        yield Action(
            "remove",
            _("Remove someone"),
            "table",
            partial(_removal, tables, code, others),
            opens=True,
        )
    yield Action("leave", _("Leave the table"), "table", leave, opens=True)


def _others(view: TableView) -> dict[str, str]:
    """The name of each other person at the table, by their handle."""
    players = {seat.handle: seat.name for seat in view.seats if seat.owned and seat is not view.me}
    watchers = (_("{name} (watching)", name=name) for name in view.watchers)
    return players | dict(zip(view.watcher_handles, watchers, strict=True))


def _removal(tables: TableClient, code: str, others: dict[str, str]) -> Form:
    def confirm(given: Values) -> Form:
        text = _(
            "{name} will never be let back to this table, or its rematches.",
            name=others[given["who"]],
        )
        remove = partial(tables.later, says.Remove(code, given["who"]))
        return question(_("Remove someone"), text, _("Remove"), remove)

    who = FormField("who", _("Name"), "one", next(iter(others)), choices=others)
    return Form(_("Remove someone"), _("Choose"), [who], confirm)


def _seats(tables: TableClient, view: TableView) -> Iterator[Action]:
    def fill() -> Form:
        bot = FormField(
            "bot", _("Who plays"), "one", STAND_IN, choices={b: bot_label(b) for b in BOT_NAMES}
        )
        title = _("Start, with bots in the open seats")
        return Form(
            title, _("Start"), [bot], lambda v: tables.later(says.Fill(view.code, v["bot"]))
        )

    if view.i_created and not view.started:
        yield Action("fill", _("Start with bots"), "table", fill, opens=True)
    if view.over or view.me is None:
        return
    if view.me.bot and view.mine is not None:
        back = partial(tables.later, says.HandOver(view.code, view.mine, None))
        yield Action("take-back", _("Take my seat back"), "table", back)
    label = _("Hand a seat to a bot, or take it back")
    yield Action("seats", label, "table", partial(_which_seat, tables, view), opens=True)


def _which_seat(tables: TableClient, view: TableView) -> Form:
    """The creator may hand any seat to a bot, or back; the others, only their own."""
    seats = {
        place: f"{seat.name} · {seat_state(view, seat)[0]}"
        for place, seat in enumerate(view.seats)
        if view.i_created or seat is view.me
    }
    if len(seats) == 1:
        return _who_plays(tables, view, *seats)
    away = (at for at, seat in enumerate(view.seats) if not (seat.present or seat.bot))
    field = FormField("seat", _("Which seat?"), "one", next(away, 0), choices=seats)
    return Form(
        _("Which seat?"), _("Choose"), [field], lambda v: _who_plays(tables, view, v["seat"])
    )


def _who_plays(tables: TableClient, view: TableView, place: int) -> Form:
    seat = view.seats[place]
    holders: dict[str | None, str] = {bot: bot_label(bot) for bot in BOT_NAMES if bot != seat.bot}
    if seat.invited or (seat.bot and (seat.owned or not view.started)):
        holders = {None: seat.name if seat.owned else _("open seat"), **holders}
    field = FormField(
        "bot", _("Who plays"), "one", next(iter(holders)) if seat.bot else STAND_IN, choices=holders
    )
    return Form(
        _("Who plays for {name}?", name=seat.name),
        _("Confirm"),
        [field],
        lambda given: tables.later(says.HandOver(view.code, place, given["bot"])),
    )


def _next_games(tables: TableClient, view: TableView) -> Iterator[Action]:
    def again() -> Outcome:
        if offer := view.rematch:
            return tables.enter(
                says.Join(offer.code, view.me.name if view.me else tables.known_as(), not view.me)
            )
        return tables.enter(_on_same_terms(view, _same_again(view)))

    def another() -> Form:
        """After this table's end, everyone is invited."""
        invites = may_offer and (view.over or view.opening.endless)
        usual = _on_same_terms(view, _same_again(view, me_first=True))
        master = usual.master or (tables.known_as() if view.opening.anytime_verbs else "")
        return new_table_form(
            tables, evolve(usual, master=master, after=view.code if invites else "")
        )

    # Where there is a game master, the next game is theirs to set up.
    may_offer = view.i_created or (view.me is not None and not view.opening.anytime_verbs)
    if view.rematch or (may_offer and tables.may_create):
        label = _("Accept the rematch") if view.me and tables.is_invited(view) else _("Rematch")
        early = (
            None
            if view.over or view.rematch
            else Message("a rematch waits for the end of the game")
        )
        yield Action("rematch", label, "ending", again, early)
    if tables.may_create and view.started:
        yield Action("new", _("New table"), "game", another, opens=True)


def _on_same_terms(view: TableView, like: Game) -> says.Create:
    master = view.me.name if view.me and view.i_direct else ""
    terms = view.aids, view.listed, view.code, view.turn_limit
    return says.Create(like, *terms, master, view.fixed_pools)


def _same_again(view: TableView, *, me_first: bool = False) -> Game:
    """Those who had handed their seat to a bot are people again."""
    seats = sorted(view.seats, key=lambda seat: me_first and seat is not view.me)
    bots = {seat.name: seat.bot for seat in seats if seat.bot and not seat.owned}
    return reseated(view.opening, [seat.name for seat in seats]).with_bots(bots)
