"""Textual's command palette, over the commands of the screen below."""

import asyncio
from collections.abc import Iterable
from functools import partial

from rich.text import Text
from textual import events
from textual.command import CommandList, CommandPalette, Hit, Hits, Provider
from textual.widgets import Input

from dicebox import DiceboxError
from dicebox.core.language import _, explained
from dicebox.core.names import folded
from dicebox_tui.ui.keys import Command, reachable
from dicebox_tui.ui.panel import app_of
from dicebox_tui.ui.text_field import edit, edits, insert

KEY_WIDTH = 8
LONGEST_QUERY = 60
_STEPS = {"down": 1, "up": -1, "pagedown": 10, "pageup": -10}


def _is_listed(command: Command) -> bool:
    """Enter, Space, Tab and keys that share a cap, such as the arrows, are only for pressing."""
    return bool(command.label) and not command.cap and command.key not in ("enter", "space", "tab")


class _Found(Provider):
    async def search(self, query: str) -> Hits:
        palette = self.app.screen
        if not isinstance(palette, CommandMenu):
            return
        for command in palette.found(query) or [Command("", _("Nothing found."), lambda: None)]:
            line = Text.assemble((command.written.ljust(KEY_WIDTH), "dim"), command.described)
            yield Hit(1, line, partial(app_of(palette).perform, command.action))

    def discover(self) -> Hits:
        return self.search("")


class CommandMenu(CommandPalette):
    """It finishes each search before the next key, so that keys can be typed ahead."""

    DEFAULT_CSS = """
    CommandMenu { background: $background 65%; }
    CommandMenu > #--container { width: 72; max-width: 100%; margin-top: 2; }
    CommandMenu #--input, CommandMenu #--input CommandInput { background: $background; }
    CommandMenu SearchIcon { display: none; }
    CommandMenu #--input { height: 3; padding: 0 1; border: round $primary; border-bottom: none; }
    CommandMenu #--input CommandInput { height: 1; border: none; }
    CommandMenu CommandList {
        border: round $primary;
        border-top: none;
        background: $background;
        text-wrap: nowrap;
        text-overflow: ellipsis;
        & > .option-list--option { padding: 0 1; text-style: none; }
        & > .option-list--option-highlighted { background: $panel; color: $accent; }
        &:nocolor > .option-list--option-highlighted { text-style: reverse; }
    }
    """

    def __init__(self, commands: Iterable[Command]) -> None:
        super().__init__([_Found], placeholder=_("Type what you want to do…"))
        named = {c.described: c for c in reachable(commands) if _is_listed(c)}
        self._commands = sorted(named.values(), key=lambda command: bool(command.keys))

    def found(self, query: str) -> list[Command]:
        """The commands that have every word, first those that start with it."""
        wanted = folded(query)
        having = [
            command
            for command in self._commands
            if all(word in folded(f"{command.label} {command.about}") for word in wanted.split())
        ]
        return sorted(having, key=lambda command: not folded(command.described).startswith(wanted))

    def on_mount(self) -> None:
        for field in self.query(Input):
            field.cursor_blink, field.max_length = False, LONGEST_QUERY

    async def take(self, event: events.Key | events.Paste) -> None:
        await self._searched()
        field, lines = self.query_one(Input), self.query_one(CommandList)
        if isinstance(event, events.Paste) or edits(event):
            try:
                with field.prevent(Input.Changed):
                    if isinstance(event, events.Paste):
                        insert(field, event.text)
                    else:
                        await edit(field, event)
            except DiceboxError as error:
                app_of(self).toast(explained(error))
            self.post_message(Input.Changed(field, field.value))
        elif step := _STEPS.get(event.key):  # Textual's own paging fails before the first layout
            place = (lines.highlighted or 0) + step
            lines.highlighted = place % max(1, lines.option_count) if abs(step) == 1 else place
        elif event.key == "enter" and (found := self.found(field.value.strip())):
            self.app.pop_screen()
            app_of(self).perform(found[lines.highlighted or 0].action)
        elif event.key in ("escape", "ctrl+c", "ctrl+p"):
            self.app.pop_screen()

    async def _searched(self) -> None:
        heard = asyncio.Event()
        if self.call_later(heard.set):
            await heard.wait()
        searches = [worker for worker in self.workers if worker.node is self]
        await asyncio.gather(*(worker.wait() for worker in searches), return_exceptions=True)
