"""A table: its invitation, its waiting room, its game, its seats and its chat."""

import asyncio
import time
from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar, cast

from attrs import evolve

from dicebox.core.errors import DiceboxError
from dicebox.core.language import _, current_language, explained
from dicebox.core.move import read_signed
from dicebox.pages.controls import Controls
from dicebox.pages.forms import Form
from dicebox.pages.markup import Content, Html, join, tag
from dicebox.pages.parts import name
from dicebox.play.match import THROWN, WAYS
from dicebox.play.outcomes import Outcome, Slow
from dicebox.tables import protocol as says
from dicebox.tables import wording
from dicebox.tables.actions import answer_form, table_actions
from dicebox.tables.client import EVERYONE
from dicebox.tables.codes import read_code
from dicebox.tables.views import Askable, Doorway, TableView
from dicebox.web.browser import Browser
from dicebox.web.screens import board, seats
from dicebox.web.screens.asking import WORK
from dicebox.web.screens.parts import icon_link, qr_code, top
from dicebox.web.screens.place import Lost, Screen, Tap
from dicebox.web.screens.playing import Actions, Playing

LOOK_AGAIN_MS, SETTLING_SECONDS = 3000, 0.3
NOT_AMONG_PEOPLE = ("chat", "sit", "answer")
KEPT_PARTS = 256
_DRAWN: dict[object, object] = {}

Drawn = TypeVar("Drawn")


