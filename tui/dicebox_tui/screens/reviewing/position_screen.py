"""A screen that shows one position at a time, on its game's own tab."""

from collections.abc import Iterator, Sequence
from functools import partial

from textual.app import ComposeResult

from dicebox.core.language import _
from dicebox.play.match import Exhibit
from dicebox_tui.screens.help import help_dialog
from dicebox_tui.screens.palette import CommandMenu
from dicebox_tui.screens.sharing import show_code
from dicebox_tui.tabs.registry import tab_type
from dicebox_tui.ui.canvas import Canvas
from dicebox_tui.ui.keys import Command
from dicebox_tui.ui.panel import Panel, status_line
from dicebox_tui.ui.screen import KeyScreen


class PositionScreen(KeyScreen):
    def __init__(self, match: Exhibit) -> None:
        super().__init__()
        self.tab = tab_type(match.game.kind)(match)

    def own_commands(self) -> Iterator[Command]:
        raise NotImplementedError

    def paint_heading(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def paint_caption(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield Panel(self.paint_heading, "tabs")
        yield self.tab
        yield status_line(self._paint_status)
        yield Panel(self.paint_keys, "keys")

    def commands(self) -> Sequence[Command]:
        app = self.base_app
        share = partial(show_code, app, self.tab.game)
        commands = [
            *self.own_commands(),
            Command("escape q", _("Close"), self.close),
            Command("x", _("Share"), share, about=_("Share code: show it and copy it")),
        ]
        return [
            *commands,
            Command(
                ". ; ctrl+p",
                _("All commands"),
                lambda: app.open(CommandMenu(commands)),
                shown=False,
            ),
            Command(
                "? f1 ,", _("Help"), lambda: app.open(help_dialog([("", commands)])), shown=False
            ),
        ]

    def _paint_status(self, canvas: Canvas) -> None:
        if not self.paint_notice(canvas):
            self.paint_caption(canvas)
