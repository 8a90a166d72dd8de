"""The coach on a tab: a hint when asked, and then every move with its value."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from dicebox import Game, Move
from dicebox.core.language import _
from dicebox.play.match import Match
from dicebox.play.outcomes import Slow
from dicebox.spec.registry import coach_of, narrator
from dicebox_tui.ui.actions import KeyPlace
from dicebox_tui.ui.base_app import BaseApp
from dicebox_tui.ui.canvas import Canvas, Span, span_width, wrap

if TYPE_CHECKING:
    from dicebox.analysis.results import Advice

HINT_ROWS = 6  # the fewest that a hint is readable in

Arrived = Callable[[Game, "Advice"], None]


class Coaching:
    def __init__(self, app: BaseApp, match: Match) -> None:
        self._app, self._match = app, match
        self._warm = False

    def place(self, arrived: Arrived, play: Callable[[Move], object]) -> KeyPlace:
        def ask() -> Slow:
            return Slow(match.hint_work(), partial(arrived, match.game))

        match, shown = self._match, len(self._match.game.moves) > 1
        if match.hint:
            list_moves = partial(self._list_moves, match.hint, play)
            return KeyPlace("hint", "h", shown, _("All moves"), work=list_moves)
        return KeyPlace("hint", "h", shown, work=ask)

    def warm_up(self) -> None:
        """Load the coach in the background, so that the first hint does not wait for it."""
        if not self._warm:
            self._warm, work = True, partial(coach_of, self._match.game)
            self._app.background.start("coach", work, lambda _coach: None, self._app.refuse)

    def _list_moves(self, advice: Advice, play: Callable[[Move], object]) -> None:
        moves = [option.move for option in advice]
        lines = [option_spans(self._match.game, advice, move) for move in moves]
        from dicebox_tui.ui.list_screen import ListScreen

        menu = ListScreen(
            _("Coach"), len(moves), lines.__getitem__, lambda at: play(moves[at]), closers="h"
        )
        self._app.open(menu)


def option_spans(game: Game, advice: Advice, move: Move) -> list[Span]:
    from dicebox.analysis.results.wording import figure

    value = next(option.value for option in advice if option.move == move)
    label, worth = narrator(game.kind).label(game, move), figure(value, advice.goal)
    worth = worth if advice.exact else f"≈{worth}"
    label += " →" * move.text[0].isdigit()  # or the two numbers would run together
    if move == advice[0].move:
        return [(f"★ {label} ", "bold accent"), (worth, "bold accent")]
    return [(f"{label} ", "text"), (worth, "muted")]


def paint_hint(canvas: Canvas, game: Game, advice: Advice, first: Move | None = None) -> None:
    """The reason, then the options, best first. `first` is one that must be shown."""
    from dicebox.analysis.results.wording import goal_name

    note = goal_name(advice.goal) if advice.exact else f"{goal_name(advice.goal)} ({_('estimate')})"
    inside = canvas.frame(_("Coach"), note if canvas.width > 45 else "", "accent")
    reason_rows = min(len(wrap(advice.why, inside.width)), max(1, inside.height - 1))
    inside.part(0, 0, inside.width, reason_rows).paragraph(0, advice.why)
    moves = [option.move for option in advice]
    if first in moves[2:]:
        moves.insert(1, moves.pop(moves.index(first)))
    x, y = 0, reason_rows + (inside.height - reason_rows > 3)
    for move in moves:
        spans = option_spans(game, advice, move)
        if x and x + span_width(spans) > inside.width:
            x, y = 0, y + 1
        x = inside.write(x, y, *spans) + 3
