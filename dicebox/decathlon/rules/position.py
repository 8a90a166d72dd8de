"""Where a Decathlon stands, and how a move takes it on: events in turn, each with its order."""

from collections.abc import Hashable

from attrs import field, frozen

from dicebox.core.corrections import ROLL_OFF, Slot
from dicebox.core.dice import Dice
from dicebox.core.lineup import Lineup, Seats
from dicebox.core.move import Move
from dicebox.core.setup import FORMAT_2, Scores
from dicebox.decathlon.rules.events import EVENTS, awards
from dicebox.decathlon.rules.heights import Bar, Heights
from dicebox.decathlon.rules.notation import seats_in
from dicebox.decathlon.rules.rounds import Rounds
from dicebox.decathlon.rules.shapes import Finish, Run

Contest = Rounds | Heights


@frozen
class Options:
    events: tuple[str, ...] = tuple(EVENTS)
    scoring: str = "points"
    order: str = "roll"
    scores: Scores = field(default=(), metadata=FORMAT_2)
    duplicate: bool = field(default=False, metadata=FORMAT_2)


@frozen
class Position:
    standing: tuple[int, ...]
    done: tuple[Contest, ...]
    current: Lineup | Contest | None  # a roll-off, an event under way, or the end
    finish: Finish | None = None  # set if the last move ended an attempt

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


def start(event: str, order: Seats) -> Contest:
    shape, blank = EVENTS[event], ((),) * len(order)
    if isinstance(shape, Bar):
        return Heights(shape, order, blank, shape.first, order)
    return Rounds(shape, order, blank)


def _begin(event: str, lineup: Lineup) -> Lineup | Contest:
    return start(event, lineup.order) if lineup.settled else lineup


def before_event(
    options: Options,
    standing: tuple[int, ...],
    done: tuple[Contest, ...] = (),
    finish: Finish | None = None,
) -> Position:
    if len(done) == len(options.events):
        return Position(standing, done, None, finish)
    lineup = Lineup.by_standing(standing, options.order)
    return Position(standing, done, _begin(options.events[len(done)], lineup), finish)


def advance(at: Position, options: Options, move: Move, dice: Dice) -> Position:
    standing, done, current, verb = at.standing, at.done, at.current, move.verb
    if verb == "order":
        order = seats_in(move, len(standing))
        return Position(standing, done, start(options.events[len(done)], order))
    if isinstance(current, Lineup):
        return Position(standing, done, _begin(options.events[len(done)], current.after(dice[0])))
    assert current is not None
    finish: Finish | None
    if verb in ("mark", "foul"):
        contest, finish = current.marked(move.number), Finish(move.number)
    else:
        contest, finish = current.step(move, dice)
    if not contest.over:
        return Position(standing, done, contest, finish)
    gains = awards(contest.results, options.scoring)
    standing = tuple(score + gain for score, gain in zip(standing, gains, strict=True))
    return before_event(options, standing, (*done, contest), finish)
