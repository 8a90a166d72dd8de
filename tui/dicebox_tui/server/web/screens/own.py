"""The games that a browser keeps to itself: a score of real dice, a race, and the daily game."""

import asyncio
from collections.abc import Callable
from functools import partial

from attrs import evolve

from dicebox import DiceboxError, Game, IllegalMove, Recap
from dicebox.analysis.bots import autoplay
from dicebox.core.language import _
from dicebox.core.names import clean_name
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.pages.html import draw_page
from dicebox.pages.markup import Content, Html, flags, tag
from dicebox.pages.parts import name
from dicebox.play.match import rematch
from dicebox.play.race import DailyRace, Race, resume_race
from dicebox.play.race_result import SHAPES, RaceResult
from dicebox.saves.aids import REAL_DICE, tagged
from dicebox.saves.codes import read_code, share
from dicebox.spec.registry import KINDS, title_of
from dicebox.training.daily_game import check_playable, today
from dicebox_tui.server import protocol as says
from dicebox_tui.server.web.browser import Browser, BrowserNotes, OwnEntry
from dicebox_tui.server.web.screens import board
from dicebox_tui.server.web.screens.new_game import GameForm
from dicebox_tui.server.web.screens.parts import (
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
from dicebox_tui.server.web.screens.place import Place, Screen, Tap
from dicebox_tui.server.web.screens.playing import Playing
from dicebox_tui.server.web.screens.seats import tile


def _entry(game: Game) -> OwnEntry:
    return OwnEntry(game.kind, game.players, game.over, share(game))


async def begin_own_game(browser: Browser, game: Game) -> None:
    """The oldest finished game gives way to it, as at the tables."""
    most = browser.gate.limits.tables_per_player

    def with_it(notes: BrowserNotes) -> BrowserNotes:
        games = dict(notes.games)
        if len(games) >= most:
            if (oldest := next((key for key in games if games[key].over), None)) is None:
                raise DiceboxError("you have {most} games under way: delete one first", most=most)
            del games[oldest]
        return evolve(
            notes, games=games | {str(notes.begun + 1): _entry(game)}, begun=notes.begun + 1
        )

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

    is_own = needs_name = True
    result: RaceResult | None = None

    @property
    def race(self) -> Race | None:
        return self.match if isinstance(self.match, Race) else None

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
        if self.result and self.result.game != self.match.game:
            self.result = None
        if (race := self.race) and self.panel != "review" and not self.browser.is_thinking:
            self.browser.think(partial(self.work_out, race))

    async def work_out(self, race: Race) -> None:
        if race.game.over and self.result is None:
            self.result = await self.browser.gate.think(partial(_result, race.game, race.run))

    @property
    def shows_lane(self) -> bool:
        return self.race is not None

    def totals(self) -> Html:
        if not (self.race and self.shows_lane):
            return super().totals()
        return board.lane_totals(self.race.lane)

    def stage(self, picture: Html) -> Content:
        if not (self.race and self.shows_lane):
            return picture
        if self.race.game.over:
            return self.outcome(self.result) if self.result else self.patience()
        return tag("div.racing", picture, self.race.lane.sheet_html())

    def state(self) -> Content:
        if self.race and self.shows_lane and (lane := self.race.lane).legs:
            return lane.standing()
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
        self.take_up(resume_race(self.browser.profile, read_code(self._code)))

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
        most, entry = self.browser.gate.limits.table_moves, _entry(game)
        if len(game.history) > max(most, len(before.history)):
            raise IllegalMove("a table holds {most} moves at most", most=most)
        self.browser.write(lambda notes: evolve(notes, games=notes.games | {self.which: entry}))
        self._code = entry.code
        if self.race or game.anytime_verbs:  # to know a second race, or an evening's scenes
            self.browser.profile.keeper.note_change(before, game)

    async def recap(self, game: Game) -> Recap:
        return await asyncio.to_thread(lambda: self.browser.profile.recap(game))

    async def obey(self, tap: Tap) -> None:
        if tap.do == "rematch" and self.match.game.over:
            await begin_own_game(self.browser, rematch(self.match.game))
        elif tap.do == "delete":
            await asyncio.to_thread(self.browser.write, self._without_this)
            self.browser.go("/", push=False)
        else:
            await super().obey(tap)

    def _without_this(self, notes: BrowserNotes) -> BrowserNotes:
        return evolve(notes, games={n: kept for n, kept in notes.games.items() if n != self.which})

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
        browser, game = self.browser, race.own_run
        if not self._has_run:
            race.run = await browser.gate.think(partial(autoplay, game.rewind(0), "expert"))
            self._has_run = True
        if (game := race.own_run).over and self.result is None:
            await browser.ask(says.ReportDaily(self.daily.day, game.players[0], game.standing[0]))
            result = await browser.gate.think(partial(_result, game, None))
            self.result = await asyncio.to_thread(self.daily.dated, result)

    @property
    def shows_lane(self) -> bool:
        return self._has_run or not self.daily.own_run.position.done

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
