"""A table: its invitation, its waiting room, its game, its seats and its chat."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar, cast

from attrs import evolve

from dicebox.core.errors import DiceboxError
from dicebox.core.language import _, current_language
from dicebox.pages.controls import Controls
from dicebox.pages.forms import Form
from dicebox.pages.markup import Content, Html, join, tag
from dicebox.pages.parts import name
from dicebox.play.match import THROWN, WAYS
from dicebox.play.outcomes import Outcome
from dicebox.spec.registry import title_of
from dicebox.tables import protocol as says
from dicebox.tables import wording
from dicebox.tables.actions import table_actions
from dicebox.tables.client import EVERYONE
from dicebox.tables.codes import read_code
from dicebox.tables.views import ListedTable, TableView
from dicebox.web.browser import Browser
from dicebox.web.screens import board, seats
from dicebox.web.screens.parts import icon_link, qr_code, top
from dicebox.web.screens.place import Lost, Place, Screen, Tap
from dicebox.web.screens.playing import Actions, Playing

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
        self._gone = ""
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
            if (
                match.allows_typed_dice
                and (way := self.browser.notes.tables.get(self._code)) in WAYS
            ):
                match.set_way(way)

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
                    text = wording.chat_line(line)
                    self.browser.tell(text, "heard" if self.panel == "chat" else "passing")
            case _:
                return False
        return True

    # Taps.

    def actions(self) -> Actions:
        return {**super().actions(), **table_actions(self._tables, self.view)}

    async def obey(self, tap: Tap) -> None:
        if not self._is_inside or tap.do == "sit":
            await self._answer_invitation(tap)
        elif tap.do == "say" and (text := tap.fields.get("text", "").strip()):
            await self.do(lambda: self._say(text))
            self._sent += 1
        elif tap.do == "mute":
            self._tables.chat.muted ^= {EVERYONE}
        else:
            await super().obey(tap)
            if self._gone:  # by its own tap, so it has left
                await _note(self.browser, self._code, "")
                self.browser.go("/", push=False)
            elif tap.do == "way" and self.view.me:
                await _note(self.browser, self._code, self.match.way)

    def _say(self, text: str) -> Outcome:
        outcome: Outcome = cast(Form, self.actions()["chat"].do()).send({"text": text})
        return outcome

    async def _answer_invitation(self, tap: Tap) -> None:
        typed = tap.fields.get("name", "")
        if tap.do == "decline":
            await self.browser.ask(says.Decline(self._code))
            self.browser.go("/", push=False)
        elif tap.do == "watch":
            await self._join(typed.strip() or _("Guest"), watch=True)
        elif tap.do == "sit" and not typed.strip():
            raise DiceboxError("give your name first")
        elif tap.do == "sit":
            await self._join(typed, watch=False)

    async def _join(self, who: str, *, watch: bool) -> None:
        browser = self.browser
        await enter(browser, await browser.ask(says.Join(self._code, who, watch)), self)
        if not browser.notes.name and who != _("Guest"):
            await browser.take_name(who)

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
        if not (view.started or self.taps.form or self.panel == "rules"):
            return self._waiting_room()
        if self.panel == "table":
            return self.aside(_("Table"), self._people(), seats.way_in(view))
        screen = super().draw()
        return screen if view.me else evolve(screen, look=f"{screen.look}.watching")

    def _invitation(self) -> Screen:
        assert self._seen is not None
        listed = (table for table in self._tables.lobby.listed if table.code == self._code)
        table = next(listed, self._seen)
        heading = _("Table {code}", code=table.code)
        return Screen(heading, [top(heading), seats.invitation(table, self.browser.notes.name)])

    def _people(self, *more: Content) -> Content:
        actions = self.actions()
        ids = [
            a.id for a in actions.values() if a.group == "table" and a.id not in ("chat", "fill")
        ]
        return tag("div.stack-part", seats.seats(self.view), more, self.offer(actions, *ids))

    def _waiting_room(self) -> Screen:
        view, title = self.view, title_of(self.view.opening.kind)
        rules = icon_link(f"{self.path}/rules", "rules", _("Rules"))
        roof = top(title, "/", rules, self._chat_link(), aside=wording.status(view)[0])
        sit = None if view.me else seats.sitting(self.browser.notes.name)
        start = self.offer(self.actions(), "fill")
        waiting = tag("p.lead", _("The game starts when every seat is taken."))
        dock = tag("div.dock", waiting, start)
        body = [roof, tag("div.stack", seats.way_in(view), self._people(sit)), dock]
        return Screen(title, body, ".waiting", wording.status(view)[0])

    def _chat_link(self) -> Content:
        unread = self._tables.chat.unread[self._code]
        return icon_link(f"{self.path}/chat", "chat", _("Chat"), unread)

    def tools(self) -> Content:
        return self._chat_link(), icon_link(f"{self.path}/table", "table", _("Table"))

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
        is_own = controls.targets or controls.planned or join(controls.fields)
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

    def extra(self) -> Content:
        """A large screen shows it, for whoever comes into the room."""
        return None if self.view.me else tag("div.corner", qr_code(self.view.link))


async def enter(browser: Browser, code: str, coming_from: Place | None) -> None:
    """Go to a table that has let the browser in. Its way of throwing holds for a rematch."""
    view, left = browser.tables.views[code], coming_from if isinstance(coming_from, Table) else None
    browser.go(seats.path_of(view), push=left is not None and read_code(left.which)[0] != code)
    way = left.match.way if left and hasattr(left, "taps") else ""
    await _note(browser, code, way if view.me else WATCH)


async def _note(browser: Browser, code: str, way: str) -> None:
    """So that a reload or a locked screen does not change it."""
    noted, most = browser.notes.tables, browser.gate.limits.tables_per_player
    ways = [(other, how) for other, how in noted.items() if other != code]
    ways += [] if way in ("", THROWN) else [(code, way)]
    if dict(ways) != noted:
        await browser.note(tables=dict(ways[-most:]))
