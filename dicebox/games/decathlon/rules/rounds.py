"""An event of interleaved attempts: everyone's first, then everyone's second, and so on."""

from collections import Counter
from collections.abc import Hashable, Iterable

from attrs import frozen

from dicebox.core.building import builder
from dicebox.core.dice import Dice, spell
from dicebox.core.errors import Message
from dicebox.core.lineup import Seats
from dicebox.core.move import Move
from dicebox.games.decathlon.rules.shapes import (
    FRESH,
    Attempt,
    Finish,
    Run,
    Shape,
    Throw,
    can_foul,
    gist,
)


def best_mark(marks: Iterable[int | None]) -> int | None:
    best = None
    for mark in marks:
        if mark is not None and (best is None or mark > best):
            best = mark
    return best


@frozen
class Rounds:
    shape: Shape
    order: Seats
    marks: tuple[tuple[int | None, ...], ...]  # by seat, then by attempt; None is a foul
    finished: int = 0  # attempts, of all the players
    attempt: Attempt = FRESH

    @property
    def seat(self) -> int:
        return self.order[self.finished % len(self.order)]

    @property
    def round(self) -> int:
        """Which attempt is under way, from 0."""
        return self.finished // len(self.order)

    @property
    def over(self) -> bool:
        return self.finished == self.shape.attempts * len(self.order)

    @property
    def results(self) -> tuple[int | None, ...]:
        """Each seat's best mark so far."""
        return tuple(map(best_mark, self.marks))

    @property
    def moves(self) -> tuple[Move, ...]:
        return self.shape.moves(self.attempt)

    @property
    def key(self) -> Hashable:
        return self.order, self.results, self.finished, gist(self.shape, self.attempt)

    @property
    def possible_marks(self) -> frozenset[int | None]:
        """What can be recorded without dice just now; `None` is a foul."""
        if self.attempt != FRESH:
            return frozenset()
        return self.shape.possible_marks | ({None} if can_foul(self.shape) else set())

    def why_not(self, mark: int) -> Message:
        """For one that lies between two that are possible."""
        shape = self.shape
        if isinstance(shape, Throw) and mark % 2 and not any(face % 2 for face in shape.faces):
            return Message("only even dice are kept, and a mark is even")
        if isinstance(shape, Run) and shape.six not in range(7):
            return Message("a six counts {worth}", worth=shape.six)
        return Message("the faces that count cannot add up to it")

    def dice_due(self, move: Move) -> int:
        return self.shape.dice_due(self.attempt) if move.verb == "roll" else 0

    def step(self, move: Move, dice: Dice) -> tuple["Rounds", Finish | None]:
        outcome = self.shape.step(self.attempt, move, dice)
        if isinstance(outcome, Attempt):
            return new_rounds(self.shape, self.order, self.marks, self.finished, outcome), None
        return self.marked(outcome.mark), outcome

    def marked(self, mark: int | None) -> "Rounds":
        marks = list(self.marks)
        marks[self.seat] += (mark,)
        return new_rounds(self.shape, self.order, tuple(marks), self.finished + 1)

    def refusal(self, move: Move) -> Message:
        loose = self.attempt.loose
        if move.verb == "skip":
            return Message("only a bar can be skipped")
        if move.number is not None:
            return Message("the number of dice is fixed in this event")
        if not loose and len(self.moves) == 1:
            return Message("roll the dice first")
        if not loose:
            return Message("there is no throw to keep from: roll or stop")
        if Counter(move.faces) - Counter(loose):
            return Message("those dice are not in the throw {dice}", dice=spell(loose))
        return self.shape.refusal(self.attempt, move)


new_rounds = builder(Rounds)
