"""A game's moves, stepped through in both directions."""

from collections.abc import Iterator
from functools import partial

from dicebox import Game
from dicebox.analysis.advice import advise_against
from dicebox.analysis.results import Review
from dicebox.analysis.results.wording import figure
from dicebox.core.language import _
from dicebox.play.match import Exhibit
from dicebox.spec.registry import narrator, tell_last
from dicebox_tui.screens.reviewing.position_screen import PositionScreen
from dicebox_tui.ui.canvas import Canvas, shorten
from dicebox_tui.ui.keys import Command, hidden

NAME_WIDTH = 16


class Replay(PositionScreen):
    """With a `review`, the coach speaks before each mistake."""

    def __init__(self, game: Game, review: Review | None = None, start: int = 0) -> None:
        super().__init__(Exhibit(game.rewind(start)))
        self.game, self.at = game, start
        self.goal = review.goal if review else "points"
        self.slips = {slip.index: slip for slip in review.mistakes} if review else {}

    def on_mount(self) -> None:
        self._go(self.at)

    def _go(self, moves: int) -> None:
        self.at = max(0, min(len(self.game.history), moves))
        position, app = self.game.rewind(self.at), self.base_app
        self.tab.match.publish(position)
        if slip := self.slips.get(self.at):
            work = partial(advise_against, position, self.goal, slip.move)
            app.background.start("hint", work, partial(self.tab.show_hint, position), app.refuse)

    def _next_mistake(self, by: int) -> None:
        ahead = [index for index in self.slips if (index - self.at) * by > 0]
        if ahead:
            self._go(min(ahead, key=lambda index: abs(index - self.at)))
        else:
            self.base_app.refuse(_("No more mistakes that way."))

    def own_commands(self) -> Iterator[Command]:
        yield Command("right enter space", _("Step"), partial(self._go, self.at + 1), "←→")
        yield hidden("left backspace", partial(self._go, self.at - 1))
        yield Command("down", _("Mistake"), partial(self._next_mistake, 1), "↑↓", bool(self.slips))
        yield hidden("up", partial(self._next_mistake, -1))
        last = len(self.game.history)
        yield Command("home", _("First move"), partial(self._go, 0), _("Home"), shown=False)
        yield Command("end", _("Last move"), partial(self._go, last), _("End"), shown=False)

    def paint_heading(self, canvas: Canvas) -> None:
        count = len(self.game.history)
        text = _("Replay: after move {number} of {count}", number=self.at, count=count)
        x = canvas.write(1, 0, (f"{text:<34} ", "bold primary"))
        canvas.gauge(x, 0, canvas.width - x - 1, self.at / max(1, count), "primary")

    def paint_caption(self, canvas: Canvas) -> None:
        """The move just made, unless a mistake is about to be."""
        if slip := self.slips.get(self.at):
            text = _(
                "Next, {name} chooses “{move}”, which costs {cost}.",
                name=shorten(slip.player, NAME_WIDTH),
                move=narrator(self.game.kind).label(self.tab.game, slip.move),
                cost=figure(slip.cost, self.goal),
            )
            canvas.write(0, 0, (text, "warn"))
        else:
            canvas.write(0, 0, (tell_last(self.tab.game), "text"))
