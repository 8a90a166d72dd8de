"""The daily Decathlon: the Decathlon's own tab with no aids, and then a result to paste."""

from collections.abc import Callable, Sequence
from functools import partial

from dicebox.core.errors import Message
from dicebox.core.language import _
from dicebox.pages.glyphs import Glyphs
from dicebox.play.race import DailyRace
from dicebox.play.race_result import PLAIN_SHAPES, SHAPES, RaceResult
from dicebox.training.daily_game import today
from dicebox_tui.screens.reviewing.review import open_review
from dicebox_tui.screens.sharing import show_copied
from dicebox_tui.tabs.decathlon.race_ending import paint_race_ending
from dicebox_tui.tabs.decathlon.tab import DecathlonTab
from dicebox_tui.training.daily_card import Ranking, paint_ranking
from dicebox_tui.ui.canvas import Canvas
from dicebox_tui.ui.keys import Command, refused


class DailyBoard(DecathlonTab):
    def __init__(self, race: DailyRace, ranking: Callable[[], Ranking]) -> None:
        super().__init__(race)
        self.race, self.ranking = race, ranking

    def commands(self) -> Sequence[Command]:
        share = Command("x", _("Share"), self._copy, about=_("Copy the result"))
        if self.game.over:
            review = partial(open_review, self.base_app, self.game)
            return [Command("enter v", _("Review"), review), share]
        unaided = Message("the daily Decathlon is played without aids")
        return [refused("h u d v p ctrl+z", unaided), *super().commands(), share]

    def wake(self) -> None:
        super().wake()
        app = self.base_app  # so that the first event's end does not wait for the rival
        app.background.start("rival", lambda: self.race.run, lambda _run: None, app.refuse)

    @property
    def _shapes(self) -> str:
        return SHAPES if self.base_app.glyphs is Glyphs.UNICODE else PLAIN_SHAPES

    def _copy(self) -> None:
        show_copied(self.base_app, _("Your result"), self.race.message(self._shapes))

    def _paint(self, canvas: Canvas) -> None:
        if self.game.over:
            paint_race_ending(canvas, self.race, self._paint_message)
        else:
            super()._paint(canvas)

    def _paint_message(self, canvas: Canvas, result: RaceResult) -> None:
        ranking, message = self.ranking(), result.message(self._shapes)
        rows = max(4, len(message)) + 2
        height = rows if ranking else canvas.height
        inside = canvas.part(0, 0, canvas.width, height).frame(_("Your result"))
        for y, line in enumerate(message):
            inside.write(0, y, (line, "text"))
        if ranking:
            paint_ranking(canvas.below(rows), ranking)
            return
        meanings = _("well chosen"), _("a slip"), _("a costly choice")
        for y, (shape, meaning) in enumerate(zip(self._shapes, meanings, strict=True)):
            inside.write(0, rows - 1 + y, (f"{shape} {meaning}", "muted"))
        if inside.height > rows + 4 and self.race.day == today():
            said = _("It spoils nothing for your friends. There are new dice tomorrow.")
            inside.paragraph(rows + 3, said, "muted")

    def paint_status(self, canvas: Canvas) -> None:
        if not self.game.over:
            title = f"{_('Daily Decathlon')} · {self.race.day}"
            canvas.write(0, 0, (title, "bold gold"), (f"  {_('Every move is saved.')}", "muted"))
