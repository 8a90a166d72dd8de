"""A share code, opened as a link: to replay, or to race."""

import asyncio

from dicebox.core.game import Game
from dicebox.core.language import _
from dicebox.pages.markup import Content, tag
from dicebox.play.match import Exhibit
from dicebox.play.race import can_be_raced, invitation, is_own_run
from dicebox.saves.pasted import read_pasted
from dicebox.web.desk import SheetDesk
from dicebox.web.screens.parts import button, link, name_field, top
from dicebox.web.screens.place import Screen, Tap
from dicebox.web.screens.playing import Playing
from dicebox.web.screens.seats import tile


class SharedGame(Playing):
    """`which` is the code. It follows a `#`, and so reaches no proxy's log."""

    is_own = replays = True

    async def open(self, panel: str) -> None:
        if not hasattr(self, "taps"):
            game = await asyncio.to_thread(read_pasted, self.which)
            self.path = f"/g#{self.which}"
            self.take_up(Exhibit(game))
            self._raceable = await asyncio.to_thread(self._receive, game, go_on=not panel)
        self._raceable &= not panel  # whoever has seen the run is past its invitation
        await super().open(panel)

    def _receive(self, run: Game, *, go_on: bool) -> bool:
        """Go to its race, if the person has begun one. Say whether there is one to offer."""
        browser, name = self.browser, self.browser.notes.name
        if not (can_be_raced(run) and name and go_on):
            return can_be_raced(run)
        desk = SheetDesk(browser)
        if is_own_run(desk.profile, run):
            return False
        if number := desk.racing(run):
            browser.go(f"/own/{number}", push=False)
        elif reply := desk.reply_to(run):
            desk.start(reply)
        return True

    @property
    def is_at_rest(self) -> bool:
        return True

    def draw(self) -> Screen:
        if not self._raceable:
            return super().draw()
        game, known_as = self.match.game, self.browser.notes.name
        first, *more = invitation(game)
        body = tag(
            "div.stack.welcome",
            tile(game.kind),
            tag("h2.lead-title", first),
            (tag("p.lead", line) for line in more),
            None if known_as else name_field("", "race"),
            button("race", _("Race it"), look=".primary"),
            link(f"{self.path}/replay", ".button", _("Only watch it")),
        )
        return Screen(_("Race"), [top(_("Race")), body])

    def again(self) -> Content:
        if self.match.game.over:
            return link("/", ".button.primary", _("Let's play"))
        return button("carry-on", _("Carry on, on this phone"), look=".primary")

    async def obey(self, tap: Tap) -> None:
        browser, game = self.browser, self.match.game
        if tap.do == "race" and self._raceable:
            if not browser.notes.name:
                await browser.take_name(tap.fields.get("name", ""))
            await asyncio.to_thread(lambda: SheetDesk(browser).race(game))
        elif tap.do == "carry-on" and not game.over:
            await asyncio.to_thread(lambda: SheetDesk(browser).start(game))
        else:
            await super().obey(tap)
