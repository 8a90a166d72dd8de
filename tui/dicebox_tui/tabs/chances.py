"""The chances to win, worked out after every move."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from dicebox import DiceboxError, Game
from dicebox.core.language import _, percent
from dicebox.core.work import if_ready
from dicebox.play.match import Match
from dicebox_tui.tabs.chance_chart import ChanceChart
from dicebox_tui.ui.background import Stopped
from dicebox_tui.ui.base_app import BaseApp
from dicebox_tui.ui.canvas import Canvas, Span, shorten_names
from dicebox_tui.ui.themes import seat_ink

if TYPE_CHECKING:
    from dicebox.analysis.results import Chances

NAMED_RIVALS = 4
FILLS = "█▒"  # neighbours differ without colour


def _chances_of(game: Game) -> Chances:
    from dicebox import chances  # loads NumPy, which the first frame should not wait for

    return chances(game)


class LiveChances:
    def __init__(self, app: BaseApp, match: Match) -> None:
        self._app, self._match = app, match
        self._followed: Game | None = None
        self.now: Chances | None = None
        self.chart = ChanceChart()
        self._recalling = self._is_stopped = False
        self._charted: Game | None = None

    def follow(self, game: Game) -> None:
        """Chances that are at hand go in the move's own frame. Others must not delay it."""
        self._followed, work = game, partial(_chances_of, game)
        self.chart.cut_back_to(game)
        coach_is_loaded = self.now is not None or self._is_stopped
        if coach_is_loaded and (ready := if_ready(work)):
            self._is_stopped = False
            self._note(game, ready)
            return
        if self._is_stopped:
            return
        show, give_up = partial(self._show, game), partial(self._give_up, game)
        self._app.call_after_refresh(
            self._app.background.start, f"chances-{game.kind}", work, show, give_up
        )

    def _note(self, game: Game, chances: Chances | None) -> None:
        self.now = chances
        if game.history is self._match.game.history:
            self._match.chances = chances
        if chances is not None:
            self.chart.note(game, chances.values())

    def _show(self, game: Game, chances: Chances | None) -> None:
        if game is self._followed:
            self._note(game, chances)
            self._app.redraw() if self._charted else self._app.redraw_status()

    def paint_chart(self, canvas: Canvas, game: Game, landmarks: Iterable[int]) -> None:
        """The chances after the `landmarks`, in moves, are worked out in the background."""
        self._charted = game
        self.chart.cut_back_to(game)
        self.chart.paint(canvas)
        missing = [game.rewind(moves) for moves in landmarks if moves not in self.chart]
        if missing and not self._recalling and (self.now is not None or game.over):
            self._recalling = True  # and for good if it fails or is stopped
            self._app.background.start(
                f"chart-{game.kind}",
                lambda: [(earlier, _chances_of(earlier)) for earlier in missing],
                self._recalled,
                lambda _error: None,
            )

    def _recalled(self, found: list[tuple[Game, Chances]]) -> None:
        self._recalling = False
        now = self._charted
        for game, chances in found:
            if now and now.history.first(len(game.history)) is game.history:
                self.chart.note(game, chances.values())
        self._app.redraw()

    def _give_up(self, game: Game, error: DiceboxError | Stopped) -> None:
        self._show(game, None)
        if isinstance(error, Stopped):
            self._is_stopped = True
            self._app.notice(_("Stopped for this game. A hint works out the odds after all."))


def paint_chances(canvas: Canvas, chances: Chances) -> None:
    """One bar, shared among the players in seat order."""
    names = list(chances)
    about = "" if chances.exact else "≈"

    def tag(name: str, room: int) -> Span:
        text = f"{shorten_names(names, room)[names.index(name)]} {about}{percent(chances[name], 0)}"
        return text, f"bold {seat_ink(names.index(name))}"

    start = canvas.write(0, 0, (f"{_('To win')}  ", "muted"))
    if len(names) == 2:
        start = canvas.write(start, 0, tag(names[0], 14), (" ", "text"))
        end = canvas.right(0, (" ", "text"), tag(names[1], 14))
    else:
        leaders = sorted(names, key=lambda name: -chances[name])[
            : NAMED_RIVALS * canvas.width // 78
        ]
        room = max(6, (canvas.width - 30) // len(leaders) - 8) if leaders else 0
        end = canvas.right(0, *(s for name in leaders for s in (("  ", "text"), tag(name, room))))
    behind = 0.0
    for seat, name in enumerate(names):
        first = start + round((end - start) * behind)
        behind += chances[name]
        last = start + round((end - start) * behind)
        canvas.put(first, 0, FILLS[seat % 2] * (last - first), seat_ink(seat))
