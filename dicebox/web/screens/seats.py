"""A table without its game: the invitation, the link, the seats and the chat."""

import time
from urllib.parse import urlsplit

from dicebox.core.language import _
from dicebox.pages.controls import Click
from dicebox.pages.markup import Content, Html, flags, tag
from dicebox.pages.parts import die, name
from dicebox.spec.registry import KINDS, title_of
from dicebox.tables import wording
from dicebox.tables.client import EVERYONE, ChatLog
from dicebox.tables.views import ListedTable, TableView
from dicebox.tables.wording import Toned
from dicebox.web.screens.parts import (
    button,
    copyable,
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


def invitation(table: ListedTable, known_as: str) -> Html:
    has_room = bool(table.open_seats or table.invited_by)
    sit = button("sit", _("Sit down"), look=".primary" if has_room else "")
    watch = button("watch", _("Watch"), look="" if has_room else ".primary")
    return tag(
        "div.stack.welcome",
        tile(table.kind),
        tag("h2.lead-title", title_of(table.kind)),
        tag("p.lead", name(", ".join(table.names)), " · ", toned(wording.listed_status(table))),
        name_field(known_as, "sit" if has_room else "watch"),
        [sit, watch] if has_room else watch,
        button("decline", _("Decline"), look=".quiet") if table.invited_by else None,
        _terms(table),
    )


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
            "…" if seat.open and not seat.invited else name(seat.name),
            wording.seat_state(view, seat),
        )
        for seat in view.seats
    ]
    if master := view.master:
        rows.insert(
            0, person(name(wording.master_label(master.name)), wording.seat_state(view, master))
        )
    rows += [person(name(who), (_("watching this table"), "muted")) for who in view.watchers]
    return section(_("Players"), tag("ul.people", rows), _terms(view))


def clock(view: TableView) -> Html | None:
    """The script counts it down, since a phone's own clock may be wrong."""
    if view.deadline is None or view.over:
        return None
    return tag(
        "span.clock", role="timer", data_left=str(max(0, round(view.deadline - time.time())))
    )


def chat(log: ChatLog, code: str, longest: int, sent: int) -> Content:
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
        data_round=sent,
    )
    send = Click("say", label=_("Send")).button(".button.primary.square-button", icon("send"))
    return tag("div.talk", talk, tabindex=0), tag("div.dock", tag("div.inline", field, send))


def mute_button(log: ChatLog) -> Html:
    return Click("mute", pressed=EVERYONE in log.muted).button(".button.quiet", _("Mute"))


def sitting(known_as: str) -> Content:
    return name_field(known_as, "sit"), button("sit", _("Sit down"), look=".primary")
