"""Putting an earlier throw right, and replaying the later moves where they belong."""

from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeVar

from attrs import frozen

from dicebox.core.checks import as_integer
from dicebox.core.errors import IllegalMove, quote
from dicebox.core.history import Record
from dicebox.core.lineup import Seats, ranked
from dicebox.core.move import Move, is_mark

if TYPE_CHECKING:
    from dicebox.core.game import Game

G = TypeVar("G", bound="Game")

ROLL_OFF = -1


class Slot(NamedTuple):
    """Where a move belongs: an event, an attempt, height or turn in it, and whose it is."""

    chapter: int = 0
    stage: int = 0
    seat: int | None = None  # None where all the players' moves keep their one order


@frozen
class LaterMove:
    """A move after the corrected one. `index` is its place in the history before the correction."""

    index: int
    record: Record
    slot: Slot
    order: Move | None  # restores the order of play that it was made in
    ranking: tuple[Seats, ...]  # the seats by their standing then


@frozen
class Correction(Generic[G]):
    """`game` goes as far as the later moves stand.

    `fallen` are those that no longer can. `waiting` are those that may yet, once the player to move
    has made up what the correction left open: give the game to `resumed` after each new move.
    """

    game: G
    fallen: tuple[LaterMove, ...] = ()
    waiting: tuple[LaterMove, ...] = ()

    def resumed(self, game: G) -> "Correction[G]":
        return _replay(game, self.waiting)

    @property
    def lost(self) -> tuple[LaterMove, ...]:
        """The later moves that are dropped if play goes on from `game`."""
        return that_matter([*self.fallen, *self.waiting])

    def whole(self) -> G:
        """The game, if every later move stands."""
        lost = self.fallen or [move for move in self.waiting if not _is_order(move.record)]
        if not lost:
            return self.game
        first = lost[0]
        raise IllegalMove(
            "move {number} ({name}: {move}) can no longer stand",
            number=first.index + 1,
            name=first.record.player,
            move=first.record.move,
        )


def correct_throw(game: G, index: int, dice: Iterable[int] | Move | str) -> Correction[G]:
    """Give other faces to the throw at `index`, or another mark in place of the mark there."""
    count, place = len(game.history), as_integer(index)
    if place is None or not -count <= place < count:
        raise IllegalMove("there is no move {index} to correct", index=quote(index))
    place %= count
    before, record = game.rewind(place), game.history[place]
    if record.dice:
        return replace_move(game, place, before.play(record.move, _faces(dice)))
    if not is_mark(record.move):
        raise IllegalMove("{move} is neither a throw nor a mark", move=quote(record.move.text))
    text = dice if isinstance(dice, Move | str) else _as_mark(dice)
    if text is None or not is_mark(mark := before.check(text)):
        raise IllegalMove("a mark is corrected by another mark, or by a foul")
    return replace_move(game, place, before.play(mark))


def _as_mark(given: object) -> str | None:
    """The move for a number, given alone or in place of a throw's faces."""
    alone = given[0] if isinstance(given, list | tuple) and len(given) == 1 else given
    number = as_integer(alone)
    return None if number is None else f"mark {quote(number)}"


def _faces(dice: Iterable[int] | Move | str) -> Iterable[int]:
    if dice is None or isinstance(dice, Move | str):
        raise IllegalMove("dice must be a list of faces, not {value}", value=quote(dice))
    return dice


def replace_move(game: G, index: int, instead: G) -> Correction[G]:
    """Replay the moves after `index` on `instead`, a game that made that move differently."""
    later = []
    for place in range(index + 1, len(game.history)):
        before, record = game.rewind(place), game.history[place]
        order = None if _is_order(record) else before.order_as_played
        later.append(LaterMove(place, record, before.slot, order, _ranking(before)))
    return _replay(instead, later)


def _is_order(record: Record) -> bool:
    return record.move.verb == "order" and is_mark(record.move)


def _ranking(game: "Game") -> tuple[Seats, ...]:
    return ranked(range(len(game.players)), game.standing)


