"""The end of a daily Decathlon: beside the perfect player, with a result to paste."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.cells import cell_len
from textual.app import ComposeResult

from dicebox.core.language import _, decimal, plural
from dicebox.pages.words import align
from dicebox.play.race_result import SHAPES, DailyResult, band
from dicebox.training.daily_game import streak_text
from dicebox.training.levels import level
from dicebox_tui.glyphs import Glyphs
from dicebox_tui.screens.reviewing.review import open_review
from dicebox_tui.screens.sharing import show_copied
from dicebox_tui.tabs.tab import Tab
from dicebox_tui.training.daily_card import Ranking, paint_ranking
from dicebox_tui.ui.canvas import Canvas
from dicebox_tui.ui.keys import Command
from dicebox_tui.ui.panel import Panel

WIDEST, TALLEST = 100, 21
HEADLINE_ROWS, MESSAGE_ROWS = 6, 6
PLAIN_SQUARES = "+~x"


class DailyEnding(Tab):
    def __init__(self, result: DailyResult, ranking: Callable[[], Ranking]) -> None:
        super().__init__()
        self.result, self.ranking = result, ranking

    def compose(self) -> ComposeResult:
        yield Panel(self._paint)

    def commands(self) -> Sequence[Command]:
        return [
            Command("enter v", _("Review"), partial(open_review, self.base_app, self.result.game)),
            Command("x", _("Share"), self._copy, about=_("Copy the result")),
        ]

    def _message(self) -> list[str]:
        has_emoji = self.base_app.glyphs is Glyphs.UNICODE
        return self.result.message(SHAPES if has_emoji else PLAIN_SQUARES)

    def _copy(self) -> None:
        show_copied(self.base_app, _("Your result"), self._message())

    def _paint(self, canvas: Canvas) -> None:
        width, height = min(WIDEST, canvas.width), min(TALLEST, canvas.height)
        page = canvas.part(
            (canvas.width - width) // 2, (canvas.height - height) // 3, width, height
        )
        top = min(HEADLINE_ROWS, height - 14)
        self._paint_headline(page.part(0, 0, width, top))
        lines = align(self.result.table().rows)
        left = cell_len(lines[0]) + 4
        self._paint_events(page.part(0, top, left, height), lines)
        side, ranking = page.part(left, top, width, height), self.ranking()
        if side.width < 28:  # the result is still one key away
            return
        self._paint_message(side.part(0, 0, side.width, MESSAGE_ROWS if ranking else side.height))
        if ranking:
            paint_ranking(side.below(MESSAGE_ROWS), ranking)

    def _paint_headline(self, canvas: Canvas) -> None:
        result = self.result
        inside = canvas.frame(
            f"{_('Daily Decathlon')} · {result.day}", streak_text(result.streak), "gold"
        )
        (name,), (total,) = result.game.players, result.game.standing
        cheer = plural(
            "{name} scores {count} point!", "{name} scores {count} points!", total, name=name
        )
        perfect = _(
            "On the same dice, the perfect player scores {total}.", total=result.run.standing[0]
        )
        lost = _(
            "Points given away by your choices: {points} ({level}).",
            points=decimal(result.lost.total),
            level=level(result.lost.total),
        )
        inside.centre(0, (f"★ {cheer} ★", "bold gold"))
        if inside.height > 2:
            inside.centre(inside.height - 2, (perfect, "text"))
            inside.centre(inside.height - 1, (lost, "text"))

    def _paint_events(self, canvas: Canvas, lines: Sequence[str]) -> None:
        inside = canvas.frame()
        head, *events, total = lines
        inside.write(0, 0, (head, "muted"))
        for y, (line, lost) in enumerate(
            zip(events, self.result.lost.by_event.values(), strict=True), 1
        ):
            inside.write(
                0, y, (line[:-5], "text"), (line[-5:], ("good", "warn", "bad")[band(lost)])
            )
        inside.write(0, inside.height - 1, (total, "bold text"))

    def _paint_message(self, canvas: Canvas) -> None:
        inside = canvas.frame(_("Your result"))
        for y, line in enumerate(self._message()):
            inside.write(0, y, (line, "text"))
        if inside.height > MESSAGE_ROWS:
            key = _(
                "A square for each event shows how well you chose, and spoils nothing for your "
                "friends. There are new dice tomorrow."
            )
            inside.paragraph(MESSAGE_ROWS - 1, key, "muted")
