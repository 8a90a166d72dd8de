"""How one attempt goes, for each shape of event that ends in a mark."""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from itertools import combinations
from typing import ClassVar

from attrs import field, frozen

from dicebox.core.building import builder
from dicebox.core.dice import FACES, Dice, spell
from dicebox.core.errors import Message
from dicebox.core.move import ROLL, Move

KEEP = Move("keep")
STOP = Move("stop")


@frozen
class Attempt:
    """An attempt under way. `loose` holds a throw that awaits the player's choice."""

    kept: Dice = ()
    loose: Dice = ()
    rethrows_used: int = 0
    run_up: Dice = ()  # the long jump's run-up, once it has ended


@frozen
class Finish:
    """The end of an attempt: its mark (`None` for a foul or a miss), and the dice on the table."""

    mark: int | None
    kept: Dice = ()
    loose: Dice = ()


FRESH = Attempt()
new_attempt, new_finish = builder(Attempt), builder(Finish)


@lru_cache(8192)
def keeps(faces: Dice, most: int | None = None) -> tuple[Move, ...]:
    """Each distinct way to keep one or more of these sorted faces, totalling `most` at most."""
    subsets = {kept for size in range(len(faces)) for kept in combinations(faces, size + 1)}
    return tuple(
        Move("keep", kept)
        for kept in sorted(subsets, key=lambda kept: (len(kept), kept))
        if most is None or sum(kept) <= most
    )


@lru_cache(128)
def _totals(worths: Dice, fewest: int, most: int) -> frozenset[int]:
    """Every sum of `fewest` to `most` dice, each with one of these worths."""
    sums = [{0}]
    for _ in range(most):
        sums.append({total + worth for total in sums[-1] for worth in worths})
    return frozenset().union(*sums[fewest:])


@frozen
class Run:
    """Sets of dice thrown one after the other, with rethrows shared among them."""

    attempts: ClassVar[int] = 1

    sets: int
    size: int
    rethrows: int = 5
    six: int = -6

    def worth(self, dice: Iterable[int]) -> int:
        return sum([self.six if face == 6 else face for face in dice])

    @property
    def possible_marks(self) -> frozenset[int]:
        count = self.sets * self.size
        return _totals(tuple(self.worth([face]) for face in FACES), count, count)

    def moves(self, attempt: Attempt) -> tuple[Move, ...]:
        if not attempt.loose:
            return (ROLL,)
        return (KEEP, ROLL) if attempt.rethrows_used < self.rethrows else (KEEP,)

    def dice_due(self, attempt: Attempt) -> int:
        return self.size

    def step(self, attempt: Attempt, move: Move, dice: Dice) -> Attempt | Finish:
        if move.verb == "roll":
            return new_attempt(attempt.kept, dice, attempt.rethrows_used + bool(attempt.loose))
        kept = attempt.kept + attempt.loose
        if len(kept) == self.sets * self.size:
            return new_finish(self.worth(kept), kept)
        return new_attempt(kept, (), attempt.rethrows_used)

    def refusal(self, attempt: Attempt, move: Move) -> Message:
        if move.verb == "stop":
            return Message("a run goes on until every set is kept")
        if move.verb == "roll":
            return Message("no rethrow is left")
        return Message("a set is kept whole")


@frozen
class Push:
    """One die at a time, until the player stops or a foul face shows."""

    dice: int
    foul: int = 1
    attempts: int = field(default=3, repr=False)

    @property
    def possible_marks(self) -> frozenset[int]:
        return _totals(tuple(face for face in FACES if face != self.foul), 1, self.dice)

    def moves(self, attempt: Attempt) -> tuple[Move, ...]:
        return (ROLL, STOP) if attempt.kept else (ROLL,)

    def dice_due(self, attempt: Attempt) -> int:
        return 1

    def step(self, attempt: Attempt, move: Move, dice: Dice) -> Attempt | Finish:
        if self.foul in dice:
            return new_finish(None, attempt.kept, dice)
        kept = attempt.kept + dice
        if move.verb == "stop" or len(kept) == self.dice:
            return new_finish(sum(kept), kept)
        return new_attempt(kept)

    def refusal(self, attempt: Attempt, move: Move) -> Message:
        return Message("every die counts by itself here: roll or stop")


