"""A screen whose keys are a list of commands, with a footer that shows the legal ones."""

from collections.abc import Iterable, Sequence
from functools import partial

from textual import events
from textual.screen import Screen
from textual.widget import Widget

from dicebox import DiceboxError
from dicebox.core.language import _, percent, translated
from dicebox_tui.ui.base_app import BaseApp
from dicebox_tui.ui.canvas import Action, Canvas, Span, span_width
from dicebox_tui.ui.fields import Field
from dicebox_tui.ui.keys import Command, find_command, key_cap, reachable
from dicebox_tui.ui.panel import Panel, app_of, repaint_under
from dicebox_tui.ui.text_field import TextField, edit, edits

# Some terminals report Shift and its kind as keys of their own.
_MODIFIERS = ("_shift", "_control", "_alt", "_super", "_meta", "_hyper", "_lock")
_ALWAYS_SHOWN = ("enter", "escape", ".", "x")


class KeyScreen(Screen[None], inherit_bindings=False):
    DEFAULT_CSS = "KeyScreen { overflow: hidden; }"

    @property
    def base_app(self) -> BaseApp:
        return app_of(self)

    def commands(self) -> Sequence[Command]:
        """What the keys do now. The first command that has a key gets it."""
        return ()

    def unknown_key(self, key: str) -> str:
        return _("The key {key} does nothing here.", key=key_cap(key))

    def paste(self, text: str) -> bool:
        """Use text pasted outside any field, and say whether it was used."""
        return False

    def interrupt(self) -> None:
        """ctrl+c, when there is no work to stop."""
        self.close()

    def close(self) -> None:
        if self.app.screen is self:
            self.app.pop_screen()

    def close_then(self, action: Action) -> None:
        self.close()
        action()

    def set_focus(
        self, widget: Widget | None, scroll_visible: bool = True, from_app_focus: bool = False
    ) -> None:
        moves = widget is not self.focused and not from_app_focus
        super().set_focus(widget, scroll_visible, from_app_focus)
        if moves and isinstance(widget, Field | TextField):
            widget.arrive()  # Textual's Focus event would come after the keys typed ahead

    async def take(self, event: events.Key | events.Paste) -> None:
        app, field = self.base_app, self.focused
        if isinstance(event, events.Paste):
            app.perform(partial(self._take_paste, event.text))
        elif isinstance(field, TextField) and edits(event):
            before = field.value
            try:
                await edit(field, event)
            except DiceboxError as error:
                app.refuse(error)
            else:
                app.perform(field.on_change if field.value != before else lambda: None)
        else:
            app.character = (event.character or "") if event.is_printable else ""
            self.press(app.character.lower().strip() or event.key)  # whatever Caps Lock says
            app.character = ""

    def _take_paste(self, text: str) -> None:
        if not text.strip():
            raise DiceboxError("there is no text to paste")
        if isinstance(self.focused, TextField):
            self.focused.paste(text)
            self.focused.on_change()
        elif not (
            (isinstance(self.focused, Field) and self.focused.paste(text)) or self.paste(text)
        ):
            raise DiceboxError("nothing here can use what you pasted")

    def press(self, key: str) -> None:
        if key.endswith(_MODIFIERS):
            return
        app = self.base_app
        if key == "ctrl+c":
            app.perform(app.background.stop if app.background.busy else self.interrupt)
        elif (command := find_command(self.commands(), key)) is None:
            app.refuse(self.unknown_key(key))
        elif command.refusal:
            app.refuse(translated(command.refusal))
        else:
            app.perform(command.action)

    def redraw(self) -> None:
        repaint_under(self)

    def redraw_status(self) -> None:
        for child in self.children:
            if isinstance(child, Panel) and child.id == "status":
                child.repaint()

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
        """The footer: as many of the shown commands as fit, and always the ways out."""
        canvas.put(0, 0, " " * canvas.width, "text on bar")
        typing = isinstance(self.focused, TextField)  # the field takes a letter as text
        shown = [c for c in _footer(self.commands()) if not (typing and len(c.key) == 1)]
        x = 0
        for command in _fitting(shown, canvas.width + 1):
            x = paint_key(canvas, x, command, partial(self.press, command.key))

    def paint_notice(self, canvas: Canvas) -> bool:
        """The message or the progress line, if there is one."""
        app = self.base_app
        if app.message is not None:
            canvas.paragraph(0, *app.message)
        elif app.background.busy:
            share = app.background.share_done
            spans: list[Span] = [(app.background.saying or _("Working out the odds…"), "text")]
            spans += [] if share is None else [(f" {percent(share, 0)}", "bold accent")]
            canvas.write(0, 0, *spans, (f"  {_('ctrl+c stops it')}", "muted"))
        return app.message is not None or app.background.busy


def key_spans(command: Command) -> list[Span]:
    return [(f" {command.written}", "bold accent on bar"), (f" {command.label} ", "text on bar")]


def paint_key(canvas: Canvas, x: int, command: Command, clicked: Action) -> int:
    """Write a key and its label on a bar, and return the column after them."""
    end = x
    for text, ink in key_spans(command):
        end = canvas.put(end, 0, text, ink)
    canvas.target(x, 0, end - x, 1, clicked)
    return end


def _footer(commands: Iterable[Command]) -> list[Command]:
    shown: dict[tuple[str, str], Command] = {}
    for command in reachable(commands):
        if command.shown and command.keys:
            shown.setdefault((command.written, command.label), command)
    return sorted(shown.values(), key=lambda command: command.key != "enter")


def _fitting(commands: Sequence[Command], room: int) -> list[Command]:
    kept = []
    for command in sorted(commands, key=lambda command: command.key not in _ALWAYS_SHOWN):
        if (width := span_width(key_spans(command))) <= room:
            room -= width
            kept.append(command)
    return sorted(kept, key=commands.index)
