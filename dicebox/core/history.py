"""The moves played so far, as a list that shares its past with every earlier game."""

from collections.abc import Iterator, Sequence
from itertools import starmap
from typing import Any, overload

from attrs import frozen

from dicebox.core.dice import Dice, spell
from dicebox.core.display import Drawable, Tabular
from dicebox.core.move import Move


@frozen
class Record:
    """Who moved, how, and the dice thrown (none for a move that throws none).

    >>> import dicebox
    >>> dicebox.new("sixes", ["Kai"]).play("roll 2", dice=[6, 3]).history[0]
    Record(player='Kai', move=<Move roll 2>, dice=(6, 3))
    """

    player: str
    move: Move
    dice: Dice


class History(Drawable, Tabular, Sequence[Record]):
    """A sequence of `Record`. Appending and undoing take constant time, indexing logarithmic.

    >>> import dicebox
    >>> game = dicebox.new("decathlon", ["Ada"]).play("roll").play("keep")
    >>> [str(record.move) for record in game.history]
    ['roll', 'keep']
    >>> print(game.correct(0, [6, 5, 2, 1]).history)
    1. Ada: roll (6 5 2 1)
    2. Ada: keep
    """

    # Read-only, but not an attrs class: one is built for every move, and a frozen attrs
    # class with these fields takes four times as long to build.
    __slots__ = ("_dice", "_last", "_length", "_parent", "_skip", "_turns", "position", "throws")

    def __init__(self, opening: object, dice: Dice = ()) -> None:
        self.position: Any = opening  # where the last move led, so that undoing needs no replay
        self._dice = dice
        self._length = self._turns = self.throws = 0
        self._last: Any = None
        self._parent = self._skip = self  # `_skip` is a far ancestor, as in Myers's stack

    @property
    def dice(self) -> Dice:
        return self._dice

    def then(self, player: str, move: Move, dice: Dice, position: object) -> "History":
        node, skip, length = object.__new__(History), self._skip, self._length
        node.position, node._last = position, (player, move, dice)
        node._dice = dice or self._dice
        node.throws = self.throws + 1 if dice else self.throws
        node._length, node._parent = length + 1, self
        doubles = length - skip._length == skip._length - skip._skip._length
        node._skip = skip._skip if doubles else self
        return node

    def first(self, length: int) -> "History":
        """The history of the first `length` moves."""
        node = self
        while node._length > length:
            node = node._skip if node._skip._length >= length else node._parent
        return node

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> Record: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Record, ...]: ...
    def __getitem__(self, index: int | slice) -> Record | tuple[Record, ...]:
        if isinstance(index, slice):
            return tuple(self[place] for place in range(self._length)[index])
        if not -self._length <= index < self._length:
            raise IndexError("history index out of range")
        return Record(*self.first(index % self._length + 1)._last)

    def __reversed__(self) -> Iterator[Record]:
        node = self
        while node._length:
            yield Record(*node._last)
            node = node._parent

    def __iter__(self) -> Iterator[Record]:
        return starmap(Record, self.steps())

    def steps(self) -> list[tuple[str, Move, Dice]]:
        """The records as plain tuples, which are quicker to make."""
        steps, node = [], self
        while node._length:
            steps.append(node._last)
            node = node._parent
        return steps[::-1]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, tuple | list):
            return list(self) == list(other)
        if not isinstance(other, History):
            return NotImplemented
        if self._length != other._length:
            return False
        mine, theirs = self, other
        while mine is not theirs and mine._length:
            if mine._last != theirs._last:
                return False
            mine, theirs = mine._parent, theirs._parent
        return True

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        # Flat, because pickle recurses along a chain and would overflow.
        steps, node = [], self
        while node._length:
            steps.append((*node._last, node.position))
            node = node._parent
        return _chain, (node.position, node._dice, steps[::-1])

    def __str__(self) -> str:
        width = len(str(self._length))
        return "\n".join(
            f"{number:>{width}}. {player}: {move}" + f" ({spell(dice)})" * bool(dice)
            for number, (player, move, dice) in enumerate(self.steps(), 1)
        )

    def __repr__(self) -> str:
        last = f", last {self[-1].player}: {self[-1].move}" if self._length else ""
        return f"<History of {self._length} moves{last}>"


def _chain(opening: object, dice: Dice, steps: list[tuple[str, Move, Dice, object]]) -> History:
    history = History(opening, dice)
    for step in steps:
        history = history.then(*step)
    return history


def turns_in(history: History) -> int:
    """The runs of moves by one player. They are counted when first wanted, which few games do."""
    uncounted, node = [], history
    while not hasattr(node, "_turns"):
        uncounted.append(node)
        node = node._parent
    for node in reversed(uncounted):
        before = node._parent
        node._turns = before._turns + (not before or before._last[0] != node._last[0])
    return history._turns
