"""The main screen: a bar of tabs, the tab in front, a status line and the footer."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.widgets import ContentSwitcher

from dicebox.core.language import _, translated
from dicebox_tui.screens.top_bar import paint_top_bar
from dicebox_tui.tabs.tab import LateTab, Tab
from dicebox_tui.ui.canvas import Canvas, Span
from dicebox_tui.ui.keys import Command, hidden, key_cap
from dicebox_tui.ui.panel import Panel, status_line
from dicebox_tui.ui.screen import KeyScreen

SMALLEST = (60, 20)
WIDE = 118
QUIT_KEYS = ("q", "ctrl+q", "ctrl+c")


class MainScreen(KeyScreen):
    def __init__(
        self,
        tabs: Sequence[LateTab],
        first: str,
        front_commands: Callable[[], Sequence[Command]],
        app_commands: Callable[[], Sequence[Command]],
        badges: Callable[[], Sequence[Span]],
        open_pasted: Callable[[str], bool],
        *,
        covered: bool = False,
    ) -> None:
        """A screen that opens `covered` stays empty until a tab is brought forward."""
        super().__init__()
        self.tabs = {tab.key: tab for tab in tabs}
        self.front_key = first if first in self.tabs else tabs[0].key
        self._app_commands, self._badges, self._open_pasted = app_commands, badges, open_pasted
        self._front_commands = front_commands
        self._bare = covered
        self._switcher: ContentSwitcher | None = None
        self._ready_for_keys = asyncio.Event()

    @property
    def front(self) -> Tab:
        tab = self.tabs[self.front_key].load()
        if tab.id is None:
            tab.id = f"{self.front_key}-tab"
        return tab

    def compose(self) -> ComposeResult:
        if self._bare:
            return
        self._switcher = ContentSwitcher(self.front, initial=self.front.id)
        yield Panel(self._paint_tabs, "tabs")
        yield self._switcher
        yield status_line(self._paint_status)
        yield Panel(self.paint_keys, "keys")
        yield Panel(self._paint_too_small, "too-small")

    def on_mount(self) -> None:
        self._ready_for_keys.set()
        if not self._bare:
            self._show_front()

    async def take(self, event: events.Key | events.Paste) -> None:
        await self._ready_for_keys.wait()  # keys can be typed before the first frame
        if not self.cramped or (isinstance(event, events.Key) and event.key in QUIT_KEYS):
            await super().take(event)

    def on_resize(self, event: events.Resize) -> None:
        self.set_class(event.size.width >= WIDE, "-wide")
        if self.cramped != self.has_class("-cramped"):
            self.set_class(self.cramped, "-cramped")
            self._rest_front() if self.cramped else self._wake_front()
        self.redraw()

    @property
    def cramped(self) -> bool:
        """Whether the window is too small to show the game, which then waits."""
        return self.app.size.width < SMALLEST[0] or self.app.size.height < SMALLEST[1]

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self._wake_front)  # what it starts must not delay the frame

    def _wake_front(self) -> None:
        if self.is_current and self.app.screen is self and not (self.cramped or self._bare):
            self.front.wake()

    def on_screen_suspend(self) -> None:
        self._rest_front()

    def _rest_front(self) -> None:
        if not self._bare and self.front.is_attached:
            self.front.rest()

    def bring_forward(self, key: str) -> None:
        self._rest_front()
        self.front_key, self._bare = key, False
        if self._ready_for_keys.is_set():
            self._show_front()
            if not self.cramped:
                self.front.wake()
        self.base_app.change(tab=key)
        self.base_app.redraw()  # a pasted game arrives from the background, after its key

    def _show_front(self) -> None:
        """A tab is mounted on first view, so that the first frame waits for only one."""
        if self._switcher is None:
            self.base_app.before_next_key(self.mount_all(list(self.compose())))
            return
        if self.front.parent is None:
            self.base_app.before_next_key(self._switcher.mount(self.front))
        self._switcher.current = self.front.id

    def _next_tab(self, by: int) -> None:
        keys = list(self.tabs)
        self.bring_forward(keys[(keys.index(self.front.key) + by) % len(keys)])

    def press(self, key: str) -> None:
        self.front.settle()
        super().press(key)

    def commands(self) -> Sequence[Command]:
        return [*self._front_commands(), *self._everywhere()]

    def paste(self, text: str) -> bool:
        self.front.settle()
        return self.front.paste(text) or self._open_pasted(text)

    def _show_help(self) -> None:
        from dicebox_tui.screens.help import help_dialog

        others = [c for c in self._everywhere() if c.action != self._show_help]
        sections = {
            self.tabs[self.front.key].title(): self._front_commands(),
            _("Everywhere"): others,
        }
        self.base_app.open(help_dialog(sections.items()))

    def _show_palette(self) -> None:
        from dicebox_tui.screens.palette import CommandMenu

        others = [c for c in self.commands() if c.action != self._show_palette]
        self.base_app.open(CommandMenu(others))

    def _everywhere(self) -> list[Command]:
        return [
            *self._app_commands(),
            Command(". ; ctrl+p", _("More"), self._show_palette, about=_("All commands")),
            Command("? f1 ,", _("Help"), self._show_help, shown=False),
            Command("tab", _("Next tab"), partial(self._next_tab, 1)),
            hidden("shift+tab", partial(self._next_tab, -1)),
        ]

    def unknown_key(self, key: str) -> str:
        if idle := self.front.why_idle():
            return translated(idle)
        return _("The key {key} does nothing here. Press ? for the keys.", key=key_cap(key))

    def interrupt(self) -> None:
        self.press("q")

    def _paint_tabs(self, canvas: Canvas) -> None:
        tabs = [(tab.title(), partial(self.bring_forward, key)) for key, tab in self.tabs.items()]
        buttons = [
            Command(key, label, partial(self.press, key))
            for key, label in (("?", _("Help")), ("q", _("Quit")))
        ]
        paint_top_bar(canvas, tabs, list(self.tabs).index(self.front.key), self._badges(), buttons)

    def _paint_status(self, canvas: Canvas) -> None:
        if not self.paint_notice(canvas):
            self.front.paint_status(canvas)

    def _paint_too_small(self, canvas: Canvas) -> None:
        text = _(
            "dicebox needs a window of {width}×{height} or more.",
            width=SMALLEST[0],
            height=SMALLEST[1],
        )
        canvas.paragraph(canvas.height // 3, text, "accent", centred=True)
