"""The ways into a new game: at a table, or on this phone with real dice."""

import asyncio
from collections.abc import Callable
from functools import partial

from dicebox.core.language import _
from dicebox.pages.forms import Form
from dicebox.pages.markup import tag
from dicebox.play.outcomes import Outcome
from dicebox.play.setup import new_game_form
from dicebox.play.taps import Panels
from dicebox.saves.aids import REAL_DICE, tagged
from dicebox.spec.registry import KINDS, company_for, first_game, title_of
from dicebox.tables.forms import new_table_form, usual_table
from dicebox.tables.reseating import reseated
from dicebox.web.desk import SheetDesk
from dicebox.web.screens.asking import Asking
from dicebox.web.screens.parts import row, top
from dicebox.web.screens.place import Place, Screen, Tap
from dicebox.web.screens.seats import tile


class _GameForm(Asking):
    """`which` is the kind of game."""

    is_own = needs_name = True

    def form(self) -> Form:
        raise NotImplementedError

    async def open(self, panel: str) -> None:
        self.panels = Panels()
        await self.browser.read_own_choices()
        self.panels.take(await asyncio.to_thread(self.form))  # it reads the person's boards
        self._form = self.panels.form

    async def obey(self, tap: Tap) -> None:
        act = partial(self.panels.tap_form, tap.do, tap.value, tap.fields)
        await self.do(act, sends=tap.do == "send")
        self._form = self.panels.form or self._form  # it stays until its game is on show

    def draw(self) -> Screen:
        form = self.panels.form or self._form
        assert form is not None
        return self.form_screen(form, "/")


class TableForm(_GameForm):
    def form(self) -> Form:
        return new_table_form(self.browser.tables, usual_table(self.which, self.browser.notes.name))


class PadForm(_GameForm):
    def form(self) -> Form:
        me = self.browser.notes.name
        pair = company_for(self.which, me, f"{_('Player')} 2")
        like = tagged(reseated(first_game(self.which, _("Player")), pair), REAL_DICE)
        return new_game_form(SheetDesk(self.browser), like)

    async def change(self, act: Callable[[], Outcome]) -> Outcome:
        return await asyncio.to_thread(act)


class PadChoice(Place):
    is_own = needs_name = True

    def draw(self) -> Screen:
        lead = tag("p.lead", _("Throw real dice, and pass this phone round: it keeps the score."))
        games = [row(f"/pad/{kind}", tile(kind), title_of(kind), "") for kind in KINDS]
        title = _("Keep the score")
        return Screen(title, [top(title), tag("div.stack", lead, tag("section", games))])
