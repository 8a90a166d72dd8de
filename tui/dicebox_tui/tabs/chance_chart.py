"""The chances to win over the game so far, and their chart."""

from array import array
from bisect import bisect_right
from collections.abc import Iterable
from functools import partial

from dicebox import Game
from dicebox.core.history import History
from dicebox.core.language import _, percent
from dicebox_tui.ui.canvas import Canvas
from dicebox_tui.ui.themes import seat_ink

CURVES = 4


class ChanceChart:
    """Each seat's chance after some of the moves of one game."""

    def __init__(self) -> None:
        self._points: dict[int, tuple[History, array[float]]] = {}  # by the number of moves

    def __contains__(self, moves: int) -> bool:
        return moves in self._points

    def note(self, game: Game, chances: Iterable[float]) -> None:
        self._points[len(game.history)] = game.history, array("f", chances)

    def cut_back_to(self, game: Game) -> None:
        """Forget the moves that were undone or corrected."""
        for moves in sorted(self._points, reverse=True):
            if game.history.first(moves) is self._points[moves][0]:
                break
            del self._points[moves]

    def curve(self, seat: int, samples: int) -> list[float]:
        """In straight lines across the moves whose chances are not known."""
        known, values = sorted(self._points), []
        for sample in range(samples):
            at = known[0] + (known[-1] - known[0]) * sample / (samples - 1)
            place = bisect_right(known, at)
            start, end = known[place - 1], known[min(place, len(known) - 1)]
            first, last = self._points[start][1][seat], self._points[end][1][seat]
            values.append(first + (last - first) * (at - start) / max(1, end - start))
        return values

    def paint(self, canvas: Canvas) -> None:
        """The curves of those who are now most likely to win."""
        from dicebox_tui.ui.chart import paint_chart  # only a wide window needs it

        inside = canvas.frame(_("Chance to win"))
        if self._points:
            latest = self._points[max(self._points)][1]
            seats = sorted(range(len(latest)), key=latest.__getitem__)[-CURVES:]
            series = [(self.curve(seat, 2 * inside.width), seat_ink(seat)) for seat in seats]
            paint_chart(inside, series, (0, 1), partial(percent, places=0), None)
