"""A whole Decathlon, and what a script can read of it."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, Self

from attrs import evolve

from dicebox.core.building import builder
from dicebox.core.corrections import Slot
from dicebox.core.dice import Dice, throw
from dicebox.core.errors import IllegalMove, Message
from dicebox.core.game import Game
from dicebox.core.lineup import Lineup
from dicebox.core.move import Move, is_mark
from dicebox.core.options import starting_standing
from dicebox.core.setup import MAX_PLAYERS
from dicebox.games.decathlon.rules import notation
from dicebox.games.decathlon.rules.events import check_events
from dicebox.games.decathlon.rules.heights import Heights
from dicebox.games.decathlon.rules.house import read_rules
from dicebox.games.decathlon.rules.options import Options
from dicebox.games.decathlon.rules.position import (
    Contest,
    Position,
    advance,
    before_event,
    start,
    with_mark,
)
from dicebox.games.decathlon.rules.rounds import Rounds, best_mark
from dicebox.games.decathlon.rules.shapes import FRESH, KEEP, Attempt, Run, worth


class Decathlon(Game):
    """Reiner Knizia's Decathlon, for 1 to 64 players.

    >>> import dicebox
    >>> game = dicebox.new("decathlon", ["Ada"], events=["hurdles", "discus"])
    >>> game = game.play("roll", dice=[6, 6, 5, 4, 4]).play("keep")
    >>> game.event, game.results
    ('discus', {'hurdles': {'Ada': 25}})
    >>> game = game.play("mark 14").play("roll", dice=[6, 4, 3, 1, 1]).play("keep 4 6")
    >>> game.attempt, game.kept, game.total, game.marks
    (2, (4, 6), 10, {'Ada': 14})
    """

    __slots__ = ()
    kind = "decathlon"
    noun = Message("a Decathlon")
    seats = range(1, MAX_PLAYERS + 1)
    options_type = Options

    options: Options
    position: Position

    @classmethod
    def configure(cls, players: tuple[str, ...], **given: Any) -> Options:
        options: Options = super().configure(players, **given)
        programme = read_rules(options.house_rules).programme
        return evolve(options, events=check_events(given.get("events", programme), programme))

    @classmethod
    def opening(cls, players: tuple[str, ...], options: Options) -> Position:
        return before_event(options, starting_standing(options.scores, players))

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
    def kept(self) -> Dice:
        """The dice kept in this attempt."""
        return self._attempt.kept

    @property
    def total(self) -> int:
        """What the kept dice are worth. A six is -6 in most runs."""
        contest = self._contest
        return worth(contest.shape, self.kept) if isinstance(contest, Rounds) else 0

    @property
    def run_up(self) -> Dice:
        """The long jump's run-up once it has ended, and else empty."""
        return self._attempt.run_up

    @property
    def rethrows(self) -> int | None:
        """The rethrows left; `None` outside the runs."""
        shape = self._contest and self._contest.shape
        return shape.rethrows - self._attempt.rethrows_used if isinstance(shape, Run) else None

    @property
    def attempt(self) -> int:
        """Which attempt this is, or which try at the bar, from 1; 0 when over."""
        contest = self._contest
        if contest is None:
            return 0
        return 1 + (contest.misses if isinstance(contest, Heights) else contest.round)

    @property
    def bar(self) -> int | None:
        """The height of the bar; `None` outside the high jump and the pole vault."""
        contest = self._contest
        return contest.height if isinstance(contest, Heights) else None

    @property
    def marks(self) -> dict[str, int | None]:
        """Each player's best mark so far in this event, or `None`."""
        if self._contest is None:
            return dict.fromkeys(self.players)
        return dict(zip(self.players, self._contest.results, strict=True))

    @property
    def to_beat(self) -> int | None:
        """The best mark of the mover's rivals in this event, or `None`."""
        return best_mark(mark for name, mark in self.marks.items() if name != self.turn)

    @property
    def lineup(self) -> tuple[str, ...]:
        """The names in this event's order of play. Those still rolling off are in seat order."""
        return tuple(self.players[seat] for seat in self._contest.order) if self._contest else ()

    @property
    def _contest(self) -> Contest | None:
        """The event under way; during a roll-off, as it will begin."""
        current = self.position.current
        if not isinstance(current, Lineup):
            return current
        return start(str(self.event), sum(current.waiting, current.order))

    @property
    def _attempt(self) -> Attempt:
        current = self.position.current
        return current.attempt if isinstance(current, Rounds) else FRESH

    @property
    def key(self) -> Hashable:
        return self.position.key

    @property
    def slot(self) -> Slot:
        return self.position.slot

    @property
    def order_as_played(self) -> Move | None:
        current = self.position.current
        return notation.order_move(current.order) if isinstance(current, Contest) else None

    @property
    def seat(self) -> int | None:
        at: Position = self.history.position
        return at.seat

    @property
    def over(self) -> bool:
        return self.history.position.seat is None

    @property
    def standing(self) -> tuple[int, ...]:
        return self.position.standing

    @property
    def moves(self) -> tuple[Move, ...]:
        at: Position = self.history.position
        return at.moves

    def dice_due(self, move: Move) -> int:
        current = self.position.current
        return current.dice_due(move) if current and move.verb == "roll" else 0

    def play(self, move: Move | str, dice: Iterable[int] | None = None) -> Self:
        # One of `moves` on the usual dice, which is what scripts mostly play, skips the hooks.
        history, setup, options = self.history, self.setup, self.options
        at: Position = history.position
        for legal in at.moves:
            if legal is move and dice is None and not options.duplicate:
                break
        else:
            return super().play(move, dice)
        faces: Dice = ()
        assert at.current is not None and at.seat is not None
        if legal.verb == "roll":
            faces = throw(setup.seed, history.throws, at.current.dice_due(legal))
        after = advance(at, options, legal, faces)
        history = history.then(setup.players[at.seat], legal, faces, after)
        game: Self = _new_game(setup, options, history, self.tags)
        return game

    def format_for(self, move: Move) -> int:
        return 2 if is_mark(move) else 1

    def seeded_throw(self, move: Move) -> Dice:
        count = self.dice_due(move)
        if not self.options.duplicate:
            return throw(self.setup.seed, self.history.throws, count)
        slot, part = self.slot, self.position.set_number
        stream = f"duplicate:{self.event}:{slot.seat}:{slot.stage}:{part}"
        return throw(self.setup.seed, self._throws_in(slot, part), count, stream)

    def _throws_in(self, slot: Slot, part: int) -> int:
        """Outside a roll-off, a slot's moves follow one another, so only the last few are read."""
        if isinstance(current := self.position.current, Lineup):
            return current.throwers.count(current.seat)
        since = self.history
        while since:
            before = since.first(len(since) - 1)
            if (before.position.slot, before.position.set_number) != (slot, part):
                break
            since = before
        return self.history.throws - since.throws

    def _read(self, verb: str, rest: str) -> Move:
        move, current = notation.read_move(verb, rest), self.position.current
        if move in self.moves:
            return move
        if verb == "order":
            notation.seats_in(move, len(self.players))
            if isinstance(current, Contest) and current != start(str(self.event), current.order):
                raise IllegalMove("the order of play is set before the event begins")
            return move
        if not isinstance(current, Contest):
            raise IllegalMove("roll one die for the order of play")
        if is_mark(move):
            notation.check_mark(move, current.possible_marks, current.why_not)
            return move
        if move.faces and move.faces == tuple(sorted(self._attempt.loose)) and KEEP in self.moves:
            return KEEP
        raise IllegalMove(current.refusal(move))

    def advance(self, move: Move, dice: Dice) -> Position:
        if is_mark(move):
            return with_mark(self.position, self.options, move)
        return advance(self.position, self.options, move, dice)


_new_game: Callable[..., Any] = builder(Decathlon)
