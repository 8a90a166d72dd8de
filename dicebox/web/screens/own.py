"""The games that a browser keeps to itself: a score of real dice, a race, and the daily game."""

import asyncio
from collections.abc import Callable
from functools import partial

from attrs import evolve

from dicebox.analysis.bots import autoplay
from dicebox.core.errors import DiceboxError, IllegalMove, SaveError
from dicebox.core.game import Game
from dicebox.core.language import _
from dicebox.core.names import clean_name
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.games.sixes.recap import Recap
from dicebox.pages.html import draw_page
from dicebox.pages.markup import Content, Html, flags, tag
from dicebox.pages.parts import name
from dicebox.play.lane import Lane
from dicebox.play.match import rematch
from dicebox.play.race import DailyRace, Race, resume_race
from dicebox.play.race_result import SHAPES, RaceResult
from dicebox.profile.keeper import Keeper
from dicebox.saves.aids import REAL_DICE, tagged
from dicebox.saves.codes import read_code
from dicebox.spec.registry import KINDS, title_of
from dicebox.tables import protocol as says
from dicebox.tables.notes import BROWSER_NOTES, BrowserNotes, OwnEntry
from dicebox.training.daily_game import check_playable, daily, today
from dicebox.web.browser import Browser
from dicebox.web.screens import board
from dicebox.web.screens.new_game import GameForm
from dicebox.web.screens.parts import (
    button,
    confirm,
    copyable,
    emblem,
    icon_link,
    link,
    row,
    section,
    top,
)
from dicebox.web.screens.place import Place, Screen, Tap
from dicebox.web.screens.playing import Playing
from dicebox.web.screens.seats import tile


async def begin_own_game(browser: Browser, game: Game) -> None:
    """The oldest finished game gives way to it, and stays in the history."""
    most = browser.gate.limits.tables_per_player

    def with_it(notes: BrowserNotes) -> BrowserNotes:
        number = notes.begun + 1
        while str(number) in notes.games:
            number += 1
        if len(notes.games) >= most:
            if (oldest := next((n for n, kept in notes.games.items() if kept.over), None)) is None:
                raise DiceboxError("you have {most} games under way: delete one first", most=most)
            notes = notes.without(oldest)
        return evolve(notes, games=notes.games | {str(number): OwnEntry.of(game)}, begun=number)

    await asyncio.to_thread(browser.write, with_it)
    browser.go(f"/own/{browser.notes.begun}", push=False)


class PadChoice(Place):
    is_own = needs_name = True

    def draw(self) -> Screen:
        lead = tag("p.lead", _("Throw real dice, and pass this phone round: it keeps the score."))
        games = [row(f"/pad/{kind}", tile(kind), title_of(kind), "") for kind in KINDS]
        title = _("Keep the score")
        return Screen(title, [top(title), tag("div.stack", lead, tag("section", games))])


class PadForm(GameForm):
    def draw(self) -> Screen:
        seats = (
            tag("div.inline", tag("span.seat-number", place + 1), self.name_input(place))
            for place in range(self.seats)
        )
        return self.page(_("Keep the score"), _("Start"), seats, None, None)

    async def begin(self) -> None:
        typed = (self.fields.get(f"name{place}", "").strip() for place in range(self.seats))
        names = [
            clean_name(who or _("Player {number}", number=n)) for n, who in enumerate(typed, 1)
        ]
        await begin_own_game(self.browser, tagged(self.game(names), REAL_DICE))


def _result(game: Game, run: Decathlon | None) -> RaceResult:
    return Race(game, run).result()


