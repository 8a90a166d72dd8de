"""Anyone's game as numbers. Its moves, and the size of its positions, are those of random games."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass
from enum import Enum
from itertools import chain, islice, repeat
from numbers import Real
from zlib import crc32

from dicebox.core.errors import SetupError
from dicebox.core.game import Game
from dicebox.core.move import Move
from dicebox.games.own.samples import positions
from dicebox.spec.encoding import Feature, from_seat

SAMPLED, RARE = 20_000, 5
LARGEST = 2**31 - 1


class OwnEncoding:
    """Where some moves are rare, spare actions stand for any that the sample missed."""

    def __init__(self, opening: Game) -> None:
        seen: Counter[Move] = Counter()
        most = self._size = 0
        for game in positions(opening, SAMPLED):
            seen.update(game.moves)
            most = max(most, len(game.moves))
            self._size = max(self._size, sum(1 for _number in _numbers(game.position)))
        self._known = dict.fromkeys(seen)
        self._spare = [
            Move("other", number=n + 1) for n in range(2 * most * (min(seen.values()) < RARE))
        ]

    def actions(self, game: Game) -> Sequence[Move]:
        return [*self._known, *self._spare]

    def standing_for(self, game: Game) -> dict[Move, Move]:
        """Each legal move, by its action."""
        spare = iter(self._spare)
        found = {m if m in self._known else next(spare, None): m for m in game.moves}
        if None in found:
            raise SetupError("this game has too many rare moves for an environment")
        return {action: move for action, move in found.items() if action is not None}

    def features(self, game: Game, viewer: int) -> Iterator[Feature]:
        for who, seat in from_seat(game, viewer):
            yield Feature(f"{who} score", game.standing[seat], LARGEST, -LARGEST)
        numbers = islice(chain(_numbers(game.position), repeat(0)), self._size)
        for place, number in enumerate(numbers):
            yield Feature(
                f"position {place}", max(-LARGEST, min(LARGEST, number)), LARGEST, -LARGEST
            )


def _numbers(value: object) -> Iterator[int]:
    """A position, flattened. `None` is -1, and text is a checksum."""
    declared = fields(value) if is_dataclass(value) else getattr(value, "__attrs_attrs__", None)
    if declared is not None:
        value = tuple(getattr(value, field.name) for field in declared)
    if isinstance(value, frozenset):
        value = tuple(sorted(tuple(_numbers(each)) for each in value))
    if isinstance(value, tuple):
        yield from chain.from_iterable(map(_numbers, value))
    elif isinstance(value, Real | None):
        yield -1 if value is None else round(float(value))
    elif isinstance(value, str | bytes | Enum | Move) or not hasattr(value, "__dict__"):
        yield crc32(str(value).encode(errors="replace")) >> 16
    else:
        yield from _numbers(tuple(vars(value).values()))
