"""An event with a rising bar."""

from collections.abc import Hashable
from functools import cache

from attrs import frozen

from dicebox.core.dice import Dice
from dicebox.core.errors import Message
from dicebox.core.lineup import Seats
from dicebox.core.move import ROLL, Move
from dicebox.decathlon.rules.shapes import Finish

SKIP = Move("skip")


@frozen
class Bar:
    """Throw `fewest` to `dice` dice, and reach the bar without showing the `foul` face."""

    fewest: int
    dice: int
    foul: int | None = None
    first: int = 10
    rise: int = 2
    tries: int = 3

    @property
    def heights(self) -> range:
        return range(self.first, 6 * self.dice + 1, self.rise)

    def clears(self, dice: Dice, height: int) -> bool:
        return sum(dice) >= height and self.foul not in dice


@cache
def _jumps(fewest: int, most: int) -> tuple[Move, ...]:
    if fewest == most:
        return (ROLL,)
    return tuple(Move("roll", number=count) for count in range(fewest, most + 1))


@frozen
class Height:
    """What one player did at one height. With no miss and no clearance, they skipped it."""

    height: int
    misses: int
    cleared: bool
    last: bool = False  # a mark without dice, which ends the player's event


@frozen
class Heights:
    shape: Bar
    order: Seats
    cards: tuple[tuple[Height, ...], ...]  # by seat
    height: int
    due: Seats  # who has yet to take this height, the jumper first
    misses: int = 0

    @property
    def seat(self) -> int:
        return self.due[0]

    @property
    def over(self) -> bool:
        return not self.due

    @property
    def results(self) -> tuple[int | None, ...]:
        """Each seat's highest bar so far."""
        return tuple(
            max((entry.height for entry in card if entry.cleared), default=None)
            for card in self.cards
        )

    def is_out(self, seat: int) -> bool:
        card = self.cards[seat]
        return bool(card) and (card[-1].last or card[-1].misses == self.shape.tries)

    @property
    def moves(self) -> tuple[Move, ...]:
        jumps = _jumps(self.shape.fewest, self.shape.dice)
        return jumps if self.misses else (*jumps, SKIP)

    @property
    def key(self) -> Hashable:
        still_in = tuple(seat for seat in self.order if not self.is_out(seat))
        return still_in, self.results, self.height, self.due, self.misses

    @property
    def possible_marks(self) -> frozenset[int | None]:
        """What can end the jumper's event without dice; `None` is no bar beyond those recorded."""
        to_come = (height for height in self.shape.heights if height >= self.height)
        return frozenset({None, self.results[self.seat], *to_come})

    def marked(self, mark: int | None) -> "Heights":
        if mark is None or mark < self.height:
            return self._next_player(Height(self.height, self.shape.tries, False))
        return self._next_player(Height(mark, self.misses * (mark == self.height), True, True))

    def dice_due(self, move: Move) -> int:
        return (move.number or self.shape.dice) if move.verb == "roll" else 0

    def step(self, move: Move, dice: Dice) -> tuple["Heights", Finish | None]:
        if move.verb == "skip":
            return self._next_player(Height(self.height, 0, False)), None
        if self.shape.clears(dice, self.height):
            cleared = Height(self.height, self.misses, True)
            return self._next_player(cleared), Finish(self.height, loose=dice)
        misses, miss = self.misses + 1, Finish(None, loose=dice)
        if misses == self.shape.tries:
            return self._next_player(Height(self.height, misses, False)), miss
        return Heights(self.shape, self.order, self.cards, self.height, self.due, misses), miss

    def _next_player(self, entry: Height) -> "Heights":
        cards = list(self.cards)
        cards[self.seat] += (entry,)
        after = Heights(self.shape, self.order, tuple(cards), self.height, self.due[1:])
        if after.due or self.height == self.shape.heights[-1]:
            return after
        still_in = tuple(seat for seat in self.order if not after.is_out(seat))
        if not still_in:
            return after
        return Heights(self.shape, self.order, after.cards, self.height + self.shape.rise, still_in)

    def refusal(self, move: Move) -> Message:
        if move.verb == "skip":
            return Message("a height cannot be skipped after a miss")
        if move.verb != "roll":
            return Message("no die is kept at the bar: jump or skip")
        if self.shape.fewest == self.shape.dice:
            return Message("the number of dice is fixed in this event")
        return Message(
            "choose {low} to {high} dice for the jump", low=self.shape.fewest, high=self.shape.dice
        )
