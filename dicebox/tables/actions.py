"""All that a person can do about a table, beside what they do with its match."""

from collections.abc import Iterator
from functools import partial

from dicebox.core.language import _
from dicebox.core.setup import BOT_NAMES
from dicebox.pages.blocks import Bullets
from dicebox.pages.forms import Form, FormField, Values, question
from dicebox.pages.report import Page
from dicebox.pages.words import bot_label, joined
from dicebox.play.desk import LEAGUE
from dicebox.play.outcomes import Action, Outcome
from dicebox.play.setup import league_field
from dicebox.tables import protocol as says
from dicebox.tables.client import TableClient
from dicebox.tables.forms import which_game_form
from dicebox.tables.referee.table import STAND_IN
from dicebox.tables.views import LET_IN, MASTER, NEVER, NO, AskView, TableView
from dicebox.tables.wording import (
    are_long,
    ask_line,
    bench_state,
    coming_terms,
    leaving_question,
    pools_switch,
    seat_gift,
    seat_request,
    seat_state,
)


def table_actions(tables: TableClient, view: TableView) -> dict[str, Action]:
    """By id. Those that this person cannot do at the table as it stands are left out."""
    sorts = _asking, _seats, _next_games, _league, _company
    return {action.id: action for sort in sorts for action in sort(tables, view)}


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
    players |= {one.handle: f"{one.name} ({bench_state(one)[0]})" for one in view.bench}
    watchers = (_("{name} (watching)", name=name) for name in view.watchers)
    return players | dict(zip(view.watcher_handles, watchers, strict=True))


def _removal(tables: TableClient, code: str, others: dict[str, str]) -> Form:
    def confirm(given: Values) -> Form:
        text = _(
            "{name} will never be let back. The link changes, and the others carry on.",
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

    if view.decides and not view.started:
        yield Action("fill", _("Start with bots"), "table", fill, opens=True)
    if view.over or view.me is None:
        return
    if view.me.bot and view.mine is not None:
        back = partial(tables.later, says.HandOver(view.code, view.mine, None))
        yield Action("take-back", _("Take my seat back"), "table", back)
    label = _("Hand a seat to a bot, or take it back")
    yield Action("seats", label, "table", partial(_which_seat, tables, view), opens=True)


def _which_seat(tables: TableClient, view: TableView) -> Form:
    """The creator may hand over any seat. While she is away, others may those of the absent."""
    seats = {
        place: f"{seat.name} · {seat_state(view, seat)[0]}"
        for place, seat in enumerate(view.seats)
        if view.i_created or seat is view.me or (view.decides and seat.owned and not seat.present)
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


def _asking(tables: TableClient, view: TableView) -> Iterator[Action]:
    def for_a_seat() -> Form:
        def send(given: Values) -> Outcome:
            name = view.benched.name if view.benched else tables.known_as()
            return tables.enter(says.Join(view.code, name, seat=given["seat"]))

        seats = {seat.place: seat_request(seat) for seat in wanted}
        field = FormField("seat", _("Which seat?"), "one", wanted[0].place, choices=seats)
        return Form(_("Ask for a seat"), _("Ask"), [field], send)

    if view.asks:
        form = partial(answer_form, tables, view, view.asks[0])
        yield Action(
            "answer", _("Answer {name}", name=view.asks[0].name), "table", form, opens=True
        )
    wanted = [seat for seat in view.askable if not view.plays or seat.place == MASTER]
    if wanted and not (view.asked or view.lent):
        yield Action("ask", _("Ask for a seat"), "table", for_a_seat, opens=True)
    if view.lent:
        back = partial(tables.later, says.TakeBack(view.code))
        yield Action("take-back", _("Take my seat back"), "table", back)


def answer_form(tables: TableClient, view: TableView, ask: AskView) -> Form:
    seats = [seat for seat in view.askable if ask.seat in (None, seat.place)]
    gifts: dict[int | str, str] = {seat.place: seat_gift(seat) for seat in seats}
    entry: dict[int | str, str] = {} if ask.is_inside else {LET_IN: _("Let them in")}
    if ask.seat is not None and entry:
        entry = {LET_IN: _("Only let them watch")}
    never: dict[int | str, str] = {} if ask.is_inside else {NEVER: _("No, and never")}
    choices = (entry | gifts if ask.seat is None else gifts | entry) | {NO: _("No")} | never
    field = FormField("grant", ask_line(view, ask), "one", next(iter(choices)), choices=choices)
    return Form(
        ask_line(view, ask),
        _("Answer"),
        [field],
        lambda given: tables.later(says.AnswerAsk(view.code, ask.handle, given["grant"])),
    )


def _next_games(tables: TableClient, view: TableView) -> Iterator[Action]:
    def stop_waiting() -> Form:
        text = _("{names} will sit this game out.", names=joined(others))
        return question(label, text, _("Start"), partial(tables.later, says.StopWaiting(code)))

    code, is_a_scene = view.code, bool(view.opening.anytime_verbs)
    offer, terms = view.live_offer, coming_terms(view)
    again, own = partial(tables.later, says.NextGame(code, view.number)), view.me or view.benched
    has_said_yes = bool(own and (own.waits or (offer and own.name in offer.accepted)))
    has_said_yes &= not (view.is_invited or view.lent)  # a lent seat's name is two people's
    if not (view.started or view.plays or view.i_direct):
        sit = says.Join(code, own.name if own else tables.known_as())
        yield Action("sit", _("Sit down"), "table", partial(tables.enter, sit))
    elif is_a_scene or not view.started or (view.lent and not view.plays):
        pass
    elif not (view.plays or has_said_yes):
        yield Action("rematch", _("Play in the next game"), "ending", again)
    elif view.over and not (offer and has_said_yes):
        label = _("Accept") if offer and offer.kind else _("Accept the rematch")
        yield Action("rematch", label if offer else _("Rematch"), "ending", again)
    if view.is_invited or has_said_yes:
        label = _("Not this time") if view.is_invited else _("I would rather not play")
        yield Action("decline", label, "ending", partial(tables.later, says.Decline(code)))
    if are_long(terms) and not (offer and own and own.name == offer.by):
        page = partial(Page, _("The coming game"), [Bullets("", terms)])
        yield Action("terms", _("Its set-up"), "ending", page, opens=True)
    if offer and view.decides and not view.is_invited and (others := offer.awaited):
        named = _("Start without {names}", names=joined(others))
        label = named if len(others) < 3 else _("Start without the others")
        yield Action("begin", label, "ending", stop_waiting, opens=True)
    if view.i_direct or (view.decides and not is_a_scene and (view.over or not view.started)):
        change = partial(which_game_form, tables, view)
        yield Action("change", _("Change the game"), "table", change, opens=True)


def _league(tables: TableClient, view: TableView) -> Iterator[Action]:
    def name() -> Form:
        def send(given: Values) -> Outcome:
            return tables.later(says.NameTable(view.code, given[LEAGUE].strip() or None))

        field = league_field(view.opening, tables.ready_made(view.opening.kind))
        note = _("A table with a name is a league: this evening's games count, and all to come.")
        return Form(_("Name the table"), _("Confirm"), [field], send, [note])

    def page(code: str) -> Outcome:
        standings = tables.views[code].standings
        return _("No game counts yet.") if standings is None else standings.page()

    if view.i_created:
        yield Action("league", _("Name the table"), "table", name, opens=True)
    if view.standings is not None:
        read = partial(tables.asking, says.ReadStandings(view.code), page)
        yield Action("standings", _("Standings"), "ending", read, opens=True)
