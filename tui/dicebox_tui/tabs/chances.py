"""The chances to win, worked out after every move."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from dicebox import DiceboxError, Game
from dicebox.core.history import History
from dicebox.language import _, percent
from dicebox.progress import if_ready
from dicebox_tui.ui.background import Stopped
from dicebox_tui.ui.base_app import BaseApp
from dicebox_tui.ui.canvas import Canvas, Span, shorten_names
from dicebox_tui.ui.chart import paint_chart
from dicebox_tui.ui.themes import seat_ink

if TYPE_CHECKING:
    from dicebox.analysis.results import Chances

NAMED_RIVALS = 4
FILLS = "█▒"  # neighbours differ without colour


def _chances_of(game: Game) -> Chances:
    from dicebox import chances  # loads NumPy, which the first frame should not wait for

    return chances(game)


class LiveChances:
    def __init__(self, app: BaseApp) -> None:
        self._app = app
        self._followed: Game | None = None
        self.now: Chances | None = None
        self._trail: dict[int, tuple[History, Chances]] = {}  # by the number of moves made
        self._asked_for: set[int] = set()
        self._charted = False

    def follow(self, game: Game) -> None:
        """Chances that are at hand go in the move's own frame. Others must not delay it."""
        self._followed, work = game, partial(_chances_of, game)
        coach_is_loaded = self.now is not None
        if coach_is_loaded and (ready := if_ready(work)):
            self._note(game, ready)
            return
        show, give_up = partial(self._show, game), partial(self._give_up, game)
        self._app.call_after_refresh(
            self._app.background.start, f"chances-{game.kind}", work, show, give_up
        )

    def _note(self, game: Game, chances: Chances | None) -> None:
        self.now = chances
        if chances is not None:
            self._trail[len(game.history)] = game.history, chances

    def _show(self, game: Game, chances: Chances | None) -> None:
        if game is self._followed:
            self._note(game, chances)
            self._app.redraw() if self._charted else self._app.redraw_status()

    def curves(self, game: Game, landmarks: Iterable[int]) -> list[list[float]]:
        """Each seat's chance after each move, in straight lines across those that are not known.

        The chances after the `landmarks`, in moves, are worked out in the background if need be.
        """
        self._trail = {
            moves: point
            for moves, point in self._trail.items()
            if game.history.first(moves) is point[0]  # or it was undone or corrected
        }
        missing = {0, *landmarks} - self._trail.keys()
        if self.now is not None or game.over:  # the bar's own figures come first
            if not missing <= self._asked_for:
                self._recall([game.rewind(moves) for moves in sorted(missing)])
            self._asked_for = missing
        self._charted = True
        known = sorted(self._trail)
        curves: list[list[float]] = [[] for _name in game.players]
        for start, end in zip(known, [*known[1:], *known[-1:]], strict=True):
            first, last = self._trail[start][1], self._trail[end][1]
            for curve, name in zip(curves, game.players, strict=True):
                slope = (last[name] - first[name]) / max(1, end - start)
                curve += [first[name] + slope * step for step in range(max(1, end - start))]
        return curves

    def _recall(self, games: list[Game]) -> None:
        def work() -> dict[int, tuple[History, Chances]]:
            return {len(game.history): (game.history, _chances_of(game)) for game in games}

        def done(points: dict[int, tuple[History, Chances]]) -> None:
            self._trail |= points
            self._app.redraw()

        self._app.background.start(f"chart-{games[0].kind}", work, done, lambda _error: None)

    def _give_up(self, game: Game, error: DiceboxError | Stopped) -> None:
        self._show(game, None)
        if isinstance(error, Stopped):
            self._app.say(_("Stopped. Press b to hide the chances for good."))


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


def paint_curves(canvas: Canvas, curves: list[list[float]]) -> None:
    """The chances of those most likely to win, over the game so far."""
    inside = canvas.frame(_("Chance to win"))
    if not curves[0]:
        return
    seats = sorted(range(len(curves)), key=lambda seat: curves[seat][-1])[-NAMED_RIVALS:]
    series = [(curves[seat], seat_ink(seat)) for seat in seats]
    paint_chart(inside, series, (0, 1), partial(percent, places=0), None)
