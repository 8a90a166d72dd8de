"""One open page: which screen it is at, what its taps do, and what it is sent."""

import asyncio
import re
from collections.abc import Callable
from contextlib import nullcontext, suppress
from time import monotonic
from typing import Any

from attrs import evolve

from dicebox.core.errors import DiceboxError, Message, quote
from dicebox.core.language import _, current_language, explained, speaking
from dicebox.pages.markup import tag
from dicebox.saves.saved_game import UnknownGame
from dicebox.tables import protocol as says
from dicebox.tables.client import EVERYONE
from dicebox.tables.views import ONLY_BY_LINK
from dicebox.tables.wording import answered_line
from dicebox.web.browser import Browser
from dicebox.web.gate import Gate
from dicebox.web.screens.home import Home, Naming
from dicebox.web.screens.new_game import PadChoice, PadForm, TableForm
from dicebox.web.screens.own import Daily, OwnSheet
from dicebox.web.screens.past import League, PastGame, PastGames, SavedGameScreen
from dicebox.web.screens.person import Becoming, Person
from dicebox.web.screens.place import Lost, Place, Tap
from dicebox.web.screens.playing import Playing
from dicebox.web.screens.shared import SharedGame
from dicebox.web.screens.table import Table, enter

# By the first part of a path. The second says which one, and the third what is open there.
PLACES: dict[str, Callable[[Browser, str], Place]] = {
    "": Home,
    "name": Person,
    "link": Becoming,
    "league": League,
    "new": TableForm,
    "t": Table,
    "score": PadChoice,
    "pad": PadForm,
    "own": OwnSheet,
    "daily": Daily,
    "g": SharedGame,
    "past": PastGames,
    "game": PastGame,
    "saved": SavedGameScreen,
}
LONG_GAME, MOVES_A_TAP = 2000, 200
# Inside a tag, and not where another attribute's value ends in those letters.
_STYLE = re.compile(r' style="(?=[^ <>][^<>]*>)')


class Visit:
    """Whoever holds the socket sends `screen()` when `changed` is set, but never during a tap."""

    def __init__(self, gate: Gate) -> None:
        self._browser = browser = Browser(gate)
        self._language = current_language()
        self.changed: asyncio.Event = browser.changed
        self._place: Place | None = None
        self._taps = 0  # that have been obeyed
        self._is_refused = False  # the last of them
        self._path = ""

    async def begin(self) -> None:
        with suppress(DiceboxError):  # the name is asked for again
            await self._browser.from_profile(self._browser.reread, None)
            if name := self._browser.notes.name:
                await self._browser.ask(says.Introduce(name))

    def end(self) -> None:
        self._browser.stop_thinking()

    def hear(self, message: object) -> None:
        """The referee calls this in its own task, so it only takes note."""
        browser, waiting = self._browser, self._waiting()
        with speaking(self._language):
            if self._place and self._place.hear(message):
                self.changed.set()
            browser.tables.hear(message)
            if isinstance(message, says.HostSays):
                browser.tell(_("The host says: “{text}”", text=message.text), "host")
            if isinstance(message, says.Answered):
                browser.tell(answered_line(message.code, message.granted))
            if isinstance(message, says.Delivered):
                browser.cheers += message.bests
                browser.report(*message.problems)
        if waiting != self._waiting():
            self.changed.set()

    def _waiting(self) -> bool:
        return any(view.calls_me for view in self._browser.tables.views.values())

    @property
    def weight(self) -> float:
        """The taps that one counts for. A very long game is slow to share, to save or to review."""
        place = self._place
        if not (isinstance(place, Playing) and hasattr(place, "taps")):
            return 1
        return 1 + max(0, len(place.match.game.history) - LONG_GAME) / MOVES_A_TAP

    async def tap(self, tap: Tap) -> None:
        browser = self._browser
        browser.tables.pressed = monotonic()
        self._is_refused = False
        if tap.do != "step":
            browser.notice = None
        try:
            if tap.do == "open" and self._place and self._place.is_mid_editor:
                browser.readdress(self._path, push=True)
                await self._place.obey(evolve(tap, do="back", value=""))
            elif tap.do in ("open", "go"):
                browser.go(tap.value, push=tap.do == "go")
            elif self._place:
                await self._place.obey(tap)
            await browser.flush()
            if code := browser.entered():
                enter(browser, code)
        except DiceboxError as error:
            browser.refuse(error)
            self._is_refused = True
        while browser.destination:
            (path, push), browser.destination = browser.destination, None
            await self._arrive(path)
            browser.readdress(self._path, push=push)
        if tap.do == "open" and not self._taps and self._place:
            browser.tables.chat.muted |= {EVERYONE} & {tap.fields.get("#muted", "")}
            self._place.resume(tap.fields)
        browser.report()
        self._taps += 1
        self.changed.set()

    async def _arrive(self, path: str) -> None:
        browser, place = self._browser, self._place
        first, which, panel, *_more = [*re.split("[/#]", path, maxsplit=4)[1:], "", "", ""]
        self._path = path if first in PLACES and re.match("/(?![/\\\\])", path) else "/"
        make = PLACES.get(first, Home)
        try:
            if not (place and type(place) is make and place.which == which):
                browser.stop_thinking()
                place = make(browser, which)
            if place.is_own and not browser.gate.may_create:
                raise DiceboxError(ONLY_BY_LINK)
            if place.needs_name and not browser.notes.name:
                place = Naming(browser, "", then=path)
            async with browser.gate.turn_to_load if place.replays else nullcontext():
                await place.open(panel)
        except UnknownGame as missing:
            lack = Message("the server lacks the game {kind}", kind=quote(missing.kind))
            place = Lost(browser, f"{explained(lack)} {_('Tell the host.')}")
        except DiceboxError as error:
            place = Lost(browser, explained(error.reason))
        self._place = place

    def screen(self) -> dict[str, Any] | None:
        browser = self._browser
        if self._place is None:
            return None
        screen, notice = self._place.draw(), browser.notice
        shown = notice.html() if notice and not notice.is_stale else None
        page = tag(f"div.page{screen.look}", screen.body, tag("div.notices", shown, role="status"))
        is_my_turn = any(view.my_turn for view in browser.tables.views.values())
        call = f"● {_('Your turn!')} · " if is_my_turn else "● " * self._waiting()
        muted = {"#muted": EVERYONE} if browser.tables.chat.muted else {}
        address, browser.address = browser.address, {}
        download, browser.download = browser.download, None
        return {
            # The content security policy allows no style attribute, so the script applies them.
            "html": _STYLE.sub(' data-style="', page) if " style=" in page else page,
            "title": f"{call}{screen.title} · dicebox" if screen.title else f"{call}dicebox",
            "revision": screen.revision,
            "taps": self._taps,
            "refused": self._is_refused,
            "unsent": {**self._place.unsent, **muted},
            "awake": screen.awake,
            "wait": screen.wait,
            "replay": screen.replay,
            "said": screen.said,
            "address": address or None,
            "download": download,
        }
