"""The chances to win, worked out after every move."""

from functools import partial

from dicebox import DiceboxError, Game
from dicebox.analysis.results import Chances
from dicebox.language import _, percent
from dicebox.progress import if_ready
from dicebox_tui.ui.background import Stopped
from dicebox_tui.ui.base_app import BaseApp
from dicebox_tui.ui.canvas import Canvas, Span, shorten
from dicebox_tui.ui.themes import seat_ink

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

    def follow(self, game: Game) -> None:
        """Chances that are at hand go in the move's own frame. Others must not delay it."""
        self._followed, work = game, partial(_chances_of, game)
        coach_is_loaded = self.now is not None
        if coach_is_loaded and (ready := if_ready(work)):
            self.now = ready
            return
        show, give_up = partial(self._show, game), partial(self._give_up, game)
        self._app.call_after_refresh(
            self._app.background.start, f"chances-{game.kind}", work, show, give_up
        )

    def _show(self, game: Game, chances: Chances | None) -> None:
        if game is self._followed:
            self.now = chances
            self._app.redraw_status()

    def _give_up(self, game: Game, error: DiceboxError | Stopped) -> None:
        self._show(game, None)
        if isinstance(error, Stopped):
            self._app.say(_("Stopped. Press b to hide the chances for good."))


def paint_chances(canvas: Canvas, chances: Chances) -> None:
    """One bar, shared among the players in seat order."""
    names = list(chances)
    about = "" if chances.exact else "≈"

    def tag(name: str, room: int) -> Span:
        text = f"{shorten(name, room)} {about}{percent(chances[name], 0)}"
        return text, f"bold {seat_ink(names.index(name))}"

    start = canvas.write(0, 0, (f"{_('To win')}  ", "muted"))
    if len(names) == 2:
        start = canvas.write(start, 0, tag(names[0], 14), (" ", "text"))
        end = canvas.right(0, (" ", "text"), tag(names[1], 14))
    else:
        leaders = sorted(names, key=lambda name: -chances[name])[
            : NAMED_RIVALS * canvas.width // 78
        ]
        end = canvas.right(0, *(s for name in leaders for s in (("  ", "text"), tag(name, 6))))
    behind = 0.0
    for seat, name in enumerate(names):
        first = start + round((end - start) * behind)
        behind += chances[name]
        last = start + round((end - start) * behind)
        canvas.put(first, 0, FILLS[seat % 2] * (last - first), seat_ink(seat))
