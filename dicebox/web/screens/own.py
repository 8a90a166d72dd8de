"""The games that a browser keeps to itself: a score of real dice, a race, and the daily game."""

import asyncio
from collections.abc import Callable
from functools import partial

from attrs import evolve

from dicebox.analysis.bots import autoplay
from dicebox.core.game import Game
from dicebox.core.language import _
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.pages.html import draw_page
from dicebox.pages.markup import Content, Html, flags, tag
from dicebox.pages.parts import name
from dicebox.play.lane import Lane
from dicebox.play.outcomes import Outcome
from dicebox.play.race import Race
from dicebox.play.race_result import SHAPES, RaceResult
from dicebox.profile.finished import scenes_before
from dicebox.saves.aids import key_before
from dicebox.tables import protocol as says
from dicebox.training.daily_game import check_playable, daily, today, until_tomorrow_ms
from dicebox.web.desk import SheetDesk
from dicebox.web.screens import board
from dicebox.web.screens.parts import (
    confirm,
    copyable,
    emblem,
    icon_link,
    link,
    section,
)
from dicebox.web.screens.place import Screen, Tap
from dicebox.web.screens.playing import Playing


def _result(game: Game, run: Decathlon | None) -> RaceResult:
    return Race(game, run).result()


class Kept(Playing):
    """A game in the browser's folder. It may be a race."""

    is_own = needs_name = replays = True
    desk: SheetDesk
    _result: RaceResult | None = None
    _evening = "", 0  # the key of the scene before, and how many came before

    @property
    def race(self) -> Race | None:
        return self.match if isinstance(self.match, Race) else None

    @property
    def result(self) -> RaceResult | None:
        return self._result if self._result and self._result.game == self.match.game else None

    async def open(self, panel: str) -> None:
        if not hasattr(self, "taps"):
            self._changing = asyncio.Lock()
            await asyncio.to_thread(self.load)
            await self._read_standings()
        await super().open(panel)
        self._catch_up()

    async def _read_standings(self) -> None:
        """The match remembers them, so that no screen waits for the disk."""
        if self.match.game.over or self.match.game.league:
            await asyncio.to_thread(lambda: self.match.standings)
        if (key := key_before(self.match.game.tags)) != self._evening[0]:
            before = await asyncio.to_thread(
                scenes_before, self.desk.profile.folder, self.match.game
            )
            self._evening = key, len(before)

    @property
    def scene_number(self) -> int:
        return self._evening[1] + 1

    def load(self) -> None:
        raise NotImplementedError

    async def change(self, act: Callable[[], Outcome]) -> Outcome:
        async with self._changing:  # a bot's move may come during a tap
            outcome = await asyncio.to_thread(act)
            await self._read_standings()
        self._catch_up()
        return outcome

    def _catch_up(self) -> None:
        if (race := self.race) and not self.browser.is_thinking("race"):
            self.browser.think("race", partial(self.work_out, race))

    async def work_out(self, race: Race) -> None:
        while race.game.over and self.result is None:
            if race.game.seed == daily("A").seed:
                await self.browser.report_daily()
            found = await self.browser.gate.think(partial(_result, race.game, race.friends_run))
            self._result = await self.completed(found)

    async def completed(self, result: RaceResult) -> RaceResult:
        return result

    @property
    def lane(self) -> Lane | None:
        """At the end it comes with the result, since the perfect player's run takes a solve."""
        if self.race and not self.race.game.over:
            return self.race.lane
        return self.result.lane if self.result else None

    def totals(self) -> Html:
        return board.lane_totals(self.lane) if self.lane else super().totals()

    def stage(self, picture: Html) -> Content:
        if self.race and self.race.game.over:
            return self.outcome(self.result) if self.result else self.patience("race")
        return tag("div.racing", picture, self.lane.sheet_html()) if self.lane else picture

    def verdict(self) -> str:
        if self.race and self.race.game.over:
            return self.result.verdict() if self.result else ""
        return super().verdict()

    def state(self) -> Content:
        if self.lane and self.lane.legs:
            return self.lane.standing()
        return _("Your turn!") if len(self.match.game.players) == 1 else super().state()

    def outcome(self, result: RaceResult) -> Content:
        remarks = (tag("div", line) for line in result.remarks())
        felt = tag("div.felt.track.outcome", tag("b.event", result.verdict()), remarks)
        return (
            felt,
            self.to_send(result),
            draw_page(evolve(result.page(), blocks=[result.table()], note="")),
        )

    def to_send(self, result: RaceResult) -> Content:
        return None