class Table(Playing):
    """`which` is the end of its link, or its code."""

    def __init__(self, browser: Browser, which: str) -> None:
        super().__init__(browser, which)
        self._code, self._tables = read_code(which)[0], browser.tables
        self.path = f"/t/{which}"
        self._door = Doorway(None)
        self._gone = self._asked_as = ""

    @property
    def view(self) -> TableView:
        return self._tables.views[self._code]

    @property
    def _is_inside(self) -> bool:
        return self._code in self._tables.matches and hasattr(self, "taps")

    async def open(self, panel: str) -> None:
        browser, code = self.browser, self._code
        if code not in self._tables.views:
            self._door, self._gone = browser.gate.look_up(self.which), ""
            has_watched = self._door.table and browser.notes.tables.get(code) == "watch"
            if not (self._door.is_let_in or has_watched):
                return
            await browser.ask(says.Join(self.which, self._tables.known_as(), watch=True))
        await self._follow()
        self._gone = ""
        if self.path != (path := seats.path_of(self.view)):  # so that the address is an invitation
            browser.go(f"{path}/{panel}".rstrip("/"), push=False)
        if panel in ("league", "change"):
            await browser.read_own_choices()
        await super().open(panel)

    async def _follow(self) -> None:
        if self._code not in self._tables.matches:
            await self.browser.ask(says.Follow(self._code))
        self._keep_up()

    def _keep_up(self) -> None:
        """The table may have gone on to a game of another kind."""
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
                is_in_front = view.over and self.panel in ("", "change")  # which is about to close
                is_on_show = wording.offer_line(view) if is_in_front else ""
                told = (said for said in wording.news(before or view, view) if said != is_on_show)
                if news := " ".join(told):
                    self.browser.tell(news)
                if before and view.link != before.link:
                    self.path = seats.path_of(view)
                    self.browser.readdress(f"{self.path}/{self.panel}".rstrip("/"))
                if self._is_inside and self.taps.rereading():
                    if before and (before.version, before.number) != (view.version, view.number):
                        self.browser.think(WORK, self._read_again)
                elif before and view.number != before.number and self.panel not in ("", "chat"):
                    self.panel = ""
                    self.browser.readdress(self.path)
            case says.TableGone(self._code, removed):
                self._gone = (
                    _("You were removed from table {code}.", code=self._code)
                    if removed
                    else _("This table is closed.")
                )
            case says.Answered(self._code):
                self._door = evolve(self._door, asked=False)
            case says.ChatLines(self._code, me, [line], True):
                log = self._tables.chat
                if line.speaker != me and log.is_news(line):
                    text = wording.chat_line(line)
                    self.browser.tell(text, "heard" if self.panel == "chat" else "passing")
            case _:
                return False
        return True

    async def _read_again(self) -> None:
        await asyncio.sleep(SETTLING_SECONDS)  # a later move cancels this, so bots cost one reading
        if (action := self.taps.rereading()) and isinstance(slow := action.do(), Slow):
            self.taps.take(slow.then(await self.browser.gate.think(slow.work)))

    @property
    def unsent(self) -> Mapping[str, str]:
        return super().unsent if self._is_inside else {}

    @property
    def is_mid_editor(self) -> bool:
        return self._is_inside and super().is_mid_editor

    def resume(self, unsent: Mapping[str, str]) -> None:
        if self._is_inside:
            super().resume(unsent)

    # Taps.

    def actions(self) -> Actions:
        return {**super().actions(), **table_actions(self._tables, self.view)}

    async def obey(self, tap: Tap) -> None:
        if self._is_inside:
            self._keep_up()
        if not self._is_inside or tap.do == "sit":
            await self._at_the_door(tap)
        elif tap.do == "reply":
            handle, _space, grant = tap.value.partition(" ")
            await self.browser.ask(
                says.AnswerAsk(
                    self._code, handle, read_signed(grant) if grant[-1:].isdigit() else grant
                )
            )
        elif tap.do == "say" and (text := tap.fields.get("text", "").strip()):
            await self.do(lambda: self._say(text))
        elif tap.do == "mute":
            self._tables.chat.muted ^= {EVERYONE}
        else:
            await super().obey(tap)
            if self._gone and tap.do != "step":  # by its own tap, so it has left
                await _note(self.browser, self._code, "")
                self.browser.go("/", push=False)
            elif tap.do == "way" and self.view.me:
                await _note(self.browser, self._code, self.match.way)

    def _say(self, text: str) -> Outcome:
        outcome: Outcome = cast(Form, self.actions()["chat"].do()).send({"text": text})
        return outcome

    async def _at_the_door(self, tap: Tap) -> None:
        browser, typed = self.browser, tap.fields.get("name", "").strip()
        if tap.do == "decline":
            await browser.ask(says.Decline(self._code))
            browser.go("/", push=False)
        elif tap.do == "watch":
            await self._join(says.Join(self.which, typed or _("Guest"), watch=True))
        elif tap.do == "ask" and (seat := self._askable(tap.value)):
            if not typed and seat.is_a_bots:
                raise DiceboxError("give your name first")
            await self._join(says.Join(self.which, typed or seat.name, seat=seat.place))
        elif tap.do == "sit" and not typed:
            raise DiceboxError("give your name first")
        elif tap.do == "sit":
            await self._join(says.Join(self.which, typed))
        elif tap.do == "step" and not self._gone:
            await self._look_again()

    def _askable(self, place: str) -> Askable | None:
        return next((seat for seat in self._door.askable if str(seat.place) == place), None)

    async def _look_again(self) -> None:
        try:
            await self.open("")
        except DiceboxError as error:
            self._gone = explained(error.reason)
        if self._is_inside and self._asked_as and not self.browser.notes.name:
            await self.browser.take_name(self._asked_as)

    async def _join(self, request: says.Join) -> None:
        browser = self.browser
        code = await browser.ask(request)
        self._asked_as = "" if request.name == _("Guest") else request.name
        if code not in self._tables.views:
            was_open, self._door = self._door.table, Doorway(None, asked=True)
            if was_open and was_open.open_seats:
                browser.tell(_("The last seat has just been taken."))
            return
        if remark := self._tables.welcome(request, code):
            browser.tell(remark, "host")
        enter(browser, code)
        if self._asked_as and not browser.notes.name:
            await browser.take_name(self._asked_as)

    # Drawing.

    def draw(self) -> Screen:
        if self._gone:
            return Lost(self.browser, self._gone).draw()
        if not self._is_inside:
            return self._invitation()
        self._keep_up()
        if self.panel == "terms":  # an offer can change while it is being read
            terms = self.actions().get("terms")
            self.taps.close()
            self.taps.take(terms and terms.do())
            self.panel = "terms" * bool(terms)
        screen, view = self._inside(), self.view
        screen = evolve(screen, said=wording.offer_line(view) or screen.said)
        if not view.asks or self.taps.form:
            return screen
        asked = seats.knock(answer_form(self._tables, view, view.asks[0]), view.asks[0].handle)
        return evolve(screen, body=[screen.body, asked], said=wording.ask_line(view, view.asks[0]))

    def _inside(self) -> Screen:
        view, log = self.view, self._tables.chat
        if self.panel == "chat":
            log.unread[view.code] = 0
            talk = seats.chat(log, view.code, self.browser.gate.limits.chat_length)
            roof = top(_("Chat"), self.path, seats.mute_button(log), aside=wording.status(view)[0])
            return Screen(_("Chat"), [roof, talk], ".chat")
        if not (view.started or self.taps.form or self.panel in ("rules", "standings")):
            return self._waiting_room()
        if self.panel == "table":
            return self.aside(_("Table"), self._people(), seats.way_in(view))
        if view.plays and not (view.my_turn or view.over or self.panel or self.taps.form):
            screen = self._once(self._as_a_bystander(), super().draw)
            return evolve(screen, revision=self.taps.revision)
        screen = super().draw()
        return screen if view.me else evolve(screen, look=f"{screen.look}.watching", awake=True)

    def _as_a_bystander(self) -> object:
        """All that can differ between the screens of those who wait for their turn."""
        view, match = self.view, self.match
        rules = view.i_created and (view.aids.typed_dice or bool(match.game.anytime_verbs))
        own = view.can_undo, view.asked, view.lent, view.me and view.me.bot, match.way
        table = view.seats, view.deadline, view.stalled, view.thinking, view.overdue, view.askable
        unread = self._tables.chat.unread[self._code]
        clock = view.deadline and int(time.time())
        return rules, own, table, view.standings is None, unread, clock, bool(self.patience())

    def _invitation(self) -> Screen:
        """It looks again now and then, since nobody at the door is told what happens inside."""
        listed = (table for table in self._tables.lobby.listed if table.code == self._code)
        door, heading = self._door, _("Table {code}", code=self._code)
        body = seats.invitation(door, next(listed, door.table), self.browser.notes.name)
        wait = 0 if self._code in self._tables.views else LOOK_AGAIN_MS
        return Screen(heading, [top(heading), body], wait=wait)

    def _people(self, *more: Content) -> Content:
        actions = self.actions()
        ids = [
            a.id for a in actions.values() if a.group == "table" and a.id not in NOT_AMONG_PEOPLE
        ]
        return tag("div.stack-part", seats.seats(self.view), more, self.offer(actions, *ids))

    def _waiting_room(self) -> Screen:
        view, title = self.view, self.title
        rules = icon_link(f"{self.path}/rules", "rules", _("Rules"))
        roof = top(title, "/", rules, self._chat_link(), aside=wording.status(view)[0])
        actions, own = self.actions(), view.benched
        sit = (
            seats.sitting(own.name if own else self.browser.notes.name)
            if "sit" in actions
            else None
        )
        # The dock has no button, since Create has just been there.
        dock = tag("div.dock", tag("p.lead.tall", _("The game starts when every seat is taken.")))
        people = self._people(sit, self.offer(actions, "standings"))
        body = [roof, tag("div.stack", seats.way_in(view), people), dock]
        return Screen(title, body, ".waiting", wording.status(view)[0])

    @property
    def title(self) -> str:
        return wording.table_title(self.view)

    def coming(self) -> Content:
        said = wording.lent_line() if self.view.lent else wording.offer_line(self.view)
        return tag("p.coming", name(said), id="coming") if said else None

    def _chat_link(self) -> Content:
        unread = self._tables.chat.unread[self._code]
        return icon_link(f"{self.path}/chat", "chat", _("Chat"), unread)

    def tools(self) -> Content:
        return self._chat_link(), icon_link(f"{self.path}/table", "table", _("Table"))

    def _once(self, part: object, draw: Callable[[], Drawn]) -> Drawn:
        """What is the same on every screen at the table is drawn by the first of them."""
        view, setup = self.view, self.match.game.setup
        key = part, view.link, view.version, setup, self.match.game.tags, current_language()
        if (drawn := _DRAWN.get(key)) is None:
            if len(_DRAWN) >= KEPT_PARTS:
                del _DRAWN[next(iter(_DRAWN))]
            drawn = _DRAWN[key] = draw()
        return cast(Drawn, drawn)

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
        if view.lent or view.asked:
            text = (
                wording.lent_line()
                if view.lent
                else _("You have asked. Someone at the table will answer.")
            )
        return name(text)

    def clock(self) -> Content:
        return seats.clock(self.view)

    def extra(self) -> Content:
        """A large screen shows it, for whoever comes into the room."""
        offers = self.offer(self.actions(), "change" if self.view.over else "ask")
        corner = None if self.view.me else tag("div.corner", qr_code(self.view.link))
        return offers and tag("div.others.onward", offers), corner


def enter(browser: Browser, code: str) -> None:
    """Go to a table that has let the browser in."""
    browser.go(seats.path_of(browser.tables.views[code]), push=False)


async def _note(browser: Browser, code: str, way: str) -> None:
    """So that a reload or a locked screen does not change it."""
    noted, most = browser.notes.tables, browser.gate.limits.tables_per_player
    ways = [(other, how) for other, how in noted.items() if other != code]
    ways += [] if way in ("", THROWN) else [(code, way)]
    if dict(ways) != noted:
        await browser.note(tables=dict(ways[-most:]))
