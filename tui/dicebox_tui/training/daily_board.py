"""The daily Decathlon under way: the Decathlon's own tab, with no aids."""

from collections.abc import Callable, Sequence
from datetime import date

from dicebox import Decathlon, DiceboxError, Game, Move
from dicebox.core.errors import Message
from dicebox.core.language import _
from dicebox.play.match import Match
from dicebox.profile.daily_log import DailyLog
from dicebox_tui.tabs.decathlon.tab import DecathlonTab
from dicebox_tui.ui.canvas import Canvas
from dicebox_tui.ui.keys import Command, refused


class DailyMatch(Match):
    runs_bots = allows_undo = allows_hints = allows_typed_dice = False

    def __init__(self, log: DailyLog, day: date, keep: Callable[[Game, Game], object]) -> None:
        super().__init__(log.game(day))
        self.log, self.day, self._keep = log, day, keep

    def play(self, move: Move | str, dice: Sequence[int] | None = None) -> None:
        """A move is on disk before it is seen, so that quitting takes none back."""
        saved: Decathlon = self.log.game(self.day)
        if saved.history != self.game.history:
            self.publish(saved)
            raise DiceboxError("this game went on in another window, and here is where it stands")
        game = saved.play(move)
        self._keep(saved, game)  # first: after a crash between the two, the move is played again
        self.log.save(self.day, game)
        self.publish(game)


class DailyBoard(DecathlonTab):
    def __init__(self, match: DailyMatch) -> None:
        super().__init__(match)
        self.day = match.day

    def commands(self) -> Sequence[Command]:
        unaided = Message("the daily Decathlon is played without aids")
        return [refused("h u d v p ctrl+z", unaided), *super().commands()]

    def paint_status(self, canvas: Canvas) -> None:
        title = f"{_('Daily Decathlon')} · {self.day}"
        canvas.write(0, 0, (title, "bold gold"), (f"  {_('Every move is saved.')}", "muted"))