@frozen
class Throw:
    """Keep some of the allowed faces, then stop or rethrow the rest."""

    dice: int
    faces: Dice
    attempts: int = field(default=3, repr=False)

    @property
    def possible_marks(self) -> frozenset[int]:
        return _totals(self.faces, 1, self.dice)

    def keepable(self, dice: Dice) -> Dice:
        return tuple(sorted(filter(self.faces.__contains__, dice)))

    def moves(self, attempt: Attempt) -> tuple[Move, ...]:
        if attempt.loose:
            return keeps(self.keepable(attempt.loose))
        return (ROLL, STOP) if attempt.kept else (ROLL,)

    def dice_due(self, attempt: Attempt) -> int:
        return self.dice - len(attempt.kept)

    def step(self, attempt: Attempt, move: Move, dice: Dice) -> Attempt | Finish:
        kept = attempt.kept + move.faces
        if move.verb == "roll":
            for face in dice:
                if face in self.faces:
                    return new_attempt(kept, dice)
            return new_finish(None, kept, dice)
        if move.verb == "stop" or len(kept) == self.dice:
            return new_finish(sum(kept), kept)
        return new_attempt(kept)

    def refusal(self, attempt: Attempt, move: Move) -> Message:
        if not move.faces:
            return Message("keep at least one die first")
        return Message("only these faces can be kept: {faces}", faces=spell(self.faces))


@frozen
class Leap:
    """A run-up of low dice, then a jump with as many dice as the run-up kept."""

    dice: int
    limit: int
    attempts: int = field(default=3, repr=False)

    @property
    def possible_marks(self) -> frozenset[int]:
        return _totals(tuple(FACES), 1, min(self.dice, self.limit))

    def moves(self, attempt: Attempt) -> tuple[Move, ...]:
        if attempt.loose:
            room = None if attempt.run_up else self.limit - sum(attempt.kept)
            return keeps(tuple(sorted(attempt.loose)), room)
        return (ROLL, STOP) if attempt.kept and not attempt.run_up else (ROLL,)

    def dice_due(self, attempt: Attempt) -> int:
        return (len(attempt.run_up) or self.dice) - len(attempt.kept)

    def step(self, attempt: Attempt, move: Move, dice: Dice) -> Attempt | Finish:
        kept, run_up = attempt.kept + move.faces, attempt.run_up
        if move.verb == "roll":
            if run_up or sum(kept) + min(dice) <= self.limit:
                return new_attempt(kept, dice, run_up=run_up)
            return new_finish(None, kept, dice)
        if run_up:
            done = len(kept) == len(run_up)
            return new_finish(sum(kept), kept) if done else new_attempt(kept, run_up=run_up)
        if move.verb == "stop" or len(kept) == self.dice:
            return new_attempt(run_up=kept)
        return new_attempt(kept)

    def refusal(self, attempt: Attempt, move: Move) -> Message:
        if attempt.loose and not move.faces:
            return Message("keep at least one die first")
        if attempt.run_up:
            return Message("the jump goes on until every die is kept")
        return Message(
            "the run-up would total {total}, and {limit} is the most",
            total=sum(attempt.kept + move.faces),
            limit=self.limit,
        )


Shape = Run | Push | Throw | Leap


def can_foul(shape: Shape) -> bool:
    if isinstance(shape, Throw):
        return len(shape.faces) < len(FACES)
    return (
        shape.dice * max(FACES) > shape.limit
        if isinstance(shape, Leap)
        else isinstance(shape, Push)
    )


def worth(shape: Shape, dice: Dice) -> int:
    return shape.worth(dice) if isinstance(shape, Run) else sum(dice)


def gist(shape: Shape, attempt: Attempt) -> Hashable:
    """All of an attempt that bears on how it can go on."""
    loose = attempt.loose
    throw = loose and (shape.worth(loose) if isinstance(shape, Run) else shape.moves(attempt))
    kept = len(attempt.kept), worth(shape, attempt.kept)
    return kept, throw, attempt.rethrows_used, len(attempt.run_up)
