"""The moves played so far, as a list that shares its past with every earlier game."""

from collections.abc import Iterator, Sequence
from typing import Any, overload

from attrs import frozen

from dicebox.core.dice import Dice
from dicebox.core.display import Tabular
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


@frozen(eq=False, repr=False)
class History(Tabular, Sequence[Record]):
    """A sequence of `Record`. Appending and undoing take constant time, indexing logarithmic.

    >>> import dicebox
    >>> game = dicebox.new("decathlon", ["Ada"]).play("roll").play("keep")
    >>> [str(record.move) for record in game.history]
    ['roll', 'keep']
    """

    position: Any  # where the last move led: undoing needs no replay
    length: int = 0
    throws: int = 0
    dice: Dice = ()
    _last: Any = None
    _parent: Any = None
    _skip: Any = None  # a far ancestor, as in Myers's random-access stack

    def then(self, record: Record, position: object) -> "History":
        skip = self._skip
        doubles = (
            skip is not None
            and skip._skip is not None
            and self.length - skip.length == skip.length - skip._skip.length
        )
        return History(
            position,
            self.length + 1,
            self.throws + bool(record.dice),
            record.dice or self.dice,
            record,
            self,
            skip._skip if doubles else self,
        )

    def first(self, length: int) -> "History":
        """The history of the first `length` moves."""
        node = self
        while node.length > length:
            node = node._skip if node._skip.length >= length else node._parent
        return node

    def __len__(self) -> int:
        return self.length

    @overload
    def __getitem__(self, index: int) -> Record: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Record, ...]: ...
    def __getitem__(self, index: int | slice) -> Record | tuple[Record, ...]:
        if isinstance(index, slice):
            return tuple(self[place] for place in range(self.length)[index])
        if not -self.length <= index < self.length:
            raise IndexError("history index out of range")
        record: Record = self.first(index % self.length + 1)._last
        return record

    def __reversed__(self) -> Iterator[Record]:
        node = self
        while node.length:
            yield node._last
            node = node._parent

    def __iter__(self) -> Iterator[Record]:
        return reversed(list(reversed(self)))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, tuple | list):
            return list(self) == list(other)
        if not isinstance(other, History):
            return NotImplemented
        if self.length != other.length:
            return False
        mine, theirs = self, other
        while mine is not theirs and mine.length:
            if mine._last != theirs._last:
                return False
            mine, theirs = mine._parent, theirs._parent
        return True

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        # Flat, because pickle recurses along a chain and would overflow.
        steps, node = [], self
        while node.length:
            steps.append((node._last, node.position))
            node = node._parent
        return _chain, (node.position, steps[::-1])

    def __repr__(self) -> str:
        last = f", last {self._last.player}: {self._last.move}" if self.length else ""
        return f"<History of {self.length} moves{last}>"


def _chain(opening: object, steps: list[tuple[Record, object]]) -> History:
    history = History(opening)
    for record, position in steps:
        history = history.then(record, position)
    return history
