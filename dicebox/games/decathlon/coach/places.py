"""Where a game stands, in the kernels' numbers."""

from collections.abc import Hashable, Sequence
from itertools import chain

import numpy as np
from attrs import frozen

from dicebox.core.dice import Dice
from dicebox.core.lineup import Seats
from dicebox.core.work import announce
from dicebox.games.decathlon.coach.models import contents, event_of
from dicebox.games.decathlon.coach.sizes import Shapes, is_large
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.games.decathlon.rules.heights import Heights
from dicebox.games.decathlon.rules.position import Contest
from dicebox.games.decathlon.rules.shapes import Attempt, Leap, Run, Shape, Throw
from dicebox_kernels.decathlon.arrays import Ints
from dicebox_kernels.decathlon.event import FieldState
from dicebox_kernels.decathlon.plan import Plan, Stage
from dicebox_kernels.decathlon.playouts import Midway
from dicebox_kernels.decathlon.shapes import PAUSE, RUN_UP, RUN_UP_PAUSE, THROW


@frozen(cache_hash=True)
class Moment:
    """The start of a turn. Everything that the turn's outcomes are worth follows from it."""

    events: Shapes  # this one, and those to come
    scoring: str
    order: str
    seats: Seats  # in the order of play, like the next two
    standing: tuple[int, ...]
    cards: tuple[int, ...]
    turn: int = 0
    place: int = 0

    @property
    def field(self) -> FieldState:
        rows = (np.array([row]) for row in (self.seats, self.standing, self.cards))
        seats, standing, cards = rows
        return FieldState(seats, standing, cards, self.turn, self.place)

    @property
    def card(self) -> int:
        return self.cards[self.place]

    @property
    def plan(self) -> Plan:
        return event_of(self.events[0]).turns[self.turn].plans.full

    def by_seat(self, by_place: Sequence[float]) -> tuple[float, ...]:
        return tuple(float(value) for _, value in sorted(zip(self.seats, by_place, strict=True)))


def moment_of(game: Decathlon) -> Moment:
    """The start of the turn under way; in a roll-off, of a first turn with ties in seat order."""
    options, contest = game.options, game.position.current
    events = contents(options.events[len(game.position.done) :])
    if is_large(events[0]):
        announce()  # even its plan takes more than a moment
    if isinstance(contest, Contest):
        seats, place = contest.order, contest.order.index(contest.seat)
        event, best = event_of(events[0]), contest.results
        if isinstance(contest, Heights):
            turn = contest.shape.heights.index(contest.height)
            cards = tuple(event.card(best[seat], contest.is_out(seat)) for seat in seats)
        else:
            turn, cards = contest.round, tuple(event.card(best[seat]) for seat in seats)
    else:
        assert contest is not None
        seats = tuple(chain(contest.order, *contest.waiting))
        turn, place, cards = 0, 0, (0,) * len(seats)
    standing = tuple(game.standing[seat] for seat in seats)
    return Moment(events, options.scoring, options.order, seats, standing, cards, turn, place)


def midway_of(contest: Contest, plan: Plan) -> Midway:
    if isinstance(contest, Heights):
        return Midway(plan.node(Stage(PAUSE, spare=contest.shape.tries - contest.misses), 0), 0)
    shape, attempt = contest.shape, contest.attempt
    stage, total = _stage_of(shape, attempt)
    node = plan.node(stage, total)
    if not attempt.loose:
        return Midway(node, 0 if stage.name in (PAUSE, RUN_UP_PAUSE) else None)
    shown = _gist(shape, attempt.loose)
    throws = enumerate(plan.layers[stage].throws)
    return Midway(node, next(n for n, throw in throws if _gist(shape, throw.faces) == shown))


def options_of(contest: Contest, plan: Plan) -> Ints:
    """The node that each legal move leads to, before any dice that it throws."""
    node, throw = midway_of(contest, plan)
    if throw is None:
        return np.array([node])
    return plan.options(node)[throw, : len(contest.moves)]


def _stage_of(shape: Shape, attempt: Attempt) -> tuple[Stage, int]:
    if isinstance(shape, Run):
        sets_left = shape.sets - len(attempt.kept) // shape.size
        stage = Stage(THROW, sets_left, shape.rethrows - attempt.rethrows_used)
        return stage, shape.worth(attempt.kept)
    left = (len(attempt.run_up) or shape.dice) - len(attempt.kept)
    paused, total = not attempt.loose and len(shape.moves(attempt)) > 1, sum(attempt.kept)
    if isinstance(shape, Leap) and not attempt.run_up:
        return Stage(RUN_UP_PAUSE if paused else RUN_UP, left, shape.limit - total), 0
    return Stage(PAUSE if paused else THROW, left), total


def _gist(shape: Shape, dice: Dice) -> Hashable:
    """All that matters about a throw."""
    if isinstance(shape, Run):
        return shape.worth(dice)
    return shape.keepable(dice) if isinstance(shape, Throw) else tuple(sorted(dice))
