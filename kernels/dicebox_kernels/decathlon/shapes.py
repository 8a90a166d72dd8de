"""The five shapes of event, built from their numbers. Options come in the order of the moves."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import accumulate, combinations, combinations_with_replacement
from math import factorial, prod

import numpy as np

from dicebox_kernels.decathlon.event import Event, Plans, attempts, heights
from dicebox_kernels.decathlon.plan import ANY, FOUL, MARK, Edge, Plan, Stage, ThrowGroup

Dice = tuple[int, ...]

FACES = (1, 2, 3, 4, 5, 6)
FOULED = ((FOUL, 0),)

# The names of stages. Before a throw that may be declined comes a pause.
THROW, PAUSE, RUN_UP, RUN_UP_PAUSE = "throw", "pause", "run-up", "run-up pause"


def run(sets: int, size: int, rethrows: int, worth: Callable[[Dice], int]) -> Event:
    """Sets that are kept whole, with rethrows shared among them."""
    ways: Counter[int] = Counter()
    example = {}
    for faces, count in _throws(size):
        ways[worth(faces)] += count
        example[worth(faces)] = faces

    def rule(stage: Stage) -> list[ThrowGroup]:
        onward = Stage(THROW, stage.left - 1, stage.spare) if stage.left > 1 else MARK
        again = [(Stage(THROW, stage.left, stage.spare - 1), 0)] if stage.spare else []
        return [ThrowGroup(ways[gain], ((onward, gain), *again), example[gain]) for gain in ways]

    plan = Plan(Stage(THROW, sets, rethrows), rule)
    return attempts(1, Plans(lambda lean: plan))


def push(count: int, dice: int, foul: int) -> Event:
    """One die at a time, until the player stops or the foul face shows."""

    def rule(stage: Stage) -> list[ThrowGroup]:
        if stage.name == PAUSE:
            return _choice(Stage(THROW, stage.left), MARK)
        onward = _unless_done(PAUSE, stage.left - 1)
        return [
            ThrowGroup(1, FOULED if face == foul else ((onward, face),), (face,)) for face in FACES
        ]

    plan = Plan(Stage(THROW, dice), rule)
    return attempts(count, Plans(lambda lean: plan))


def throw(count: int, dice: int, faces: Dice) -> Event:
    """Keep some of the allowed faces, then stop or rethrow the rest."""

    def rule(lean: bool, stage: Stage) -> list[ThrowGroup]:
        if stage.name == PAUSE:
            return _choice(Stage(THROW, stage.left), MARK)
        ways: Counter[Dice] = Counter()
        for thrown, number in _throws(stage.left):
            ways[tuple(face for face in thrown if face in faces)] += number
        return [
            ThrowGroup(ways[shown], _gains(shown, PAUSE, stage.left, lean), shown) for shown in ways
        ]

    opening = Stage(THROW, dice)
    return attempts(count, Plans(lambda lean: Plan(opening, partial(rule, lean)), greedy=True))


def leap(count: int, dice: int, limit: int) -> Event:
    """A run-up of low dice, then a jump with as many dice as it kept."""

    @cache
    def after_run_up(left: int, room: int) -> Edge:
        return (Stage(RUN_UP_PAUSE, left, room) if left else Stage(THROW, dice)), 0

    def options(lean: bool, stage: Stage, faces: Dice) -> tuple[Edge, ...]:
        name, left, room = stage
        if name == THROW:
            return _gains(faces, THROW, left, lean)
        keeps = _first_keeps(faces) if lean else _keeps(faces)
        fitting = [after_run_up(left - n, room - total) for n, total in keeps if total <= room]
        return tuple(fitting) or FOULED

    def rule(lean: bool, stage: Stage) -> list[ThrowGroup]:
        if stage.name == RUN_UP_PAUSE:
            return _choice(Stage(RUN_UP, stage.left, stage.spare), Stage(THROW, dice - stage.left))
        if lean and stage.name == RUN_UP:
            # Only the low dice that fit in the room left tell one throw from another.
            alike: Counter[Dice] = Counter()
            for faces, ways in _throws(stage.left):
                alike[faces[: bisect_right(_running_totals(faces), stage.spare)]] += ways
            return [ThrowGroup(ways, options(lean, stage, faces)) for faces, ways in alike.items()]
        return [
            ThrowGroup(ways, options(lean, stage, faces), faces, _sensible(faces) if lean else ANY)
            for faces, ways in _throws(stage.left)
        ]

    opening = Stage(RUN_UP, dice, limit)
    return attempts(count, Plans(lambda lean: Plan(opening, partial(rule, lean)), greedy=True))


def bar(bars: range, dice: range, tries: int, foul: int | None) -> Event:
    """Reach a rising bar with a choice of dice, none of which may show the foul face."""
    die = np.array([0, *(face != foul for face in FACES)])
    sums = [np.ones(1, int)]
    while len(sums) <= dice[-1]:
        sums.append(np.convolve(sums[-1], die))

    def plan(height: int, lean: bool) -> Plan:
        clears = {number: int(sums[number][height:].sum()) for number in dice}
        surest = sorted(dice, key=lambda number: clears[number] / 6**number)
        # A jump's value is linear in its chance, so the best is the surest or the most hopeless.
        numbers = sorted({surest[0], surest[-1]}) if lean else dice

        def rule(stage: Stage) -> list[ThrowGroup]:
            if stage.name == PAUSE:
                jumps = [Stage(THROW, number, stage.spare) for number in numbers]
                return _choice(*jumps, MARK) if stage.spare == tries else _choice(*jumps)
            missed = Stage(PAUSE, spare=stage.spare - 1) if stage.spare > 1 else FOUL
            ways = clears[stage.left]
            return [
                ThrowGroup(ways, ((MARK, height),)),
                ThrowGroup(6**stage.left - ways, ((missed, 0),)),
            ]

        return Plan(Stage(PAUSE, spare=tries), rule)

    return heights(bars, lambda height: Plans(partial(plan, height)))


def _sensible(faces: Dice) -> slice:
    """Of a jump's keeps by size: a six gains nothing by a rethrow, and a one loses nothing."""
    return slice(max(1, faces.count(6)) - 1, max(1, len(faces) - faces.count(1)))


