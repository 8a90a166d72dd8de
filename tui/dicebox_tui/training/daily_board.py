"""The daily Decathlon under way: the Decathlon's own tab, with no aids."""

from collections.abc import Sequence

from dicebox.core.errors import Message
from dicebox.core.language import _
from dicebox.play.race import DailyRace
from dicebox_tui.tabs.decathlon.tab import DecathlonTab
from dicebox_tui.ui.canvas import Canvas
from dicebox_tui.ui.keys import Command, refused


class DailyBoard(DecathlonTab):
    def __init__(self, match: DailyRace) -> None:
        super().__init__(match)
        self.day = match.day

    def commands(self) -> Sequence[Command]:
        unaided = Message("the daily Decathlon is played without aids")
        return [refused("h u d v p ctrl+z", unaided), *super().commands()]

    def paint_status(self, canvas: Canvas) -> None:
        title = f"{_('Daily Decathlon')} · {self.day}"
        canvas.write(0, 0, (title, "bold gold"), (f"  {_('Every move is saved.')}", "muted"))
