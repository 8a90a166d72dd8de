"""A table without its game: the invitation, the link, the seats and the chat."""

import time
from urllib.parse import urlsplit

from dicebox.core.language import _
from dicebox.pages.controls import Click
from dicebox.pages.forms import Form
from dicebox.pages.markup import Content, Html, flags, tag
from dicebox.pages.parts import die, name
from dicebox.spec.registry import KINDS
from dicebox.tables import wording
from dicebox.tables.client import EVERYONE, ChatLog
from dicebox.tables.views import NO, Doorway, ListedTable, TableView
from dicebox.tables.wording import Toned
from dicebox.web.screens.parts import (
    button,
    copyable,
    emblem,
    icon,
    name_field,
    qr_code,
    section,
    toned,
)

TILE_FACES = (5, 2, 6)


def path_of(view: TableView) -> str:
    return urlsplit(view.link).path


def tile(kind: str) -> Html:
    """A die on the colour of the game's felt."""
    if kind not in KINDS:
        return tag("span.tile", "?", aria_hidden="true")
    place = list(KINDS).index(kind) % len(TILE_FACES)
    return tag(f"span.tile.tile{place}", die(TILE_FACES[place]), aria_hidden="true")


def _terms(table: ListedTable | TableView) -> Html:
    limit = wording.limit_line(table.turn_limit) if table.turn_limit else ""
    return tag("p.aside", wording.aids_line(table.aids), " ", limit)


def _rules(table: ListedTable | TableView) -> Content:
    said = [tag("li", name(line), " ") for line in wording.rule_lines(table)]
    return said and tag("ul.rules", said, data_action="terms")


def invitation(door: Doorway, table: ListedTable | None, known_as: str) -> Html:
    if door.asked:
        waits = tag("p.lead.thinking", _("You have asked. Someone at the table will answer."))
        return tag("div.stack.welcome", emblem(3, 4), waits)
    if table is None:
        said = _("This table has begun, so its code only lets you ask to come in.")
        hint = _("If you have a seat there, give the name that you play under.")
        ask = button("sit", _("Ask to come in"), look=".primary")
        body = tag("p.lead", said), name_field(known_as, "sit"), tag("p.aside", hint), ask
        return tag("div.stack.welcome", emblem(3, 4), body, button("watch", _("Ask only to watch")))
    has_room = bool(table.open_seats or table.invited_by)
    asks = [
        button("ask", name(wording.seat_request(seat)), str(seat.place))
        for seat in door.askable
        if not (has_room and seat.is_a_bots)
    ]
    return tag(
        "div.stack.welcome",
        tile(table.kind),
        tag("h2.lead-title", name(wording.table_title(table))),
        tag("p.lead", name(", ".join(table.names)), " · ", toned(wording.listed_status(table))),
        _rules(table),
        name_field(known_as, "sit"),
        button("sit", _("Sit down"), look=".primary") if has_room else None,
        asks,
        button("watch", _("Watch"), look="" if has_room else ".primary"),
        button("decline", _("Decline"), look=".quiet") if table.invited_by else None,
        _terms(table),
    )


def knock(form: Form, handle: str) -> Html:
    """It lies at the top, so that it never comes under a thumb that is making a move."""
    [field] = form.fields
    answers = (
        button("reply", name(label), f"{handle} {grant}", ".primary" * (grant == field.value != NO))
        for grant, label in field.choices.items()
    )
    asked = tag("p", name(form.title)), tag("div.answers", answers)
    return tag("div.knock", asked, role="group", aria_label=form.title, data_action="answer")


def way_in(view: TableView) -> Html:
    ask = _("Scan to watch") if view.started else _("Scan to join")
    code = tag("p.aside", _("Table {code}", code=view.code))
    scan = tag("div.scan", qr_code(view.link), tag("div", tag("h2", ask), code))
    return tag("section.way-in", scan, copyable(view.link, _("Copy the link")))


def seats(view: TableView) -> Content:
    def person(who: Content, state: Toned) -> Html:
        return tag("li", tag("div.person", tag("b", who), " ", toned(state)))

    rows = [
        person(
            "…" if seat.open and not seat.invited else name(wording.person_label(view, seat)),
            wording.seat_state(view, seat),
        )
        for seat in view.people
    ]
    rows += [person(name(s.name), wording.bench_state(s)) for s in wording.shown_bench(view)]
    rows += [person(name(who), (_("watching this table"), "muted")) for who in view.watchers]
    return section(_("Players"), tag("ul.people", rows), _rules(view), _terms(view))


def clock(view: TableView) -> Html | None:
    """The script counts it down, since a phone's own clock may be wrong."""
    if view.deadline is None or view.over:
        return None
    return tag(
        "span.clock", role="timer", data_left=str(max(0, round(view.deadline - time.time())))
    )


def chat(log: ChatLog, code: str, longest: int) -> Content:
    lines = [
        tag(
            f"li.bubble{flags(mine=not log.is_news(line))}",
            tag("b", name(wording.speaker(line))),
            " ",
            name(line.text),
        )
        for line in log.shown(code)
    ]
    talk = tag("ul", lines) if lines else tag("p.lead", wording.silence(log))
    field = tag(
        "input",
        name="text",
        maxlength=longest,
        placeholder=_("Your message"),
        aria_label=_("Your message"),
        autocomplete="off",
        enterkeyhint="send",
        data_submit="say",
        data_draft=code,
    )
    send = Click("say", label=_("Send")).button(".button.primary.square-button", icon("send"))
    return tag("div.talk", talk, tabindex=0), tag("div.dock", tag("div.inline", field, send))


def mute_button(log: ChatLog) -> Html:
    return Click("mute", pressed=EVERYONE in log.muted).button(".button.quiet", _("Mute"))


def sitting(known_as: str) -> Content:
    return tag(
        "div.stack-part",
        name_field(known_as, "sit"),
        button("sit", _("Sit down"), look=".primary"),
        data_action="sit",
    )