def _replay(game: G, later: Sequence[LaterMove]) -> Correction[G]:
    fallen: list[LaterMove] = []
    while not game.over:
        chapter = game.slot.chapter
        fallen += [move for move in later if move.slot.chapter < chapter]
        played = _replay_chapter(game, [move for move in later if move.slot.chapter == chapter])
        game, later = played.game, [move for move in later if move.slot.chapter > chapter]
        fallen += played.fallen
        if not game.over and game.slot.chapter == chapter:
            return Correction(game, that_matter(fallen), (*played.waiting, *later))
    return Correction(game, that_matter([*fallen, *later]))


def that_matter(fallen: Iterable[LaterMove]) -> tuple[LaterMove, ...]:
    """Nobody misses a roll-off, or a stated order of play, that is no longer called for."""
    missed = (m for m in fallen if m.slot.stage != ROLL_OFF and not _is_order(m.record))
    return tuple(sorted(missed, key=lambda move: move.index))


def _replay_chapter(game: G, moves: Sequence[LaterMove]) -> Correction[G]:
    """In the order that the rules now give, unless only the order as played fits the moves.

    A stated order stands while the ranking is the one that it was stated under.
    """
    ranking = _ranking(game)
    by_rule = _play_slots(
        game, [m for m in moves if m.ranking == ranking or not _is_order(m.record)]
    )
    moves = [move for move in moves if not _is_order(move.record)]
    order = next((move.order for move in moves if move.order), None)
    if order is not None and (lost := that_matter([*by_rule.fallen, *by_rule.waiting])):
        with suppress(IllegalMove):  # too late, if the chapter has begun
            as_played = _play_slots(game.play(order), moves)
            if len(that_matter([*as_played.fallen, *as_played.waiting])) < len(lost):
                return as_played
    return by_rule


def _play_slots(game: G, moves: Sequence[LaterMove]) -> Correction[G]:
    queues: dict[Slot, deque[LaterMove]] = {}
    for move in moves:
        queues.setdefault(move.slot, deque()).append(move)
    fallen: list[LaterMove] = []
    lacks_a_choice = is_overtaken = False
    while not game.over and (queue := queues.get(game.slot)):
        if after := _played(game, queue[0].record):
            game, lacks_a_choice, is_overtaken = after, False, False
            queue.popleft()
        elif (is_overtaken or queue[0].record.dice) and _must_throw_otherwise(game, queue[0]):
            fallen.append(queue.popleft())
            is_overtaken = True
        elif queue[0].record.dice or lacks_a_choice:
            break  # a choice must come first, and the rest can wait for it
        else:
            fallen.append(queue.popleft())
            lacks_a_choice = game.slot.seat is not None
    left = sorted((move for queue in queues.values() for move in queue), key=lambda m: m.index)
    passed = {slot for slot, queue in queues.items() if queue and _has_passed(game, slot)}
    fallen += [move for move in left if move.slot in passed]
    return Correction(game, tuple(fallen), tuple(move for move in left if move.slot not in passed))


def _must_throw_otherwise(game: "Game", later: LaterMove) -> bool:
    """Then no choice can come first and let that move stand."""
    (only, *others), verb = game.moves, later.record.move.verb
    return not others and only.verb != verb and bool(game.dice_due(only))


def _played(game: G, record: Record) -> G | None:
    with suppress(IllegalMove):
        if record.player == game.turn or record.move.verb in game.anytime_verbs:
            return game.play(record.move, record.dice)
    return None


def _has_passed(game: "Game", slot: Slot) -> bool:
    if game.over or slot[:2] != game.slot[:2]:
        return game.over or slot[:2] < game.slot[:2]
    if slot.stage == ROLL_OFF or slot == game.slot:
        return False
    earlier = (game.rewind(moves).slot for moves in reversed(range(len(game.history))))
    return next((s for s in earlier if s == slot or s[:2] != slot[:2]), None) == slot
