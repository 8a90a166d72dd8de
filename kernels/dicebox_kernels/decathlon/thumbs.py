"""Rules of thumb for an event of attempts: the best numbers for each, and what it costs.

A rule makes the choices of one kind of stage by a few numbers. Wherever no rule applies, play is
perfect, so the loss that a rule adds is its own. Rules walk the lean plan, in which a throw's
options are to keep its one best die, its two best, and so on.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import count as counter
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from dicebox_kernels.decathlon.arrays import Floats, Ints, Progress
from dicebox_kernels.decathlon.backward import solve_layer
from dicebox_kernels.decathlon.choice import TIE
from dicebox_kernels.decathlon.event import Event
from dicebox_kernels.decathlon.plan import Layer, Stage, ThrowGroup
from dicebox_kernels.decathlon.shapes import PAUSE, RUN_UP, RUN_UP_PAUSE, THROW

NEVER = 99

Numbers = Mapping[int, int]
Follower = Callable[[int, Stage], Ints]  # by turn and stage, where each choice's value is


class Situation(NamedTuple):
    turn: int
    stage: Stage
    layer: Layer
    best: Ints  # the mark in hand, by card


class Thumb(NamedTuple):
    stage: str
    choices: Mapping[int, Sequence[int]]  # what each number may be; the first wins a tie
    choose: Callable[[Numbers, Situation], Ints]  # the option, by node, throw and card


def keeping(dice: int, faces: Sequence[int]) -> Thumb:
    """By dice not yet kept, the lowest face to keep too, while the best mark is within reach."""
    highest = max(faces)

    def choose(numbers: Numbers, at: Situation) -> Ints:
        gains = _gains(at.layer)
        loose = at.stage.left - np.arange(1, gains.shape[1])
        high = np.diff(gains) >= np.array([numbers[count] for count in loose.tolist()])
        at_most = np.array(at.layer.totals)[:, None, None] + gains[:, 1:] + highest * (loose - 1)
        more = high[..., None] & (at_most[..., None] > at.best)
        kept: Ints = np.logical_and.accumulate(more, axis=2).sum(axis=2)
        return kept

    return Thumb(THROW, dict.fromkeys(range(dice - 1, 0, -1), faces[::-1]), choose)


def stopping_by_dice(dice: int, most: int) -> Thumb:
    """By dice left to throw, how far ahead of the best mark to stop."""
    margins = dict.fromkeys(range(1, dice), (NEVER, *range(most, 0, -1)))
    return Thumb(PAUSE, margins, lambda numbers, at: _ahead(at) >= numbers[at.stage.left])


def stopping_by_attempt(attempts: int, most: int) -> Thumb:
    """By attempt, how far ahead of the best mark to stop."""
    margins = dict.fromkeys(range(attempts, 0, -1), (NEVER, *range(most, 0, -1)))
    return Thumb(PAUSE, margins, lambda numbers, at: _ahead(at) >= numbers[at.turn + 1])


def running_up(dice: int, faces: Sequence[int]) -> Thumb:
    """All the dice if they fit; else the lowest, and the others up to a face."""

    def choose(numbers: Numbers, at: Situation) -> Ints:
        def extra_dice(throw: ThrowGroup) -> int:
            stages = [stage for stage, _ in throw.options]
            if stages[-1].name != RUN_UP_PAUSE:  # a full run-up, or a foul
                return len(stages) - 1
            return sum(a.spare - b.spare <= numbers[dice] for a, b in pairwise(stages))

        return np.array([extra_dice(throw) for throw in at.layer.throws])[:, None]

    return Thumb(RUN_UP, {dice: faces}, choose)


def taking_off(dice: int, limit: int) -> Thumb:
    """By dice in the run-up, the most that they may total for the player to throw again."""

    def choose(numbers: Numbers, at: Situation) -> Ints:
        return np.array(limit - at.stage.spare > numbers[dice - at.stage.left])

    totals = {
        count: range(min(limit - 1, 6 * count), count - 2, -1)
        for count in range(min(dice - 1, limit), 0, -1)
    }
    return Thumb(RUN_UP_PAUSE, totals, choose)


def tune(
    event: Event, thumbs: Sequence[Thumb], progress: Progress
) -> Iterator[tuple[dict[int, int], float]]:
    """Each rule's best numbers, and the points that it costs on top of the rules before it."""
    followed: dict[str, Follower] = {}
    before, trials = _mean(event, followed), counter()
    in_all = sum(len(choices) - 1 for thumb in thumbs for choices in thumb.choices.values())
    for thumb in thumbs:
        numbers = {key: choices[0] for key, choices in thumb.choices.items()}
        mean = _mean(event, followed | _follower(event, thumb, numbers))
        for key, choices in thumb.choices.items():
            for number in choices[1:]:
                progress(next(trials), in_all)
                tried = _mean(event, followed | _follower(event, thumb, numbers | {key: number}))
                if tried > mean + TIE:
                    numbers[key], mean = number, tried
        followed |= _follower(event, thumb, numbers)
        yield numbers, before - mean
        before = mean


def _follower(event: Event, thumb: Thumb, numbers: Numbers) -> dict[str, Follower]:
    """It makes each choice once: a rule stays the same while those after it are tuned."""

    @cache
    def cells(turn: int, stage: Stage) -> Ints:
        plans, after = event.turns[turn]
        at = Situation(turn, stage, plans.lean.layers[stage], event.points[: len(after)])
        chosen = np.array(thumb.choose(numbers, at), int, ndmin=3)
        nodes = np.take_along_axis(at.layer.options, chosen, axis=2)
        return np.asarray(nodes * np.int32(len(after)) + np.arange(len(after), dtype=np.int32))

    return {thumb.stage: cells}


def _mean(event: Event, followed: Mapping[str, Follower]) -> float:
    """The event's expected result for a player who follows these rules, by stage."""
    following: Floats = event.points * 1.0
    for turn, (plans, after) in reversed(list(enumerate(event.turns))):
        plan = plans.lean
        values = np.empty((plan.size, len(after)))
        values[: len(plan.marks)] = following[after.T]
        for stage, layer in plan.layers.items():
            if stage.name in followed:
                worth = values.take(followed[stage.name](turn, stage))
                values[layer.nodes.start : layer.nodes.stop] = layer.chances @ worth
            elif layer.throws:
                solve_layer(layer, values, 0, len(layer.nodes))
        following = values[plan.start]
    return float(following[0])


def _ahead(at: Situation) -> Ints:
    ahead: Ints = np.array(at.layer.totals)[:, None, None] - at.best
    return ahead


@lru_cache(16)
def _gains(layer: Layer) -> Ints:
    """What each option adds, by throw; 0 where the throw has fewer options."""
    listed = [[gain for _, gain in throw.options] for throw in layer.throws]
    return np.array([row + [0] * (layer.options.shape[2] - len(row)) for row in listed])
