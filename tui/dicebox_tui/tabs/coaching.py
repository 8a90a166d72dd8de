"""The coach on a tab: hints when asked, and the chances to win after every move."""

from collections.abc import Callable
from functools import partial

from dicebox import DiceboxError, Game, Move
from dicebox.analysis.results import Advice, Chances
from dicebox.analysis.results.wording import figure, goal_name
from dicebox.kinds import coach_of
from dicebox.language import _, percent
from dicebox.narration import narrator
from dicebox.progress import if_ready
from dicebox_tui.ui.background import Stopped
from dicebox_tui.ui.base_app import BaseApp
from dicebox_tui.ui.canvas import Canvas, Span, shorten, span_width, wrap
from dicebox_tui.ui.themes import seat_ink

NAMED_RIVALS = 4
FILLS = "█▒"  # neighbours differ without colour


def advice_for(game: Game) -> Advice:
    from dicebox import advise  # loads NumPy, which the first frame should not wait for

    return advise(game, coach_of(game).natural_goal(game))


def _chances_of(game: Game) -> Chances:
    from dicebox import chances

    return chances(game)


class Coaching:
    def __init__(self, app: BaseApp) -> None:
        self._app = app
        self._warm = False
        self._followed: Game | None = None
        self.hint: Advice | None = None
        self.chances: Chances | None = None

    def ask_hint(self, game: Game, arrived: Callable[[Game, Advice], object]) -> None:
        work = partial(advice_for, game)
        self._app.background.start("hint", work, partial(arrived, game), self._app.refuse)

    def warm_up(self, game: Game) -> None:
        """Load the coach in the background, so that the first hint does not wait for it."""
        if not self._warm:
            self._warm = True
            self._app.background.start(
                "coach", partial(coach_of, game), lambda _coach: None, self._app.refuse
            )

    def follow(self, game: Game) -> None:
        """Chances that are at hand go in the move's own frame. Others must not delay it."""
        self._followed, work = game, partial(_chances_of, game)
        coach_is_loaded = self.chances is not None
        if coach_is_loaded and (ready := if_ready(work)):
            self.chances = ready
            return
        show, give_up = partial(self._show, game), partial(self._give_up, game)
        self._app.call_after_refresh(
            self._app.background.start, f"chances-{game.kind}", work, show, give_up
        )

    def _show(self, game: Game, chances: Chances | None) -> None:
        if game is self._followed:
            self.chances = chances
            self._app.redraw_status()

    def _give_up(self, game: Game, error: DiceboxError | Stopped) -> None:
        self._show(game, None)
        if isinstance(error, Stopped):
            self._app.say(_("Stopped. Press b to hide the chances for good."))


def option_spans(game: Game, advice: Advice, move: Move) -> list[Span]:
    value = next(option.value for option in advice if option.move == move)
    label, worth = narrator(game.kind).label(game, move), figure(value, advice.goal)
    worth = worth if advice.exact else f"≈{worth}"
    if move == advice[0].move:
        return [(f"★ {label} ", "bold accent"), (worth, "bold accent")]
    return [(f"{label} ", "text"), (worth, "muted")]


def paint_hint(canvas: Canvas, game: Game, advice: Advice, first: Move | None = None) -> None:
    """The reason, then the options, best first. `first` is one that must be shown."""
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
