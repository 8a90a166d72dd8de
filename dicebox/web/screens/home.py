"""The first screen: a person's tables, and the ways into a game."""

import asyncio

from dicebox.core.errors import DiceboxError
from dicebox.core.language import _, plural
from dicebox.pages.markup import Content, Html, flags, tag
from dicebox.pages.parts import name
from dicebox.saves.codes import holds_code, share
from dicebox.saves.pasted import read_pasted
from dicebox.spec.registry import KINDS, title_of
from dicebox.tables import protocol as says
from dicebox.tables import wording
from dicebox.tables.codes import read_code
from dicebox.tables.views import ListedTable, TableView
from dicebox.training.daily_game import streak, streak_text, today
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
    top,
)
from dicebox.web.screens.place import Place, Screen, Tap
from dicebox.web.screens.seats import path_of, tile


class Naming(Place):
    def __init__(self, browser: Browser, which: str, then: str = "/") -> None:
        super().__init__(browser, which)
        self._then = then

    def draw(self) -> Screen:
        known = self.browser.notes.name
        go = button("name", _("Save") if known else _("Let’s play"), look=".primary")
        form = name_field(known, "name"), go
        if known:
            return Screen(_("Your name"), [top(_("Your name")), tag("div.stack", form)])
        lead = tag("p.lead", _("Three dice games, for everyone round the table."))
        brand = emblem(4, 6, 5), tag("h1", "dicebox")
        return Screen("", tag("div.stack.welcome", brand, lead, form))

    async def obey(self, tap: Tap) -> None:
        if tap.do == "name":
            await self.browser.take_name(tap.fields.get("name", ""))
            self.browser.go(self._then, push=False)


class Home(Place):
    def __init__(self, browser: Browser, which: str) -> None:
        super().__init__(browser, which)
        self.needs_name, self._daily = browser.gate.may_create, ""
        self._past = ""  # how many games are kept, in words

    async def open(self, panel: str) -> None:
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
        views = sorted(newest_first, key=lambda view: (not self._calls(view), view.over))
        listed = [table for table in tables.lobby.listed if table.code not in tables.views]
        mine = [
            *(self._own_row(view) for view in views if self._calls(view)),
            *(_listed_row(table) for table in listed if table.invited_by),
            *(self._own_row(view) for view in views if not (self._calls(view) or view.over)),
        ]
        others = [_listed_row(table) for table in listed if not table.invited_by]
        ended = [self._own_row(view) for view in views if view.over and not self._calls(view)]
        for number, own in reversed(browser.notes.games.items()):
            drawn = row(
                f"/own/{number}", tile(own.kind), title_of(own.kind), name(", ".join(own.players))
            )
            (ended if own.over else mine).append(drawn)
        who = browser.notes.name
        me = who and link("/name", ".me", name(who), title=_("Your name"), data_action="name")
        body = [
            mine and section(_("Your tables"), mine),
            others and section(_("Listed tables"), others),
            self._ways_in(),
            (ended or self._past) and section(_("Finished games"), ended, self._past_row()),
        ]
        roof = tag("nav.roof.brand", emblem(5), tag("h1", "dicebox"), me)
        return Screen("", [roof, tag("div.stack", body)], ".home")

    def _calls(self, view: TableView) -> bool:
        return view.my_turn or bool(view.me and self.browser.tables.is_invited(view))

    def _own_row(self, view: TableView) -> Html:
        invited = self.browser.tables.is_invited(view)
        state = (_("Rematch?"), "accent") if invited else wording.status(view)
        names = ", ".join(seat.name for seat in view.seats if not seat.open)
        kind, look = view.opening.kind, flags(calling=self._calls(view))
        return row(
            path_of(view), tile(kind), title_of(kind), [toned(state), " · ", name(names)], look
        )

    def _ways_in(self) -> Content:
        if not self.browser.gate.may_create:
            return tag("p.lead", _("To sit at a table, open its link or scan its QR code."))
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
            row("/score", tag("span.tile", icon("pad")), _("Keep the score"), _("For real dice")),
        ]
        label = _("A table’s code, or a share code")
        code = tag(
            "input",
            name="code",
            placeholder=label,
            aria_label=label,
            autocapitalize="characters",
            autocomplete="off",
            enterkeyhint="go",
            data_submit="code",
        )
        return [
            section(_("New table"), tag("div.games", games)),
            section(_("On this phone"), alone),
            section(
                _("Were you given a code?"), tag("div.inline", code, button("code", _("Open")))
            ),
        ]

    async def obey(self, tap: Tap) -> None:
        if tap.do != "code":
            return
        typed, gate = tap.fields.get("code", "").strip(), self.browser.gate
        if gate.may_create and holds_code(typed):
            async with gate.turn_to_load:
                code = await asyncio.to_thread(lambda: share(read_pasted(typed)))
            self.browser.go(f"/g#{code}")
            return
        ticket = typed.partition("/t/")[2].partition("/")[0] or read_code(typed)[0]
        if not ticket:
            raise DiceboxError("type the code that the table's creator gave you")
        gate.look_up(ticket)  # so that a wrong one stays in its field
        self.browser.go(f"/t/{ticket}")


def _listed_row(table: ListedTable) -> Html:
    aside = [toned(wording.listed_status(table)), " · ", name(", ".join(table.names))]
    look = flags(calling=table.invited_by)
    return row(f"/t/{table.code}", tile(table.kind), title_of(table.kind), aside, look)
