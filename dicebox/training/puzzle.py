"""A position with its answer hidden, and what a choice in it turns out to be worth."""

from collections.abc import Generator
from typing import Any

from attrs import evolve, field, frozen

from dicebox.analysis.advice import advise_against, check_goal
from dicebox.analysis.results import Advice
from dicebox.analysis.results.wording import figure
from dicebox.core.game import Game
from dicebox.core.language import _
from dicebox.core.move import Move, not_a_move
from dicebox.pages.report import Columns, Page, Report
from dicebox.spec.coach import Goal
from dicebox.spec.registry import narrator, spec_of
from dicebox.training.measure import cost

NEGLIGIBLE: dict[Goal, float] = {"points": 0.1, "win": 0.001}
HARDEST = 5


@frozen(repr=False)
class Solution(Report):
    """The `cost` of the `move` chosen in a puzzle, and the `advice`: each move's value, and why.

    >>> import dicebox
    >>> game = dicebox.new("decathlon", ["Ada"], events=["hurdles"])
    >>> solution = Puzzle(game.play("roll", dice=[6, 5, 4, 3, 2])).answer("roll")
    >>> solution.right, solution.verdict
    (True, 'Right: “Rethrow” is the best move.')
    """

    game: Game
    move: Move
    cost: float
    advice: Advice

    @property
    def right(self) -> bool:
        """Whether the move costs less than 0.1 point, or than 0.1% of a win."""
        return self.cost < NEGLIGIBLE[self.advice.goal]

    @property
    def verdict(self) -> str:
        """A sentence on the move chosen."""
        move = narrator(self.game.kind).label(self.game, self.move)
        if self.move == self.advice[0].move:
            return _("Right: “{move}” is the best move.", move=move)
        if self.right:
            return _("Right: “{move}” is as good for the result.", move=move)
        lost = figure(self.cost, self.advice.goal)
        if self.advice.goal == "win":
            return _("No: “{move}” costs {chance} of the chance to win.", move=move, chance=lost)
        return _("No: “{move}” gives away {points} points.", move=move, points=lost)

    def page(self) -> Page:
        return evolve(self.advice.page(), title=self.verdict)

    def columns(self) -> Columns:
        return {**self.advice.columns(), "chosen": [int(o.move == self.move) for o in self.advice]}

    def __repr__(self) -> str:
        return f"<Solution: {self.move} costs {self.cost:.3f}; best is {self.advice[0].move}>"


@frozen(repr=False)
class Puzzle(Report):
    """Find the best move in `game`, for points or for the win, as `goal` says.

    `difficulty` is from 1 to 5 for those that `puzzles` finds.

    >>> import dicebox
    >>> game = dicebox.new("decathlon", ["Ada"], events=["hurdles"])
    >>> Puzzle(game.play("roll", dice=[6, 5, 4, 3, 2])).answer("keep")
    <Solution: keep costs 1.009; best is roll>
    """

    indexed = False

    game: Game
    goal: Goal = "points"
    difficulty: int | None = field(default=None, eq=False)

    def answer(self, move: Move | str) -> Solution:
        """Choose one of `game.moves`, and see what each is worth."""
        game, chosen = self.game, self.game.check(move)
        advice = advise_against(game, check_goal(self.goal), chosen)
        values = {option.move: option.value for option in advice}
        if chosen not in values:
            raise not_a_move(str(chosen))
        if spec_of(game.kind).graded and self.goal == "points":
            return Solution(game, chosen, cost(game, chosen), advice)
        return Solution(game, chosen, max(values.values()) - values[chosen], advice)

    @property
    def question(self) -> str:
        """What is asked, in the current language."""
        if self.goal == "win":
            return _("Which move gives the best chance to win?")
        return _("Which move scores the most, on average?")

    def page(self) -> Page:
        moves = ", ".join(map(str, self.game.moves))
        return Page(_("Puzzle"), [str(self.game), f"{self.question}\n{moves}"])

    def columns(self) -> Columns:
        return {"move": [str(move) for move in self.game.moves]}

    def __repr__(self) -> str:
        return f"<Puzzle for {self.goal}: {len(self.game.moves)} moves in {self.game!r}>"


Supply = Generator[Puzzle, Any, None]  # it may be sent whether the last one was solved
