"""The rules viewer. Under an event's rules, its strategy appears once it has been worked out."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, partial

from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.widget import MountError

from dicebox.core.game import Game
from dicebox.core.language import _
from dicebox.games.decathlon.rules.events import EVENTS
from dicebox.spec import rulebook
from dicebox.spec.contracts import Section
from dicebox_tui.tabs.tab import Tab
from dicebox_tui.ui.canvas import Action, Canvas, wrap
from dicebox_tui.ui.keys import Command, hidden
from dicebox_tui.ui.panel import Panel
from dicebox_tui.ui.text_field import TextField


def _strategy_page(event: str) -> str:
    from dicebox.games.decathlon.strategy import strategy_of

    return strategy_of(event).markdown


class RulesTab(Tab):
    key = "rules"

    DEFAULT_CSS = """
    RulesTab #contents { width: 27; }
    RulesTab #page { border: round $foreground 34%; padding: 0 1; }
    RulesTab #search { display: none; width: 1fr; }
    RulesTab.-searching #search { display: block; }
    RulesTab Markdown { padding: 0; background: $background; }
    RulesTab Markdown MarkdownHeader { margin: 0 0 1 0; color: $primary; text-style: bold; }
    RulesTab MarkdownTableContent { keyline: none; grid-gutter: 0 1; }
    RulesTab .-found { background: $accent 18%; }
    """

    def __init__(self, game: Callable[[], Game | None]) -> None:
        """It shows any house rules of that `game`."""
        super().__init__()
        self._game = game
        self.section_key = ""
        self._shown: tuple[Section | None, str] | None = None

    @cached_property
    def search(self) -> TextField:
        field = TextField(longest=60)
        field.id, field.on_change = "search", self._turn_page
        return field

    @cached_property
    def page(self) -> VerticalScroll:
        return VerticalScroll(id="page", can_focus=False)

    def compose(self) -> ComposeResult:
        with Vertical(id="contents"):
            yield Panel(self._paint_contents)
            yield self.search
        yield self.page

    @property
    def listed(self) -> tuple[Section, ...]:
        return rulebook.search(self.search.value, self._game())

    @property
    def section(self) -> Section | None:
        listed = self.listed
        return next((s for s in listed if s.key == self.section_key), next(iter(listed), None))

    def open_at(self, key: str) -> None:
        self._end_search()
        section = rulebook.section_of(key, self.listed)
        self._turn_to(section.key if section else key)

    def wake(self) -> None:
        self.search.placeholder = _("search…")
        self._turn_page()

    def rest(self) -> None:
        self.screen.set_focus(None)

    def _turn_to(self, key: str) -> None:
        self.section_key = key
        self._turn_page()

    def _turn_page(self) -> None:
        self.call_later(self._show_section)

    def _once_shown(self, action: Action) -> None:
        """Scrolling needs the page laid out, and the keys after it need the scrolling done."""
        done = asyncio.Event()
        self.base_app.before_next_key(done.wait())
        for step in (partial(self.base_app.perform, action), done.set):
            self.call_later(self.call_after_refresh, step)

    async def _show_section(self) -> None:
        from textual.widgets import Markdown  # the first frame should not wait for it
        from textual.widgets.markdown import MarkdownBlock

        section, query = self.section, self.search.value
        if (section, query) == self._shown:
            return
        self._shown = section, query
        with suppress(MountError):  # the app is closing
            await self.page.remove_children(".strategy")
            if not self.page.children:
                await self.page.mount(Markdown(open_links=False))
            markdown = self.page.query_one(Markdown)
            await markdown.update(section.markdown if section else _("Nothing found."))
            self.page.scroll_home(animate=False, immediate=True)
            blocks = markdown.query_children(MarkdownBlock) if query.strip() else ()
            found = [block for block in blocks if rulebook.mentions(block.source or "", query)]
            for block in found:
                block.add_class("-found")
            if found:
                self.call_after_refresh(found[0].scroll_visible, animate=False)
        if section and (section.event or section.key in EVENTS):
            arrived = partial(self.call_later, self._add_strategy, self._shown)
            work = partial(_strategy_page, section.event or section.key)
            self.base_app.background.start("strategy", work, arrived, self.base_app.refuse)

    async def _add_strategy(self, wanted_for: object, page: str) -> None:
        from textual.widgets import Markdown

        if wanted_for is self._shown:
            with suppress(MountError):
                await self.page.mount(Markdown(page, open_links=False, classes="strategy"))

    def _step(self, by: int) -> None:
        if (section := self.section) is not None:
            listed = self.listed
            self._turn_to(listed[(listed.index(section) + by) % len(listed)].key)

    def _scroll(self, pages: int) -> None:
        lines = pages * (self.page.size.height - 2)
        self.page.scroll_relative(y=lines, animate=False, immediate=True)

    def _read_on(self) -> None:
        self._scroll(1) if self.page.scroll_y < self.page.max_scroll_y else self._step(1)

    def _start_search(self) -> None:
        self.add_class("-searching")
        self.screen.set_focus(self.search)

    def _end_search(self) -> None:
        self.section_key = self.section.key if self.section else self.section_key
        self.search.value = ""
        self._turn_page()
        self.remove_class("-searching")
        if self.is_attached:
            self.screen.set_focus(None)

    def commands(self) -> Sequence[Command]:
        typing, searching = self.screen.focused is self.search, self.has_class("-searching")
        return [
            Command("enter", _("Read"), partial(self.screen.set_focus, None))
            if typing
            else Command("enter space", _("Read on"), partial(self._once_shown, self._read_on)),
            Command(
                "down",
                _("Section"),
                partial(self._step, 1),
                "↑↓",
                about=_("The section before or after"),
            ),
            hidden("up", partial(self._step, -1)),
            Command(
                "right pagedown",
                _("Page"),
                partial(self._once_shown, partial(self._scroll, 1)),
                "←→",
                not typing,
                about=_("The page before or after"),
            ),
            hidden("left pageup", partial(self._once_shown, partial(self._scroll, -1))),
            Command(
                "/ : ctrl+f",
                _("Search"),
                self._start_search,
                shown=not typing,
                about=_("Search the rules"),
            ),
            *([Command("escape", _("End the search"), self._end_search)] if searching else []),
        ]

    def _paint_contents(self, canvas: Canvas) -> None:
        inside = canvas.frame(_("Contents"))
        current = self.section
        rows = [
            (section, " " * (section.level - 1 + bool(row)) + line)
            for section in self.listed
            for row, line in enumerate(wrap(section.title, inside.width - section.level))
        ]
        here = next((y for y, (section, _line) in enumerate(rows) if section == current), 0)
        first = max(0, min(here - inside.height // 2, len(rows) - inside.height))
        for y, (section, line) in enumerate(rows[first : first + inside.height]):
            plain = "bold text" if section.level == 1 else "muted"
            inside.write(0, y, (line, "bold accent" if section == current else plain))
            inside.target(0, y, inside.width, 1, partial(self._turn_to, section.key))
        if rows:
            canvas.put(1, here - first + 1, "▶", "accent")
        if first + inside.height < len(rows):
            canvas.right(canvas.height - 1, (" ▼ ", "muted"), end=canvas.width - 2)
