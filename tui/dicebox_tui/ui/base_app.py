"""The part of the app that every widget can count on: keys, inks, messages and background work."""

import asyncio
import os
from collections.abc import Awaitable, Sequence
from typing import Any, Literal, Protocol, runtime_checkable

from attrs import evolve
from rich.segment import Segment
from textual import events
from textual.color import Color
from textual.driver import Driver
from textual.filter import LineFilter
from textual.screen import Screen
from textual.widget import Widget

from dicebox import DiceboxError
from dicebox.core.errors import Message
from dicebox.core.language import _, explained, sentence, translated
from dicebox.pages.glyphs import Glyphs, drawable
from dicebox.play.outcomes import Outcome
from dicebox.profile import Profile
from dicebox.profile.settings import Settings
from dicebox_tui.internals import QuietApp
from dicebox_tui.ui.background import BackgroundWork, Stopped
from dicebox_tui.ui.canvas import Action
from dicebox_tui.ui.pinning import pinning
from dicebox_tui.ui.themes import OWN_THEMES, THEMES, Palette

LONGEST_HOLD = 3  # seconds that keys wait for what an earlier key began


@runtime_checkable
class TakesKeys(Protocol):
    async def take(self, event: events.Key | events.Paste) -> None: ...


@runtime_checkable
class Painted(Protocol):
    def redraw(self) -> None: ...
    def redraw_status(self) -> None: ...


class StandIns(LineFilter):
    """Swaps out the glyphs that the terminal lacks, in Textual's widgets as in ours."""

    def __init__(self, glyphs: Glyphs) -> None:
        super().__init__()
        self.glyphs = glyphs

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(drawable(text, self.glyphs), style) for text, style, _ in segments]


class BaseApp(QuietApp, inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False  # `CommandMenu` is the palette: the stock one writes screenshots
    ALLOW_SELECT = False
    AUTO_FOCUS = ""

    def __init__(self, profile: Profile, settings: Settings, glyphs: Glyphs) -> None:
        self._stand_ins = [] if glyphs is Glyphs.UNICODE else [StandIns(glyphs)]
        if os.environ.get("NO_COLOR") == "":  # it means nothing, but Textual would go grey
            del os.environ["NO_COLOR"]
        self._themed = False
        super().__init__()
        self.profile, self.settings = profile, settings
        self.glyphs = glyphs
        self.message: tuple[str, str] | None = None  # text and ink, until the next key
        self.background = BackgroundWork(self, self.redraw, self.before_next_key)
        self.character = ""  # what the key in hand typed, if anything
        self._performing = False
        self._clicked_on: Screen[Any] | None = None
        self._unfinished: set[asyncio.Future[object]] = set()
        self.animation_level = "none"
        for theme in OWN_THEMES:
            self.register_theme(theme)
        few_colours = self.console.color_system in ("standard", "windows")
        usual = THEMES[-1 if few_colours else 0]
        # Setting `theme` itself would parse every style a second time before the first frame.
        self.set_reactive(BaseApp.theme, settings.theme if settings.theme in THEMES else usual)
        self._themed = True
        self.stylesheet.set_variables(self.get_css_variables())
        self.palette = Palette(self.current_theme)

    def get_css_variables(self) -> dict[str, str]:
        """Textual first asks for those of its default theme, which are slow to make and unused."""
        return super().get_css_variables() if self._themed else {}

    def change(self, **settings: Any) -> None:
        self.settings = evolve(self.settings, **settings)

    def get_driver_class(self) -> type[Driver]:
        return pinning(super().get_driver_class())

    def on_mount(self) -> None:
        self.app_resume_signal.subscribe(self, lambda _app: self.refresh(layout=True))

    def set_theme(self, theme: str) -> None:
        self.theme = theme
        self.palette = Palette(self.current_theme)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._stand_ins]

    def redraw(self) -> None:
        if self._performing:
            return  # `perform` draws once, at its end
        if self.is_running and self.screen_stack and isinstance(self.screen, Painted):
            self.screen.redraw()

    def redraw_status(self) -> None:
        if self.is_running and self.screen_stack and isinstance(self.screen, Painted):
            self.screen.redraw_status()

    def perform(self, action: Action) -> None:
        """Do what a key or a click asks, and show the result or the refusal."""
        self.message, self._performing = None, True
        try:
            action()
        except DiceboxError as error:
            self.refuse(error)
        finally:
            self._performing = False
        self.redraw()

    def present(self, outcome: Outcome, done: Action = lambda: None) -> None:
        """Show what an action gave. `done` comes once nothing is left to ask or to wait for."""
        raise NotImplementedError

    def click(self, widget: Widget, event: events.Click, action: Action) -> None:
        """Perform a click, unless its screen is closed or covered, or it began on another one."""
        screen = self.screen if self.screen_stack else None
        strayed = event.chain > 1 and screen is not self._clicked_on
        if widget.is_attached and widget.screen is screen and not strayed:
            self._clicked_on = screen
            self.perform(action)

    def notice(self, text: str, ink: str = "text") -> None:
        """Show a line above the footer, until the next key."""
        self.message = (text, ink)
        self.redraw()

    def refuse(self, why: str | DiceboxError | Stopped) -> None:
        if isinstance(why, Stopped):
            self.notice(_("Stopped."))
        else:
            self.notice(
                sentence(why if isinstance(why, str) else translated(getattr(why, "reason", why))),
                "warn",
            )

    def withdraw(self, why: Message) -> None:
        """Take a refusal off the screen, once it is no longer true."""
        if self.message and self.message[0] == explained(why):
            self.message = None

    def toast(self, text: str, severity: Literal["information", "error"] = "information") -> None:
        self.notify(text, severity=severity, timeout=15 if severity == "error" else 4, markup=False)

    def toast_problems(self) -> None:
        """Show what has gone wrong in the person's folder since the last time."""
        problems = self.profile.folder.problems
        while problems:
            self.toast(explained(problems.pop(0)), "error")

    def open(self, screen: Screen[Any]) -> None:
        if self._performing and isinstance(self.screen, Painted):
            self.screen.redraw()  # it stays in view behind a dialog
        self.before_next_key(self.push_screen(screen))

    def before_next_key(self, work: Awaitable[object]) -> None:
        """Hold the keys back until this is done: widgets being mounted, for instance."""
        future = asyncio.ensure_future(work)
        self._unfinished.add(future)
        future.add_done_callback(self._unfinished.discard)

    @property
    def _quitting(self) -> bool:
        return self.return_code is not None or not self.screen_stack

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key | events.Paste):
            await super().on_event(event)
            return
        # Each key is finished with before the next, so that none typed ahead goes astray.
        key = event.key if isinstance(event, events.Key) else ""
        while (
            self._unfinished
            and not self._quitting
            and not (key == "ctrl+c" and self.background.busy)
        ):
            await asyncio.wait([self._unfinished.pop()], timeout=LONGEST_HOLD)
        if self._quitting:
            return
        if key == "ctrl+l":
            self.refresh(layout=True)
        elif isinstance(self.screen, TakesKeys):
            self.app_focus = True  # a window that lost the focus gives it back to its field
            await self.screen.take(event)
