"""A person's past games: those in their history, and the unfinished ones among their saves."""

import asyncio
import re
from collections.abc import Sequence
from datetime import datetime
from hashlib import sha256

from dicebox.core.errors import DiceboxError
from dicebox.core.game import Game
from dicebox.core.language import _, plural
from dicebox.core.names import printable
from dicebox.pages.markup import Content, Html, tag
from dicebox.pages.parts import name
from dicebox.play.match import Exhibit
from dicebox.play.race import Race, can_be_raced, resume_race
from dicebox.play.readings import READINGS
from dicebox.profile.finished import KeptGame
from dicebox.saves.aids import DAILY
from dicebox.spec.registry import title_of
from dicebox.tables import protocol as says
from dicebox.web.desk import SheetDesk
from dicebox.web.screens.board import standings_card
from dicebox.web.screens.own import Kept
from dicebox.web.screens.parts import (
    button,
    confirm,
    emblem,
    file_opener,
    icon,
    link,
    row,
    section,
    top,
)
from dicebox.web.screens.place import Place, Screen, Tap
from dicebox.web.screens.playing import Actions
from dicebox.web.screens.seats import tile

AT_ONCE = 30


def _key(text: str) -> str:
    """A file's or a league's own name would not come back whole from an address."""
    return sha256(text.encode(errors="replace")).hexdigest()[:12]


def _row(path: str, kind: str, title: str, when: str, who: str) -> Html:
    return row(path, tile(kind), [title, " ", tag("small", when)], name(who))


class PastGames(Place):
    _shown = AT_ONCE
    _finished: Sequence[KeptGame] = ()
    _unfinished: Sequence[Html] = ()

    async def open(self, panel: str) -> None:
        await self.browser.from_profile(self._read, None)
        await self.browser.read_leagues()

    def _read(self) -> None:
        profile, unfinished = self.browser.profile, []
        profile.catch_up()
        for save in profile.saves.entries():
            kind, players = next(iter((profile.saves.glance(save) or {}).items()), ("", ()))
            title, when = title_of(kind) if kind else save.name, datetime.fromtimestamp(save.time)
            path, who = f"/saved/{_key(save.file)}", ", ".join(players)
            unfinished.append(_row(path, kind, title, f"{when:%Y-%m-%d %H:%M}", who))
        self._finished, self._unfinished = profile.finished_games()[::-1], unfinished

    def hear(self, message: object) -> bool:
        if isinstance(message, says.Delivered):
            self.browser.think("past", lambda: self.open(""))
        return False

    async def obey(self, tap: Tap) -> None:
        self._shown += AT_ONCE * (tap.do == "more")

    def draw(self) -> Screen:
        finished = []
        for kept in self._finished[: self._shown]:
            when, title, result = kept.described()
            result = re.sub(r" (?=-?\d+(,|$))", "\u00a0", result)  # a score stays with its name
            finished.append(
                _row(f"/game/{kept.id}", printable(str(kept.kind)), title, when, result)
            )
        more = button("more", _("Earlier games")) if self._finished[self._shown :] else None
        leagues = [
            row(
                f"/league/{_key(league)}",
                tag("span.tile", icon("ranking")),
                name(league),
                plural("{count} game", "{count} games", count),
                data_action="leagues",
            )
            for league, count in self.browser.leagues.items()
        ]
        body: Content = [
            leagues and section(_("Leagues"), leagues),
            self._unfinished and section(_("Unfinished games"), self._unfinished),
            finished and section(_("Finished games"), finished, more),
        ]
        if not (finished or self._unfinished):
            nothing = _("No game is finished yet. Each one will be kept here.")
            body = tag("div.stack.welcome", emblem(3, 4), tag("p.lead", nothing))
        opener = (
            tag("section", file_opener(_("Open a file"))) if self.browser.gate.may_create else None
        )
        return Screen(_("Past games"), [top(_("Past games")), tag("div.stack", body, opener)])


class League(Place):
    """`which` stands for its name."""

    async def open(self, panel: str) -> None:
        await self.browser.read_leagues()
        for league in (one for one in self.browser.leagues if _key(one) == self.which):
            self._standings = await asyncio.to_thread(self.browser.profile.standings, league)
            return
        raise DiceboxError("no game of this league is kept here")

    def draw(self) -> Screen:
        body = tag("div.stack", standings_card(self._standings))
        return Screen(_("Standings"), [top(_("Standings"), "/past"), body])


class _Shelved(Kept):
    """A game that is only looked at."""

    is_own = needs_name = False
    back = "/past"

    @property
    def is_at_rest(self) -> bool:
        return True

    async def obey(self, tap: Tap) -> None:
        if tap.do == "delete":
            await asyncio.to_thread(self.delete)
            self.browser.go(self.back, push=False)
        elif tap.do in ("download", "replay"):
            await super().obey(tap)

    def actions(self) -> Actions:
        return {key: action for key, action in super().actions().items() if key in READINGS}

    def delete(self) -> None:
        raise NotImplementedError

    def deletion(self) -> Html:
        return confirm(_("Delete this game for good?"), "delete", _("Delete the game"))


class PastGame(_Shelved):
    """`which` is its number in the history."""

    def load(self) -> None:
        browser = self.browser
        games = browser.profile.finished_games() if browser.gate.has_profile() else ()
        if (kept := next((game for game in games if str(game.id) == self.which), None)) is None:
            raise DiceboxError("this game is not kept here")
        self.path, game = f"/game/{kept.id}", kept.load()
        self.desk = SheetDesk(browser)
        is_daily = DAILY in game.tags and can_be_raced(game)
        match = Race(game) if is_daily else resume_race(browser.profile, game)
        self.take_up(match if isinstance(match, Race) else Exhibit(game))

    def delete(self) -> None:
        self.desk.delete(self.match.game)


class SavedGameScreen(_Shelved):
    """`which` stands for the name of its file."""

    def load(self) -> None:
        browser = self.browser
        saves = browser.profile.saves.entries() if browser.gate.has_profile() else ()
        if (save := next((save for save in saves if _key(save.file) == self.which), None)) is None:
            raise DiceboxError("this game is not kept here")
        self.path, self._file = f"/saved/{self.which}", browser.profile.saves.path / save.file
        self.desk = SheetDesk(browser)
        games: list[Game] = [*browser.profile.saves.load(self._file).values()]
        if not games:
            raise DiceboxError("that file holds no game")
        self.take_up(Exhibit(games[0]))

    def delete(self) -> None:
        self.browser.profile.folder.remove(self._file)

    async def obey(self, tap: Tap) -> None:
        if tap.do == "carry-on" and self.browser.gate.may_create:
            await asyncio.to_thread(self.desk.start, self.match.game)
            await asyncio.to_thread(self.delete)
        else:
            await super().obey(tap)

    def again(self) -> Content:
        if self.browser.gate.may_create:
            return button("carry-on", _("Carry on, on this phone"), look=".primary")
        return link("/", ".button", _("Your tables"))
