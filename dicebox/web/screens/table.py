"""A table: its invitation, its waiting room, its game, its seats and its chat."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar, cast

from attrs import evolve

from dicebox.core.errors import DiceboxError
from dicebox.core.language import _, current_language
from dicebox.core.names import clean_name
from dicebox.pages.controls import Controls
from dicebox.pages.markup import Content, Html, join, tag
from dicebox.pages.parts import name
from dicebox.spec.registry import title_of
from dicebox.tables import protocol as says
from dicebox.tables import wording
from dicebox.tables.client import EVERYONE
from dicebox.tables.codes import read_code
from dicebox.tables.referee.table import STAND_IN
from dicebox.tables.rematches import may_offer_rematch, rematch_request
from dicebox.tables.views import ListedTable, TableView
from dicebox.web.browser import Browser
from dicebox.web.screens import board, keypad, seats
from dicebox.web.screens.parts import button, icon_link, qr_code, tool, top
from dicebox.web.screens.place import Lost, Screen, Tap
from dicebox.web.screens.playing import Playing

WATCH = "watch"
KEPT_PARTS = 256
_DRAWN: dict[object, str] = {}

Text = TypeVar("Text", bound=str)


class Table(Playing):
    """`which` is the end of its link, or its code."""

    def __init__(self, browser: Browser, which: str) -> None:
        super().__init__(browser, which)
        self._code, self._tables = read_code(which)[0], browser.tables
        self.path = f"/t/{which}"
        self._seen: ListedTable | None = None  # from outside
        self._gone = ""
        self._sent = 0

    @property
    def view(self) -> TableView:
        return self._tables.views[self._code]

    @property
    def _is_inside(self) -> bool:
        return self._code in self._tables.views and hasattr(self, "taps")

    async def open(self, panel: str) -> None:
        browser, code = self.browser, self._code
        if code not in self._tables.views:
            self._seen, self._gone = browser.gate.look_up(self.which), ""
            if browser.notes.tables.get(code) != WATCH:
                return
            await browser.ask(says.Join(code, browser.notes.name or _("Guest"), watch=True))
        await self._follow()
        if self.path != (path := seats.path_of(self.view)):  # so that the address is an invitation
            browser.go(f"{path}/{panel}".rstrip("/"), push=False)
        await super().open(panel)

    async def _follow(self) -> None:
        if self._code not in self._tables.matches:
            await self.browser.ask(says.Follow(self._code))
        match = self._tables.matches[self._code]
        if not (self._is_inside and self.match is match):
            match.watchers.clear()  # those of an earlier screen
            self.take_up(match)
            if match.allows_typed_dice:
                keypad.set_way(match, self.browser.notes.tables.get(self._code, keypad.THROWN))

    def hear(self, message: object) -> bool:
        match message:
            case says.TableUpdate(view) if view.code == self._code:
                before = self._tables.views.get(view.code)
                if before and (news := " ".join(wording.news(before, view))):
                    self.browser.tell(news)
            case says.TableGone(self._code, removed):
                self._gone = (
                    _("You were removed from table {code}.", code=self._code)
                    if removed
                    else _("This table is closed.")
                )
            case says.ChatLines(self._code, me, [line], True):
                log = self._tables.chat
                if line.speaker != me and log.is_news(line):
                    text = _("{name}: “{text}”", name=wording.speaker(line), text=line.text)
                    self.browser.tell(text, "heard" if self.panel == "chat" else "passing")
            case _:
                return False
        return True

    # Taps.

    async def obey(self, tap: Tap) -> None:
        if not self._is_inside:
            await self._answer_invitation(tap)
            return
        browser, view, code = self.browser, self.view, self._code
        match tap.do, tap.value.split(" "):
            case "say", _ if text := tap.fields.get("text", "").strip():
                await browser.ask(says.Say(code, text))
                self._sent += 1
            case "mute", _:
                self._tables.chat.muted ^= {EVERYONE}
            case "fill", _:
                await browser.ask(says.Fill(code, STAND_IN))
            case "hurry", _:
                await browser.ask(says.Hurry(code))
            case "hand-over", [place, bot] if place.isdecimal() and len(place) < 4:
                await browser.ask(says.HandOver(code, int(place), bot or None))
            case "list", _:
                await browser.ask(says.SetListed(code, not view.listed))
            case "remove", [handle]:
                await browser.ask(says.Remove(code, handle))
            case "leave", _:
                await browser.ask(says.Leave(code))
                await self._note(code, "")
                browser.go("/", push=False)
            case "sit", _:
                await self._enter(says.Join(code, tap.fields.get("name", "")))
            case "rematch", _:
                await self._enter(rematch_request(view, browser.notes.name or _("Guest")))
            case "way", _ if view.me:
                await super().obey(tap)
                await self._note(code, keypad.way_of(self.match))
            case _:
                await super().obey(tap)

    async def _answer_invitation(self, tap: Tap) -> None:
        typed = tap.fields.get("name", "")
        if tap.do == "decline":
            await self.browser.ask(says.Decline(self._code))
            self.browser.go("/", push=False)
        elif tap.do == "sit":
            await self._enter(says.Join(self._code, typed))
        elif tap.do == "watch":
            await self._enter(says.Join(self._code, typed.strip() or _("Guest"), watch=True))

    async def _enter(self, request: says.Join | says.Create) -> None:
        browser = self.browser
        if isinstance(request, says.Join) and not request.name.strip():
            raise DiceboxError("give your name first")
        view = self._tables.views[code] if (code := await browser.ask(request)) else self.view
        browser.go(seats.path_of(view), push=code != self._code)
        way = keypad.way_of(self.match) if self._is_inside else ""  # it holds for a rematch
        await self._note(code, way if view.me else WATCH)
        if isinstance(request, says.Join) and not browser.notes.name and request.name != _("Guest"):
            await browser.take_name(clean_name(request.name))

    async def _note(self, code: str, way: str) -> None:
        """So that a reload or a locked screen does not change it."""
        noted, most = self.browser.notes.tables, self.browser.gate.limits.tables_per_player
        ways = [(other, how) for other, how in noted.items() if other != code]
        ways += [] if way in ("", keypad.THROWN) else [(code, way)]
        if dict(ways) != noted:
            await self.browser.note(tables=dict(ways[-most:]))

    # Drawing.

    def draw(self) -> Screen:
        if self._gone:
            return Lost(self.browser, self._gone).draw()
        if not self._is_inside:
            return self._invitation()
        view, log = self.view, self._tables.chat
        if self.panel == "chat":
            log.unread[view.code] = 0
            talk = seats.chat(log, view.code, self.browser.gate.limits.chat_length, self._sent)
            roof = top(_("Chat"), self.path, seats.mute_button(log), aside=wording.status(view)[0])
            return Screen(_("Chat"), [roof, talk], ".chat")
        if not view.started and self.panel != "rules":
            return self._waiting_room()
        if self.panel == "seats":
            return self.aside(_("Table"), seats.seats(view), seats.way_in(view), self._leaving())
        screen = super().draw()
        return screen if view.me else evolve(screen, look=f"{screen.look}.watching")

    def _invitation(self) -> Screen:
        assert self._seen is not None
        listed = (table for table in self._tables.lobby.listed if table.code == self._code)
        table = next(listed, self._seen)
        heading = _("Table {code}", code=table.code)
        return Screen(heading, [top(heading), seats.invitation(table, self.browser.notes.name)])

    def _leaving(self) -> Content:
        return seats.leaving(self.view, may_list=self.browser.gate.may_create)

    def _waiting_room(self) -> Screen:
        view, title = self.view, title_of(self.view.opening.kind)
        rules = icon_link(f"{self.path}/rules", "rules", _("Rules"))
        roof = top(title, "/", rules, self._chat_link(), aside=wording.status(view)[0])
        sit = None if view.me else seats.sitting(self.browser.notes.name)
        start = button("fill", _("Start with bots")) if view.i_created else None
        waiting = tag("p.lead", _("The game starts when every seat is taken."))
        people = tag("div.stack-part", seats.seats(view), sit, self._leaving())
        dock = tag("div.dock", waiting, start)
        body = [roof, tag("div.stack", seats.way_in(view), people), dock]
        return Screen(title, body, ".waiting", wording.status(view)[0])

    def _chat_link(self) -> Content:
        unread = self._tables.chat.unread[self._code]
        return icon_link(f"{self.path}/chat", "chat", _("Chat"), unread)

    def tools(self) -> Content:
        return self._chat_link(), icon_link(f"{self.path}/seats", "seats", _("Table"))

    def _once(self, part: object, draw: Callable[[], Text]) -> Text:
        """What is the same on every screen at the table is drawn by the first of them."""
        view, setup = self.view, self.match.game.setup
        key = part, view.link, view.version, setup, current_language()
        if key not in _DRAWN:
            if len(_DRAWN) >= KEPT_PARTS:
                del _DRAWN[next(iter(_DRAWN))]
            _DRAWN[key] = draw()
        return cast(Text, _DRAWN[key])

    def picture(self, controls: Controls) -> Html:
        draw = partial(super().picture, controls)
        is_own = controls.targets or controls.planned or join(controls.bar)
        return draw() if is_own else self._once("picture", draw)

    def totals(self) -> Html:
        away = tuple(self._away())
        return self._once(("totals", away), partial(board.totals, self.match.game, away))

    def news(self) -> str:
        return self._once("news", super().news)

    def _away(self) -> list[str]:
        seated = (seat for seat in self.view.seats if seat.owned and not self.view.over)
        return [seat.name for seat in seated if not (seat.present or seat.bot)]

    def state(self) -> Content:
        view = self.view
        text = wording.stalled_line(view) if view.stalled else wording.status(view)[0]
        if self.match.game.turn in self._away():
            text = _("{name} is away; the seat waits.", name=self.match.game.turn)
        return name(text)

    def clock(self) -> Content:
        return seats.clock(self.view)

    def idle(self) -> Content:
        view = self.view
        if view.me and view.me.bot:
            return button("hand-over", _("Take my seat back"), f"{view.mine} ")
        return self.again() if view.rematch else None

    def aids(self) -> Content:
        view, game = self.view, self.match.game
        if view.me is None:
            return None
        hurry = tool("hurry", _("Fast-forward"), ready=view.overdue or game.turn in game.bots)
        return hurry if game.bots or view.turn_limit else None, super().aids()

    def again(self) -> Content:
        view = self.view
        if not (view.rematch or (self.browser.gate.may_create and may_offer_rematch(view))):
            return None
        invited = view.me and self._tables.is_invited(view)
        label = _("Accept the rematch") if invited else _("Rematch")
        return button("rematch", label, look=".primary")

    def extra(self) -> Content:
        """A large screen shows it, for whoever comes into the room."""
        return None if self.view.me else tag("div.corner", qr_code(self.view.link))

    @property
    def reader(self) -> str | None:
        me = self.view.me
        return me.name if me and me.name in self.match.game.players else None

    @property
    def offers_undo(self) -> bool:
        return self.view.i_direct or (self.view.aids.undo and self.view.me is not None)

    @property
    def offers_real_dice(self) -> bool:
        return self.view.aids.typed_dice and self.reader is not None
