"""A whole Decathlon: events in turn, each with its order of play."""

from typing import Any

from attrs import frozen

from dicebox.core.checks import listed, one_of
from dicebox.core.dice import Dice
from dicebox.core.errors import IllegalMove, Message, SetupError
from dicebox.core.game import Game
from dicebox.core.lineup import Lineup, check_order
from dicebox.core.move import ROLL, Move, not_a_move, read_faces, read_number
from dicebox.core.setup import MAX_PLAYERS
from dicebox.decathlon.rules.events import EVENTS, SCORINGS, awards
from dicebox.decathlon.rules.heights import Bar, Heights
from dicebox.decathlon.rules.rounds import Rounds
from dicebox.decathlon.rules.shapes import KEEP, Finish

Contest = Rounds | Heights


@frozen
class Options:
    events: tuple[str, ...] = tuple(EVENTS)
    scoring: str = "points"
    order: str = "roll"


@frozen
class Position:
    standing: tuple[int, ...]
    done: tuple[Contest, ...]
    current: Lineup | Contest | None  # a roll-off, an event under way, or the end
    finish: Finish | None = None  # set if the last move ended an attempt


def _begin(event: str, lineup: Lineup) -> Lineup | Contest:
    if not lineup.settled:
        return lineup
    shape, blank = EVENTS[event], ((),) * len(lineup.order)
    if isinstance(shape, Bar):
        return Heights(shape, lineup.order, blank, shape.first, lineup.order)
    return Rounds(shape, lineup.order, blank)


class Decathlon(Game):
    """Reiner Knizia's Decathlon, for 1 to 64 players.

    >>> import dicebox
    >>> game = dicebox.new("decathlon", ["Ada"], events=["hurdles", "discus"])
    >>> game = game.play("roll", dice=[6, 6, 5, 4, 4]).play("keep")
    >>> game.event, game.results
    ('discus', {'hurdles': {'Ada': 25}})
    """

    __slots__ = ()
    kind = "decathlon"
    seats = range(1, MAX_PLAYERS + 1)
    options_type = Options

    options: Options
    position: Position

    @classmethod
    def configure(cls, players: tuple[str, ...], **options: Any) -> Options:
        given = Options(**options)
        keys = listed(Message("events"), given.events, 100)
        chosen = {one_of(Message("event"), key, EVENTS) for key in keys}
        if not chosen:
            raise SetupError("choose at least one event")
        return Options(
            tuple(key for key in EVENTS if key in chosen),
            one_of(Message("scoring"), given.scoring, SCORINGS),
            check_order(given.order),
        )

    @classmethod
    def opening(cls, players: tuple[str, ...], options: Options) -> Position:
        standing = (0,) * len(players)
        lineup = Lineup.by_standing(standing, options.order)
        return Position(standing, (), _begin(options.events[0], lineup))

    @property
    def event(self) -> str | None:
        """The key of the event being played or rolled off for; `None` when over."""
        return None if self.over else self.options.events[len(self.position.done)]

    @property
    def results(self) -> dict[str, dict[str, int | None]]:
        """`results[event][name]` for the finished events; `None` is no mark."""
        return {
            event: dict(zip(self.players, contest.results, strict=True))
            for event, contest in zip(self.options.events, self.position.done, strict=False)
        }

    @property
    def seat(self) -> int | None:
        current = self.position.current
        return None if current is None else current.seat

    @property
    def over(self) -> bool:
        return self.position.current is None

    @property
    def standing(self) -> tuple[int, ...]:
        return self.position.standing

    @property
    def moves(self) -> tuple[Move, ...]:
        current = self.position.current
        if current is None:
            return ()
        return (ROLL,) if isinstance(current, Lineup) else current.moves

    def dice_due(self, move: Move) -> int:
        current = self.position.current
        return 1 if current is None or isinstance(current, Lineup) else current.dice_due(move)

    def _read(self, verb: str, rest: str) -> Move:
        if verb == "keep":
            move = Move(verb, tuple(sorted(read_faces(rest))))
        elif verb == "roll" and rest:
            move = Move(verb, number=read_number(rest))
        elif verb in ("roll", "stop", "skip") and not rest:
            move = Move(verb)
        else:
            raise not_a_move(f"{verb} {rest}".strip())
        if move in self.moves:
            return move
        current = self.position.current
        if not isinstance(current, Contest):
            raise IllegalMove("roll one die for the order of play")
        whole_set = isinstance(current, Rounds) and move.faces == tuple(
            sorted(current.attempt.loose)
        )
        if whole_set and move.faces and KEEP in self.moves:
            return KEEP
        raise IllegalMove(current.refusal(move))

    def _advance(self, move: Move, dice: Dice) -> Position:
        at, events = self.position, self.options.events
        standing, done, current = at.standing, at.done, at.current
        if isinstance(current, Lineup):
            return Position(standing, done, _begin(events[len(done)], current.after(dice[0])))
        assert current is not None
        contest, finish = current.step(move, dice)
        if not contest.over:
            return Position(standing, done, contest, finish)
        gains = awards(contest.results, self.options.scoring)
        standing = tuple(score + gain for score, gain in zip(standing, gains, strict=True))
        done += (contest,)
        if len(done) == len(events):
            return Position(standing, done, None, finish)
        lineup = Lineup.by_standing(standing, self.options.order)
        return Position(standing, done, _begin(events[len(done)], lineup), finish)
