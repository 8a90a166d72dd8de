"""The casual bot's rules of thumb, asked once for each spot that a playout reaches."""

from functools import lru_cache, partial

import numpy as np

from dicebox.core.dice import FACES, Dice
from dicebox.games.decathlon import casual
from dicebox.games.decathlon.coach.models import by_shape, event_of
from dicebox.games.decathlon.rules.events import AnyShape
from dicebox.games.decathlon.rules.heights import Bar, Heights
from dicebox.games.decathlon.rules.shapes import Attempt, Leap, Run, Shape, worth
from dicebox_kernels.decathlon.arrays import Ints
from dicebox_kernels.decathlon.course import Course
from dicebox_kernels.decathlon.plan import Stage
from dicebox_kernels.decathlon.players import Habitual
from dicebox_kernels.decathlon.shapes import RUN_UP, RUN_UP_PAUSE


@by_shape
def casual_player(shape: AnyShape) -> Habitual:
    return Habitual(partial(_next_nodes, shape))


def _next_nodes(shape: AnyShape, course: Course, turn: int, cards: Ints, spots: Ints) -> Ints:
    event = event_of(shape)
    plan = event.turns[turn].plans.full
    moves = np.zeros(len(spots), int)
    for index in np.flatnonzero(course.moves[spots] > 1):
        node, best = int(course.node_of[spots[index]]), event.points[event.result[cards[index]]]
        stage, total = plan.stage(node)
        faces = plan.layers[stage].throws[spots[index] - course.first_spot[node]].faces
        moves[index] = _move_number(shape, turn, stage, total, faces, int(best))
    return course.options[spots, moves]


def _move_number(
    shape: AnyShape, turn: int, stage: Stage, total: int, loose: Dice, best: int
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


@lru_cache(64)
def _hands(shape: Shape, count: int) -> dict[int, Dice]:
    """For each worth, some `count` dice that have it."""
    worths, hands = {face: worth(shape, (face,)) for face in FACES}, {0: Dice()}
    for _ in range(count):
        hands = {had + worths[face]: (*hand, face) for had, hand in hands.items() for face in FACES}
    return hands