class Kept(Playing):
    """A game in the browser's folder. It may be a race."""

    is_own = needs_name = replays = True
    _result: RaceResult | None = None

    @property
    def race(self) -> Race | None:
        return self.match if isinstance(self.match, Race) else None

    @property
    def result(self) -> RaceResult | None:
        return self._result if self._result and self._result.game == self.match.game else None

    async def open(self, panel: str) -> None:
        if not hasattr(self, "taps"):
            await asyncio.to_thread(self.load)
        await super().open(panel)
        self._catch_up()

    def load(self) -> None:
        raise NotImplementedError

    async def change(self, act: Callable[[], None]) -> None:
        await asyncio.to_thread(self.keeping, act)
        self._catch_up()

    def keeping(self, act: Callable[[], None]) -> None:
        act()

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

    async def recap(self, game: Game) -> Recap:
        return await asyncio.to_thread(lambda: self.browser.profile.recap(game))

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


class OwnGame(Kept):
    """`which` is its number."""

    def _stored(self) -> str:
        if (entry := self.browser.reread().games.get(self.which)) is None:
            raise DiceboxError("this game is not kept here")
        return entry.code

    def load(self) -> None:
        self.path, self._code = f"/own/{self.which}", self._stored()
        try:
            game = read_code(self._code)
        except SaveError as error:  # it would take up a place for ever
            browser, folder = self.browser, self.browser.profile.folder
            folder.set_aside(folder.path / BROWSER_NOTES.file, error.message)
            browser.write(lambda _blank: browser.notes.without(self.which))
            raise
        self.take_up(resume_race(self.browser.profile, game))

    def keeping(self, act: Callable[[], None]) -> None:
        match, before = self.match, self.match.game
        if (code := self._stored()) != self._code:
            self._code = code
            match.publish(read_code(code))
            raise DiceboxError("this game went on in another window, and here is where it stands")
        act()
        if (game := match.game) is before:
            return
        try:
            self._store(game, before)
        except DiceboxError:
            match.publish(before)
            raise

    def _store(self, game: Game, before: Game) -> None:
        """The history comes first, so that a finished game may give way to a new one."""
        most, entry = self.browser.gate.limits.table_moves, OwnEntry.of(game)
        if len(game.history) > max(most, len(before.history)):
            raise IllegalMove("a table holds {most} moves at most", most=most)
        keeper = Keeper(self.browser.profile.folder)  # a new one, which forgets a refused move
        keeper.note_change(before, game)
        if keeper.error and game.over:
            raise keeper.error
        self.browser.write(lambda notes: evolve(notes, games=notes.games | {self.which: entry}))
        self._code = entry.code

    async def obey(self, tap: Tap) -> None:
        if tap.do == "rematch" and self.match.game.over:
            await begin_own_game(self.browser, rematch(self.match.game))
        elif tap.do == "delete":
            await asyncio.to_thread(self._delete)
            self.browser.go("/", push=False)
        else:
            await super().obey(tap)

    def _delete(self) -> None:
        self.browser.profile.forget(self.match.game)
        self.browser.write(lambda notes: notes.without(self.which))

    def again(self) -> Content:
        if self.race:
            return link(f"{self.path}/share", ".button.primary", _("Send your run back"))
        return button("undo", _("Undo")), button("rematch", _("Rematch"), look=".primary")

    def extra(self) -> Content:
        return confirm(_("Delete this game for good?"), "delete", _("Delete"))


class Daily(Kept):
    """`which` is its day, so that a game outlasts midnight."""

    def load(self) -> None:
        browser, day = self.browser, check_playable(self.which or None)
        log = browser.profile.dailies(browser.notes.name)
        self.path, self._has_run = f"/daily/{day}", False
        self.daily = DailyRace(log, day, browser.profile.keeper.note_change)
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
        return super().draw()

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
        nobody = emblem(1, 2, 3), tag("p.lead", _("Nobody has finished today’s game yet."))
        return tag("ul.people", lines) if lines else tag("div.stack.welcome", nobody)

    def to_send(self, result: RaceResult) -> Content:
        lines = copyable("\n".join(result.message(SHAPES)), _("Copy the result"))
        about = tag(
            "p.aside", _("It spoils nothing for your friends. There are new dice tomorrow.")
        )
        return section(_("Your result"), lines, about)

    def again(self) -> Content:
        return link(f"{self.path}/ranking", ".button.primary", _("Today's ranking"))
