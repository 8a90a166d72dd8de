"""Where a Decathlon stands, and how a move takes it on: events in turn, each with its order."""

from collections.abc import Hashable
from operator import add

from attrs import frozen

from dicebox.core.building import builder
from dicebox.core.corrections import ROLL_OFF, Slot
from dicebox.core.dice import Dice
from dicebox.core.lineup import Lineup, Seats, by_rank
from dicebox.core.move import ROLL, Move
from dicebox.games.decathlon.rules.events import awards, shape_of
from dicebox.games.decathlon.rules.heights import Bar, Heights, new_heights
from dicebox.games.decathlon.rules.notation import seats_in
from dicebox.games.decathlon.rules.options import Options
from dicebox.games.decathlon.rules.rounds import Rounds, new_rounds
from dicebox.games.decathlon.rules.shapes import Finish, Run

Contest = Rounds | Heights


@frozen
class Position:
    standing: tuple[int, ...]
    done: tuple[Contest, ...]
    current: Lineup | Contest | None  # a roll-off, an event under way, or the end
    finish: Finish | None  # set if the last move ended an attempt
    seat: int | None  # these two follow from `current`, and are worked out once
    moves: tuple[Move, ...]

    @property
    def key(self) -> Hashable:
        current = self.current
        return (
            self.standing,
            len(self.done),
            current.key if isinstance(current, Contest) else current,
        )

    @property
    def slot(self) -> Slot:
        event, current = len(self.done), self.current
        if isinstance(current, Contest):
            stage = current.height if isinstance(current, Heights) else current.round
            return Slot(event, stage, current.seat)
        return Slot(event, ROLL_OFF, current.seat if current else None)

    @property
    def set_number(self) -> int:
        """Which set of a run is being thrown, from 0; in the long jump, 1 after the run-up."""
        current = self.current
        if not isinstance(current, Rounds):
            return 0
        if isinstance(current.shape, Run):
            return len(current.attempt.kept) // current.shape.size
        return int(bool(current.attempt.run_up))


new_position = builder(Position)


def position_of(
    standing: tuple[int, ...],
    done: tuple[Contest, ...],
    current: Lineup | Contest,
    finish: Finish | None = None,
) -> Position:
    moves = (ROLL,) if isinstance(current, Lineup) else current.moves
    return new_position(standing, done, current, finish, current.seat, moves)


def start(event: str, order: Seats) -> Contest:
    shape, blank = shape_of(event), ((),) * len(order)
    if isinstance(shape, Bar):
        return new_heights(shape, order, blank, shape.first, order)
    return new_rounds(shape, order, blank)


def _begin(event: str, lineup: Lineup) -> Lineup | Contest:
    return start(event, lineup.order) if lineup.settled else lineup


def before_event(
    options: Options,
    standing: tuple[int, ...],
    done: tuple[Contest, ...] = (),
    finish: Finish | None = None,
) -> Position:
    if len(done) == len(options.events):
        return new_position(standing, done, None, finish, None, ())
    event = options.events[len(done)]
    if options.order == "seats" or len(set(standing)) == len(standing):
        return position_of(standing, done, start(event, by_rank(standing)), finish)
    return position_of(standing, done, Lineup.by_standing(standing, options.order), finish)


def advance(at: Position, options: Options, move: Move, dice: Dice) -> Position:
    """The position after one of its `moves`."""
    current = at.current
    if not isinstance(current, Lineup):
        assert current is not None
        contest, finish = current.step(move, dice)
        if finish is None and isinstance(contest, Rounds):  # most moves: the attempt goes on
            moves = contest.shape.moves(contest.attempt)
            return new_position(at.standing, at.done, contest, None, at.seat, moves)
        return _after_attempt(at, options, contest, finish)
    event = options.events[len(at.done)]
    return position_of(at.standing, at.done, _begin(event, current.after(dice[0])))


def with_mark(at: Position, options: Options, move: Move) -> Position:
    """The position after a mark, a foul or an order of play that is stated without dice."""
    if move.verb == "order":
        contest = start(options.events[len(at.done)], seats_in(move, len(at.standing)))
        return position_of(at.standing, at.done, contest)
    assert isinstance(at.current, Contest)
    return _after_attempt(at, options, at.current.marked(move.number), Finish(move.number))


def _after_attempt(
    at: Position, options: Options, contest: Contest, finish: Finish | None
) -> Position:
    if not contest.over:
        return new_position(at.standing, at.done, contest, finish, contest.seat, contest.moves)
    standing = tuple(map(add, at.standing, awards(contest.results, options.scoring)))
    return before_event(options, standing, (*at.done, contest), finish)
