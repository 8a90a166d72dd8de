"""The board on which a corrected attempt is played out, before the later moves follow."""

from collections.abc import Sequence

from textual.app import ComposeResult

from dicebox import Game
from dicebox.core.language import _
from dicebox.play.corrections import CorrectionDraft
from dicebox_tui.tabs.registry import tab_type
from dicebox_tui.ui.canvas import Canvas
from dicebox_tui.ui.keys import Command
from dicebox_tui.ui.panel import Panel, status_line
from dicebox_tui.ui.screen import KeyScreen


class CorrectionScreen(KeyScreen):
    def __init__(self, draft: CorrectionDraft) -> None:
        super().__init__()
        self._draft, self._tab = draft, tab_type(draft.game.kind)(draft)
        draft.watchers.append(self._moved)

    def compose(self) -> ComposeResult:
        yield status_line(self._paint_heading, "tabs")
        yield self._tab
        yield status_line(self.paint_notice)
        yield Panel(self.paint_keys, "keys")

    def commands(self) -> Sequence[Command]:
        cancel = Command("escape q", _("Cancel"), self.close)
        if not self._draft.waiting:
            return [Command("enter", _("Correct"), self._end), cancel]
        drop = Command("delete", _("Drop the later moves"), self._end)
        return [*self._tab.commands(), cancel, drop]

    def paste(self, text: str) -> bool:
        return bool(self._draft.waiting) and self._tab.paste(text)

    def _moved(self, _game: Game) -> None:
        if not self._draft.waiting:
            self._end()

    def _end(self) -> None:
        self.base_app.present(self._draft.settle(), self.close)

    def _paint_heading(self, canvas: Canvas) -> None:
        text = self._draft.heading if self._draft.waiting else _("Correction")
        canvas.write(0, 0, (text, "bold accent"))
