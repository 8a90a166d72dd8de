"""The casual bot's rules of thumb, asked once for each spot that a playout reaches."""

from functools import cache, partial
from itertools import combinations_with_replacement

import numpy as np

from dicebox.core.dice import FACES, Dice
from dicebox.games.decathlon import casual
from dicebox.games.decathlon.coach.models import event_of
from dicebox.games.decathlon.rules.events import EVENTS
from dicebox.games.decathlon.rules.heights import Bar, Heights
from dicebox.games.decathlon.rules.shapes import Attempt, Leap, Run, Shape, worth
from dicebox_kernels.decathlon.arrays import Ints
from dicebox_kernels.decathlon.course import Course
from dicebox_kernels.decathlon.plan import Stage
from dicebox_kernels.decathlon.players import Habitual
from dicebox_kernels.decathlon.shapes import RUN_UP, RUN_UP_PAUSE


@cache
def casual_player(key: str) -> Habitual:
    return Habitual(partial(_next_nodes, key))


def _next_nodes(key: str, course: Course, turn: int, cards: Ints, spots: Ints) -> Ints:
    event = event_of(key)
    moves = np.zeros(len(spots), int)
    for index in np.flatnonzero(course.moves[spots] > 1):
        node, best = int(course.node_of[spots[index]]), event.points[event.result[cards[index]]]
        stage, total = course.plan.stage(node)
        faces = course.plan.layers[stage].throws[spots[index] - course.first_spot[node]].faces
        moves[index] = _move_number(EVENTS[key], turn, stage, total, faces, int(best))
    return course.options[spots, moves]


def _move_number(
    shape: Shape | Bar, turn: int, stage: Stage, total: int, loose: Dice, best: int
) -> int:
    if isinstance(shape, Bar):
        alone = Heights(shape, (0,), ((),), shape.heights[turn], (0,), shape.tries - stage.spare)
        return alone.moves.index(casual.jump_move(alone))
    attempt = _example(shape, stage, total, loose)
    return shape.moves(attempt).index(casual.attempt_move(shape, attempt, best))


def _example(shape: Shape, stage: Stage, total: int, loose: Dice) -> Attempt:
    """An attempt that stands at this stage and total."""
    if isinstance(shape, Run):
        kept = _hands(shape, (shape.sets - stage.left) * shape.size)[total]
        return Attempt(kept, loose, shape.rethrows - stage.spare)
    if not isinstance(shape, Leap):
        return Attempt(_hands(shape, shape.dice - stage.left)[total], loose)
    if stage.name in (RUN_UP, RUN_UP_PAUSE):
        return Attempt(_hands(shape, shape.dice - stage.left)[shape.limit - stage.spare], loose)
    kept = _hands(shape, -(-total // max(FACES)))[total]
    return Attempt(kept, loose, run_up=(1,) * (len(kept) + stage.left))


@cache
def _hands(shape: Shape, count: int) -> dict[int, Dice]:
    """For each worth, some `count` dice that have it."""
    hands = combinations_with_replacement(FACES, count)
    return {worth(shape, hand): hand for hand in hands}
