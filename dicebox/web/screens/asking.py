"""A screen on which actions are done: it shows their forms and pages, and waits for their work."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from dicebox.core.errors import DiceboxError
from dicebox.core.language import _
from dicebox.pages.form_html import OpenForm
from dicebox.pages.markup import Content, tag
from dicebox.pages.report import Page
from dicebox.play.outcomes import Later, Outcome, Slow
from dicebox.play.taps import Panels
from dicebox.web.screens.keypad import Keypad
from dicebox.web.screens.parts import button, link, top
from dicebox.web.screens.place import Place, Screen

WORK, PREVIEW = "action", "preview"  # what the browser thinks about meanwhile


class Asking(Place):
    panels: Panels

    @property
    def unsent(self) -> Mapping[str, str]:
        return self.panels.unsent

    @property
    def is_mid_editor(self) -> bool:
        return bool(self.panels.form and self.panels.form.form.back)

    def resume(self, unsent: Mapping[str, str]) -> None:
        self.panels.resume(unsent)
        self._peek()

    async def change(self, act: Callable[[], Outcome]) -> Outcome:
        """Do what may change a game."""
        return act()

    async def do(self, act: Callable[[], Outcome], *, sends: bool = False) -> None:
        """`sends` says that it sends the form on show."""
        browser, panels = self.browser, self.panels
        writes = sends and panels.form and panels.form.form.writes
        match await (asyncio.to_thread(act) if writes else self.change(act)):
            case Slow() as slow:
                panels.close()
                browser.think(WORK, partial(self._work_out, slow))
            case Later(send):
                send(panels.take)
        self._peek()
        await browser.flush()
        if panels.notice:
            browser.tell(panels.notice)
            panels.notice = ""

    def _peek(self) -> None:
        async def show(form: OpenForm, work: Callable[[], Page | str]) -> None:
            form.preview = await self.browser.gate.think(work)

        with suppress(DiceboxError):  # sending it will say what is wrong
            if (form := self.panels.form) and (work := self.panels.peek()):
                form.preview = form.preview or _("Thinking…")
                self.browser.think(PREVIEW, partial(show, form, work))

    async def _work_out(self, slow: Slow) -> None:
        result = await self.browser.gate.think(slow.work)
        await self.do(lambda: self.panels.take(slow.then(result)))

    def patience(self, about: str = WORK) -> Content:
        return tag("p.lead.thinking", _("Thinking…")) if self.browser.is_thinking(about) else None

    def form_screen(self, form: OpenForm, back: str, revision: int = 0) -> Screen:
        title, _dot, aside = form.form.title.partition(" · ")
        keypad = Keypad.of(form)
        is_a_step = form.form.back is not None
        cancel = button("back", _("Cancel")) if is_a_step else link(back, ".button", _("Cancel"))
        no = None if form.form.fields else cancel
        body = form.notes(), None if keypad else form.body()
        dock = keypad.draw() if keypad else form.button() and tag("div.moves", no, form.button())
        drawn = [
            top(title, "" if is_a_step else back, aside=aside),
            tag("div.stack", body, **form.as_draft),
            dock and tag("div.dock", dock),
        ]
        return Screen(title, drawn, ".form", " ".join(form.form.notes), revision)