def _choice(*stages: Stage) -> list[ThrowGroup]:
    return [ThrowGroup(1, tuple((stage, 0) for stage in stages))]


@cache
def _unless_done(name: str, left: int) -> Stage:
    return Stage(name, left) if left else MARK


@cache
def _gain(name: str, left: int, total: int) -> Edge:
    return _unless_done(name, left), total


def _gains(faces: Dice, name: str, left: int, lean: bool) -> tuple[Edge, ...]:
    """The ways to keep some of `faces` for their points."""
    keeps = _first_keeps(faces[::-1]) if lean else _keeps(faces)
    return tuple([_gain(name, left - number, total) for number, total in keeps]) or FOULED


@cache
def _running_totals(faces: Dice) -> Sequence[int]:
    return list(accumulate(faces))


def _first_keeps(faces: Dice) -> list[tuple[int, int]]:
    return list(enumerate(_running_totals(faces), 1))


@cache
def _keeps(faces: Dice) -> Sequence[tuple[int, int]]:
    """The number of dice and the total of each distinct keep."""
    sizes = range(1, len(faces) + 1)
    return [(n, sum(kept)) for n in sizes for kept in dict.fromkeys(combinations(faces, n))]


@cache
def _throws(dice: int) -> Sequence[tuple[Dice, int]]:
    """Each sorted throw, with the number of ways to make it."""
    return [
        (faces, factorial(dice) // prod([factorial(faces.count(face)) for face in set(faces)]))
        for faces in combinations_with_replacement(FACES, dice)
    ]
