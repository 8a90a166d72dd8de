"""The first screen: a person's tables, and the ways into a game."""

import asyncio
from collections.abc import Sequence
from datetime import date, datetime

from dicebox.core.errors import DiceboxError
from dicebox.core.language import _, plural
from dicebox.core.names import printable
from dicebox.pages.markup import Content, Html, flags, tag
from dicebox.pages.parts import name
from dicebox.saves.codes import holds_code, share
from dicebox.saves.pasted import read_pasted
from dicebox.spec.registry import KINDS, title_of
from dicebox.tables import protocol as says
from dicebox.tables import wording
from dicebox.tables.codes import bare, is_a_persons
from dicebox.tables.notes import OwnEntry
from dicebox.tables.views import ListedTable, TableView
from dicebox.training.daily_game import ONE_DAY, streak, streak_text, today, until_tomorrow_ms
from dicebox.web.browser import Browser
from dicebox.web.screens.parts import (
    button,
    emblem,
    icon,
    link,
    name_field,
    row,
    section,
    toned,
)
from dicebox.web.screens.place import Place, Screen, Tap
from dicebox.web.screens.seats import path_of, tile


class Naming(Place):
    def __init__(self, browser: Browser, which: str, then: str = "/") -> None:
        super().__init__(browser, which)
        self._then = then

    def draw(self) -> Screen:
        form = name_field("", "name"), button("name", _("Let's play"), look=".primary")
        lead = tag("p.lead", _("Three dice games, for everyone round the table."))
        brand = emblem(4, 6, 5), tag("h1", "dicebox")
        back = (
            tag("summary", _("Have you played here before?")),
            tag(
                "div.fold-in",
                _code_entry(),
                tag(
                    "p.aside",
                    _("On your other device, tap your name, and then “Use another device”."),
                ),
            ),
        )
        return Screen(
            "", tag("div.stack.welcome", brand, lead, form, tag("details.fold.plain", back))
        )

    async def obey(self, tap: Tap) -> None:
        if tap.do == "name":
            await self.browser.take_name(tap.fields.get("name", ""))
            self.browser.go(self._then, push=False)
        elif tap.do == "code":
            await _follow_code(self.browser, tap.fields.get("code", "").strip())


class Home(Place):
    def __init__(self, browser: Browser, which: str) -> None:
        super().__init__(browser, which)
        self.needs_name, self._daily = browser.gate.may_create, ""
        self._left_over: date | None = None  # a daily game that can still make the streak
        self._past = ""  # how many games are kept, in words

    async def open(self, panel: str) -> None:
        await self.browser.from_profile(self.browser.reread, None)  # another device may have played
        if self.browser.notes.name and self.browser.gate.may_create:
            self._daily = await asyncio.to_thread(self._read_daily)
        self._past = await self.browser.from_profile(self._count_past, "")

    def _count_past(self) -> str:
        finished, saves = (
            self.browser.profile.count_finished(),
            self.browser.profile.saves.entries(),
        )
        counts = [
            finished and plural("{count} finished", "{count} finished", finished),
            saves and plural("{count} unfinished", "{count} unfinished", len(saves)),
        ]
        return " · ".join(count for count in counts if isinstance(count, str))

    def _past_row(self) -> Html:
        return row(
            "/past",
            tag("span.tile", icon("past")),
            _("Past games"),
            self._past,
            data_action="history",
        )

    def _read_daily(self) -> str:
        log = self.browser.profile.dailies(self.browser.reread().name)
        total, days = log.totals().get(today()), streak(log.on_time(), today())
        eve = today() - ONE_DAY
        self._left_over = eve if (game := log.game(eve)).history and not game.over else None
        state = (
            _("The same dice for everyone")
            if total is None
            else _("Finished with {total}.", total=total)
        )
        return f"{state.rstrip('.')} · {streak_text(days)}" if days else state

    def hear(self, message: object) -> bool:
        if isinstance(message, says.Delivered):
            self.browser.think("past", lambda: self.open(""))
        return isinstance(message, says.TableUpdate | says.TableGone | says.LobbyNews)

    def draw(self) -> Screen:
        browser, tables = self.browser, self.browser.tables
        newest_first = reversed(tables.views.values())
        views = sorted(newest_first, key=lambda view: (not view.calls_me, view.over))
        listed = [table for table in tables.lobby.listed if table.code not in tables.views]
        mine = [
            *(self._own_row(view) for view in views if view.calls_me),
            *(_listed_row(table) for table in listed if table.invited_by),
            *(self._own_row(view) for view in views if not (view.calls_me or _is_done(view))),
        ]
        others = [_listed_row(table) for table in listed if not table.invited_by]
        ended = [self._own_row(view) for view in views if _is_done(view) and not view.calls_me]
        for number, own in reversed(browser.notes.games.items()):
            (ended if own.over else mine).append(_sheet_row(number, own))
        who = browser.notes.name
        me = who and link("/name", ".me", name(who), title=_("Your name"), data_action="name")
        body = [
            mine and section(_("Your tables"), mine),
            others and section(_("Listed tables"), others),
            self._ways_in(),
            (ended or self._past) and section(_("Finished games"), ended, self._past_row()),
        ]
        roof = tag("nav.roof.brand", emblem(5), tag("h1", "dicebox"), me)
        return Screen("", [roof, tag("div.stack", body)], ".home", wait=until_tomorrow_ms())

    def _own_row(self, view: TableView) -> Html:
        state = (
            (wording.ask_line(view, view.asks[0]), "accent") if view.asks else wording.status(view)
        )
        seats = [seat for seat in view.seats if not seat.open]
        names = _scored([seat.name for seat in seats], [seat.score for seat in seats])
        aside, look = [toned(state), " · ", name(names)], flags(calling=view.calls_me)
        title = name(wording.table_title(view)), " ", tag("small", view.code)
        return row(path_of(view), tile(view.opening.kind), title, aside, look)

    def _left_over_row(self) -> Html | None:
        if self._left_over is None:
            return None
        day, why = (
            tag("span.tile", icon("day")),
            _("Finish it today, and it counts for your streak."),
        )
        return row(f"/daily/{self._left_over}", day, _("Yesterday's Decathlon"), why)

    def _ways_in(self) -> Content:
        if not self.browser.gate.may_create:
            lead = tag("p.lead", _("To sit at a table, open its link or scan its QR code."))
            return lead, section(_("Were you given a code?"), _code_entry())
        games = [
            link(f"/new/{kind}", ".choose", tile(kind), tag("span", title_of(kind)))
            for kind in KINDS
        ]
        alone = [
            row(
                "/daily",
                tag("span.tile", icon("day")),
                _("Daily Decathlon"),
                self._daily,
                data_action="daily",
            ),
            self._left_over_row(),
            row("/score", tag("span.tile", icon("pad")), _("Keep the score"), _("For real dice")),
        ]
        return [
            section(_("New table"), tag("div.games", games)),
            section(_("On this phone"), alone),
            section(_("Were you given a code?"), _code_entry()),
        ]

    async def obey(self, tap: Tap) -> None:
        if tap.do == "code":
            await _follow_code(self.browser, tap.fields.get("code", "").strip())
        elif tap.do == "step":  # at midnight
            await self.open("")


