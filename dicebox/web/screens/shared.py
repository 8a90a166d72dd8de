"""A share code, opened as a link: to replay, or to race."""

import asyncio

from dicebox.core.game import Game
from dicebox.core.language import _
from dicebox.pages.markup import Content, tag
from dicebox.play.match import Exhibit
from dicebox.play.race import can_be_raced, invitation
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
            self._raceable = await asyncio.to_thread(can_be_raced, game)
            self.path = f"/g#{self.which}"
            self.take_up(Exhibit(game))
        self._raceable &= not panel  # whoever has seen the run is past its invitation
        await super().open(panel)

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
        return link("/", ".button.primary", _("Let’s play"))

    async def obey(self, tap: Tap) -> None:
        if tap.do != "race" or not self._raceable:
            await super().obey(tap)
            return
        browser, run = self.browser, self.match.game
        if not browser.notes.name:
            await browser.take_name(tap.fields.get("name", ""))
        await asyncio.to_thread(self._race, run)

    def _race(self, run: Game) -> None:
        desk = SheetDesk(self.browser)
        desk.start(reply) if (reply := desk.reply_to(run)) else desk.race(run)
