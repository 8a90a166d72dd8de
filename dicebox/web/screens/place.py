"""What every screen has in common."""

from collections.abc import Mapping

from attrs import field, frozen

from dicebox.core.language import _
from dicebox.pages.markup import Content, tag
from dicebox.web.browser import Browser
from dicebox.web.screens.parts import emblem, link, top


@frozen
class Tap:
    do: str
    value: str = ""
    revision: int = 0  # of the screen on which it was made
    fields: Mapping[str, str] = field(factory=dict)


@frozen
class Screen:
    title: str
    body: Content
    look: str = ""  # classes
    said: str = ""  # for a screen reader, whenever it changes
    revision: int = 0
    wait: int | None = None  # the milliseconds after which the page taps "step"
    replay: Mapping[str, object] | None = None
    awake: bool = False  # whether it is looked at for long without a touch


class Place:
    """A path's first two parts. Any method but `draw` and `hear` may raise a `DiceboxError`."""

    is_own = False  # whether it is closed to a browser that may only follow a table's link
    needs_name = False
    replays = False  # whether opening it replays a stored game

    def __init__(self, browser: Browser, which: str) -> None:
        self.browser, self.which = browser, which
        self.panel = ""

    async def open(self, panel: str) -> None:
        self.panel = panel

    @property
    def unsent(self) -> Mapping[str, str]:
        """What taps have half done. The browser holds it, and gives it back after a lost line."""
        return {}

    @property
    def is_mid_editor(self) -> bool:
        """Whether the phone's own Back is one step back in a form, and not a way out."""
        return False

    def resume(self, unsent: Mapping[str, str]) -> None:
        pass

    def hear(self, message: object) -> bool:
        """Whether the referee's message, which `tables` has yet to hear, changes the screen."""
        return False

    def draw(self) -> Screen:
        raise NotImplementedError

    async def obey(self, tap: Tap) -> None:
        pass


class Lost(Place):
    """Why a path leads nowhere."""

    def draw(self) -> Screen:
        home = link("/", ".button.primary", _("Your tables"))
        body = tag("div.stack.welcome", emblem(1, 1), tag("p.lead", self.which, role="alert"), home)
        return Screen("", [top("dicebox"), body])