def _scored(names: Sequence[str], scores: Sequence[int]) -> str:
    if not any(scores):
        return ", ".join(names)
    return ", ".join(f"{who}\u00a0{score}" for who, score in zip(names, scores, strict=False))


def _sheet_row(number: str, own: OwnEntry) -> Html:
    title = title_of(own.kind) if own.kind in KINDS else printable(own.kind)
    title = _("Race against {name}", name=own.rival) if own.rival else title
    when = f"{datetime.fromtimestamp(own.touched):%Y-%m-%d %H:%M}" if own.touched else ""
    heading = name(title), " ", tag("small", when)
    return row(f"/own/{number}", tile(own.kind), heading, name(_scored(own.players, own.scores)))


def _is_done(view: TableView) -> bool:
    """A league's table is where its next game will be."""
    return view.over and not (view.opening.league or view.live_offer)


def _code_entry() -> Html:
    label = _("A code, or a link")
    field = tag(
        "input",
        name="code",
        placeholder=label,
        aria_label=label,
        autocapitalize="characters",
        autocomplete="off",
        enterkeyhint="go",
        data_submit="code",
        data_draft="code",
    )
    return tag("div.inline", field, button("code", _("Open")))


async def _follow_code(browser: Browser, typed: str) -> None:
    """It is tried first, so that a wrong one stays in its field."""
    gate = browser.gate
    if gate.may_create and holds_code(typed):
        async with gate.turn_to_load:
            code = await asyncio.to_thread(lambda: share(read_pasted(typed)))
        browser.go(f"/g#{code}")
    elif not (
        code := bare(typed.partition("/t/")[2].partition("/")[0] or typed.rpartition("#")[2])
    ):
        raise DiceboxError("type the code that the table's creator gave you")
    elif is_a_persons(code):
        await browser.ask(says.WhoseCode(code))
        browser.go(f"/link#{code}")
    else:
        gate.look_up(code)
        browser.go(f"/t/{code}")


def _listed_row(table: ListedTable) -> Html:
    aside = [toned(wording.listed_status(table)), " · ", name(", ".join(table.names))]
    look = flags(calling=table.invited_by)
    return row(f"/t/{table.code}", tile(table.kind), name(wording.table_title(table)), aside, look)