class OwnSheet(Kept):
    """`which` is its number."""

    def load(self) -> None:
        self.path, self.desk = f"/own/{self.which}", SheetDesk(self.browser)
        self.take_up(self.desk.sheet(self.which))

    async def obey(self, tap: Tap) -> None:
        if tap.do == "delete":
            await asyncio.to_thread(self.desk.delete, self.match.game, self.which)
            self.browser.go("/", push=False)
        else:
            await super().obey(tap)

    def again(self) -> Content:
        back = link(f"{self.path}/share", ".button.primary", _("Send your run back"))
        return back if self.race else None

    def deletion(self) -> Html:
        return confirm(_("Delete this game for good?"), "delete", _("Delete the game"))


class Daily(Kept):
    """`which` is its day, so that a game outlasts midnight."""

    def load(self) -> None:
        day, self.desk = check_playable(self.which or None), SheetDesk(self.browser)
        self.path, self._has_run = f"/daily/{day}", False
        self.daily = self.desk.daily(day)
        self.take_up(self.daily)

    async def open(self, panel: str) -> None:
        if self.which:
            await super().open(panel)
        else:
            self.browser.go(f"/daily/{today()}", push=False)

    async def work_out(self, race: Race) -> None:
        if not (self._has_run or race.game.over):
            start = race.own_run.rewind(0)
            race.run = await self.browser.gate.think(partial(autoplay, start, "expert"))
            self._has_run = True
        await super().work_out(race)

    async def completed(self, result: RaceResult) -> RaceResult:
        return await asyncio.to_thread(self.daily.dated, result)

    @property
    def lane(self) -> Lane | None:
        game = self.daily.own_run
        return super().lane if self._has_run or game.over or not game.position.done else None

    @property
    def title(self) -> str:
        return _("Daily Decathlon")

    def hear(self, message: object) -> bool:
        return isinstance(message, says.DailyRanking) and (
            self.panel == "ranking" or self.daily.game.over
        )

    def draw(self) -> Screen:
        if self.panel == "ranking":
            return self.aside(_("Today's ranking"), self._ranking())
        screen = super().draw()
        return evolve(screen, wait=screen.wait or until_tomorrow_ms())

    @property
    def _is_todays(self) -> bool:
        return self.daily.day == today()

    def whereabouts(self) -> str:
        return f"{self.daily.day} · {super().whereabouts()}"

    def stage(self, picture: Html) -> Content:
        if self._is_todays:
            return super().stage(picture)
        said = _("These are the dice of {day}. Today has new ones.", day=str(self.daily.day))
        todays = link("/daily", ".button", _("Play today's"))
        return tag("div.stack-part", tag("p.lead", said), todays), super().stage(picture)

    def tools(self) -> Content:
        return icon_link(f"{self.path}/ranking", "ranking", _("Today's ranking"))

    def _ranking(self) -> Content:
        lines = [
            tag(
                f"li.person{flags(own=mine)}",
                tag("span.seat-number", place),
                tag("b", name(who)),
                total,
            )
            for place, who, total, mine in self.browser.tables.ranking()
        ]
        nobody = emblem(1, 2, 3), tag("p.lead", _("Nobody has finished today's game yet."))
        return tag("ul.people", lines) if lines else tag("div.stack.welcome", nobody)

    def to_send(self, result: RaceResult) -> Content:
        lines = copyable("\n".join(result.message(SHAPES)), _("Copy the result"))
        tomorrow = _("There are new dice tomorrow.") if self._is_todays else ""
        about = tag("p.aside", _("It spoils nothing for your friends."), " ", tomorrow)
        return section(_("Your result"), lines, about)

    def again(self) -> Content:
        return link(f"{self.path}/ranking", ".button.primary", _("Today's ranking"))
