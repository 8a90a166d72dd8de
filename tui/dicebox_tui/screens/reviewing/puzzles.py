"""Puzzles, one after the other: play a move as in a game, then see what each move is worth."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from dicebox import Game, Move, SaveError
from dicebox.core.errors import Message
from dicebox.core.language import _
from dicebox.play.match import Exhibit
from dicebox.training.puzzle import HARDEST, Puzzle, Solution, Supply
from dicebox_tui.screens.reviewing.position_screen import PositionScreen
from dicebox_tui.tabs.coaching import option_spans
from dicebox_tui.ui.base_app import BaseApp
from dicebox_tui.ui.canvas import Canvas
from dicebox_tui.ui.keys import Command, refused
from dicebox_tui.ui.list_screen import pager

Answered = Callable[[Puzzle, bool], object]  # with whether the answer was right


def open_puzzles(
    app: BaseApp,
    puzzles: Supply,
    if_none: str,
    answered: Answered | None = None,
    count: int | None = None,
) -> None:
    """`count` is how many there are, if that is known."""

    def show(first: Puzzle | None) -> None:
        if first is None:
            app.notice(if_none)
        else:
            app.open(PuzzleScreen(first, puzzles, answered, count))

    app.background.start("puzzle", partial(_after, puzzles, None), show, app.refuse, awaited=True)


def noting(app: BaseApp, name: str) -> Answered:
    """What writes a person's answers down, so that missed puzzles can come back."""

    def note(puzzle: Puzzle, right: bool) -> None:
        try:
            app.profile.puzzles(name).note(puzzle, right, repeat=app.settings.repeat_puzzles)
        except SaveError as error:
            app.profile.folder.problems.append(error.message)
        app.toast_problems()

    return note


def _after(puzzles: Supply, solved: bool | None) -> Puzzle | None:
    with suppress(StopIteration):
        return puzzles.send(solved)
    return None


class Question(Exhibit):
    """A position whose next move is taken as an answer, and throws no dice."""

    def __init__(self, game: Game, answer: Callable[[Move | str], object]) -> None:
        super().__init__(game)
        self.answer, self.open = answer, True

    def controls(self, name: str) -> bool:
        return self.open

    def play(self, move: Move | str, dice: Sequence[int] | None = None) -> None:
        self.answer(move)


class PuzzleScreen(PositionScreen):
    def __init__(
        self, first: Puzzle, more: Supply, answered: Answered | None, count: int | None
    ) -> None:
        self.question = Question(first.game, self._answer)
        super().__init__(self.question)
        self.puzzle, self._more, self._answered = first, more, answered
        self.solution: Solution | None = None
        self.verdicts: list[bool] = []
        self.number, self.count = 1, count

    def _answer(self, move: Move | str) -> None:
        app, work = self.base_app, partial(self.puzzle.answer, move)
        app.background.start("puzzle", work, self._reveal, app.refuse, awaited=True)

    def _reveal(self, solution: Solution) -> None:
        if self.solution is None and solution.game is self.puzzle.game:
            self.solution, self.question.open = solution, False
            self.verdicts.append(solution.right)
            self.tab.show_hint(solution.game, solution.advice)
            if self._answered:
                self._answered(self.puzzle, solution.right)

    def _next(self) -> None:
        solved = None if self.solution is None else self.solution.right
        app, work = self.base_app, partial(_after, self._more, solved)
        app.background.start("puzzle", work, self._pose, app.refuse, awaited=True)

    def _pose(self, puzzle: Puzzle | None) -> None:
        if puzzle is None:
            self.close()
            self.base_app.notice(_("That was the last one: {score}.", score=self._score()))
            return
        self.puzzle, self.solution, self.number = puzzle, None, self.number + 1
        self.question = Question(puzzle.game, self._answer)
        self.tab.show(self.question)

    def _list_moves(self, solution: Solution) -> None:
        advice = solution.advice
        lines = [option_spans(solution.game, advice, option.move) for option in advice]
        self.base_app.open(pager(_("All moves"), lines, closers="h"))

    def own_commands(self) -> Iterator[Command]:
        if self.solution is not None:
            label = _("Done") if self.number == self.count else _("Next puzzle")
            yield Command("enter n space", label, self._next)
            yield Command("h", _("All moves"), partial(self._list_moves, self.solution))
        yield refused("enter h", Message("choose a move first: the keys are below"))
        yield from self.tab.commands()
        yield Command("n", _("Next puzzle"), self._next, shown=False)

    def _score(self) -> str:
        return _("{right} right out of {count}", right=sum(self.verdicts), count=len(self.verdicts))

    def paint_heading(self, canvas: Canvas) -> None:
        title = _("Puzzle {number}", number=self.number)
        if self.count:
            title = _("Puzzle {number} of {count}", number=self.number, count=self.count)
        x = canvas.write(1, 0, (title, "bold primary"))
        if hard := self.puzzle.difficulty:
            pips = ("●" * hard, "accent"), ("○" * (HARDEST - hard), "muted")
            canvas.write(x + 3, 0, (f"{_('Difficulty')} ", "muted"), *pips)
        if self.verdicts:
            ticks = [("✓", "good") if right else ("✕", "bad") for right in self.verdicts[-10:]]
            canvas.right(0, *ticks, (f"  {self._score()} ", "text"))

    def paint_caption(self, canvas: Canvas) -> None:
        if self.solution is None:
            canvas.write(0, 0, (self.puzzle.question, "bold accent"))
        else:
            ink = "bold good" if self.solution.right else "bold bad"
            canvas.write(0, 0, (self.solution.verdict, ink))
