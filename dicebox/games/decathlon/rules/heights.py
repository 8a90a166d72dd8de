"""An event with a rising bar."""

from collections.abc import Hashable
from functools import cache

from attrs import frozen

from dicebox.core.building import builder
from dicebox.core.dice import Dice
from dicebox.core.errors import Message
from dicebox.core.lineup import Seats
from dicebox.core.move import ROLL, Move
from dicebox.games.decathlon.rules.shapes import Finish, new_finish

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
        return range(self.first, self.reach + 1, self.rise)

    @property
    def reach(self) -> int:
        """The most that the dice can show without a foul."""
        return self.dice * (5 if self.foul == 6 else 6)

    def clears(self, dice: Dice, height: int) -> bool:
        return sum(dice) >= height and self.foul not in dice

    def puts_out(self, card: "tuple[Height, ...]") -> bool:
        return bool(card) and (card[-1].last or card[-1].misses == self.tries)


@cache
def _moves(fewest: int, most: int, missed: bool) -> tuple[Move, ...]:
    counted = [Move("roll", number=count) for count in range(fewest, most + 1)]
    jumps = (ROLL,) if fewest == most else tuple(counted)
    return jumps if missed else (*jumps, SKIP)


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
        cleared = [[entry.height for entry in card if entry.cleared] for card in self.cards]
        return tuple([heights[-1] if heights else None for heights in cleared])

    def is_out(self, seat: int) -> bool:
        return self.shape.puts_out(self.cards[seat])

    @property
    def moves(self) -> tuple[Move, ...]:
        return _moves(self.shape.fewest, self.shape.dice, self.misses > 0)

    @property
    def key(self) -> Hashable:
        still_in = tuple(seat for seat in self.order if not self.is_out(seat))
        return still_in, self.results, self.height, self.due, self.misses

    @property
    def possible_marks(self) -> frozenset[int | None]:
        """What can end the jumper's event without dice; `None` is no bar beyond those recorded."""
        to_come = (height for height in self.shape.heights if height >= self.height)
        return frozenset({None, self.results[self.seat], *to_come})

    def why_not(self, mark: int) -> Message:
        if mark in self.shape.heights:
            return Message("the bar is at {height} already", height=self.height)
        return Message("the bar rises by {rise}", rise=self.shape.rise)

    def marked(self, mark: int | None) -> "Heights":
        if mark is None or mark < self.height:
            return self._next_player(new_height(self.height, self.shape.tries, False))
        return self._next_player(new_height(mark, self.misses * (mark == self.height), True, True))

    def dice_due(self, move: Move) -> int:
        return (move.number or self.shape.dice) if move.verb == "roll" else 0

    def step(self, move: Move, dice: Dice) -> tuple["Heights", Finish | None]:
        if move.verb == "skip":
            return self._next_player(new_height(self.height, 0, False)), None
        if self.shape.clears(dice, self.height):
            cleared = new_height(self.height, self.misses, True)
            return self._next_player(cleared), new_finish(self.height, loose=dice)
        misses, miss = self.misses + 1, new_finish(None, loose=dice)
        if misses == self.shape.tries:
            return self._next_player(new_height(self.height, misses, False)), miss
        return new_heights(self.shape, self.order, self.cards, self.height, self.due, misses), miss

    def _next_player(self, entry: Height) -> "Heights":
        shape, order, cards, height = self.shape, self.order, self.cards, self.height
        seat, due = self.due[0], self.due[1:]
        cards = (*cards[:seat], (*cards[seat], entry), *cards[seat + 1 :])
        if not due and height < shape.heights[-1]:
            due = tuple([seat for seat in order if not shape.puts_out(cards[seat])])
            height += shape.rise if due else 0
        return new_heights(shape, order, cards, height, due)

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


new_height, new_heights = builder(Height), builder(Heights)
