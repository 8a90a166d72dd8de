"""A screen whose keys are a list of commands, with a footer that shows the legal ones."""

from collections.abc import Iterable, Sequence
from functools import partial

from textual import events
from textual.screen import Screen
from textual.widgets import Input

from dicebox.language import _, percent
from dicebox_tui.ui.base_app import BaseApp
from dicebox_tui.ui.canvas import Canvas, Span, span_width
from dicebox_tui.ui.keys import Command, find_command, key_cap
from dicebox_tui.ui.panel import Panel, app_of, repaint_under

# The keys that a text field leaves to its screen.
_NOT_TEXT = ("enter", "escape", "tab", "shift+tab", "up", "down", "pageup", "pagedown", "ctrl+c")
# Some terminals report Shift and its kind as keys of their own.
_MODIFIERS = ("_shift", "_control", "_alt", "_super", "_meta", "_hyper", "_lock")


class KeyScreen(Screen[None], inherit_bindings=False):
    @property
    def base_app(self) -> BaseApp:
        return app_of(self)

    @property
    def typing(self) -> bool:
        return isinstance(self.focused, Input)

    def commands(self) -> Sequence[Command]:
        """What the keys do now. The first command that has a key gets it."""
        return ()

    def refusal(self, key: str) -> str:
        return _("The key {key} does nothing here.", key=key_cap(key))

    def interrupt(self) -> None:
        """ctrl+c, when there is no work to stop."""
        self.close()

    def close(self) -> None:
        if self.app.screen is self:
            self.app.pop_screen()

    def press(self, key: str) -> None:
        if key.endswith(_MODIFIERS):
            return
        app = self.base_app
        if key == "ctrl+c":
            app.perform(app.background.stop if app.background.busy else self.interrupt)
        elif command := find_command(self.commands(), key):
            app.perform(command.action)
        else:
            app.refuse(self.refusal(key))

    def redraw(self) -> None:
        repaint_under(self)

    def redraw_status(self) -> None:
        for child in self.children:
            if isinstance(child, Panel) and child.id == "status":
                child.repaint()

    def on_key(self, event: events.Key) -> None:
        if event.key in _NOT_TEXT:
            event.stop()
            event.prevent_default()
            self.press(event.key)

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_mouse_scroll_down(self) -> None:
        self._wheel("wheel-down")

    def on_mouse_scroll_up(self) -> None:
        self._wheel("wheel-up")

    def _wheel(self, key: str) -> None:
        if find_command(self.commands(), key):
            self.press(key)

    def paint_keys(self, canvas: Canvas) -> None:
        """The footer: as many of the shown commands as fit."""
        canvas.put(0, 0, " " * canvas.width, "text on bar")
        x = 0
        for command in _footer(self.commands()):
            spans = (
                (f" {command.written}", "bold accent on bar"),
                (f" {command.label} ", "text on bar"),
            )
            width = span_width(spans)
            if x + width <= canvas.width + 1:
                canvas.target(x, 0, width, 1, partial(self.press, command.keys.split()[0]))
                for text, ink in spans:
                    x = canvas.put(x, 0, text, ink)

    def paint_notice(self, canvas: Canvas) -> bool:
        """The message or the progress line, if there is one."""
        app = self.base_app
        if app.message is not None:
            canvas.paragraph(0, *app.message)
        elif app.background.busy:
            share = app.background.share_done
            spans: list[Span] = [(_("Working out the odds…"), "text")]
            spans += [] if share is None else [(f" {percent(share, 0)}", "bold accent")]
            canvas.write(0, 0, *spans, (f"  {_('ctrl+c stops it')}", "muted"))
        return app.message is not None or app.background.busy


def _footer(commands: Iterable[Command]) -> list[Command]:
    taken: set[str] = set()
    shown: dict[tuple[str, str], Command] = {}
    for command in commands:
        keys = command.keys.split()
        if command.shown and keys[0] not in taken:
            shown.setdefault((command.written, command.label), command)
        taken.update(keys)
    return sorted(shown.values(), key=lambda command: not command.keys.startswith("enter"))
