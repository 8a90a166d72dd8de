"""A solved game, in which a position is found again in any process."""

import dataclasses
import json
from collections.abc import Collection, Hashable
from enum import Enum
from fractions import Fraction
from hashlib import blake2b
from itertools import islice
from typing import Any, Self

import attrs
import numpy as np
from numpy.typing import NDArray

from dicebox.core.work import announce
from dicebox.games.own.probe import Successors

NO_MOVE = -1  # as the best one, where the game cannot end
BATCH = 10_000


@attrs.frozen(eq=False)
class SolvedGame:
    """`places` are sorted digests or, for positions that have none, the positions themselves."""

    places: NDArray[np.uint64] | dict[Hashable, int]
    values: NDArray[np.float64]  # by place and seat; NaN for a score that may never come
    best: NDArray[np.signedinteger]
    ordered: bool  # whether large throws had to come in every order

    def place(self, position: Hashable) -> int:
        """Or a `LookupError`."""
        if isinstance(self.places, dict):
            return self.places[position]
        digest = np.frombuffer(_digest(position), "<u8")[0]
        if self.places[place := int(self.places.searchsorted(digest))] != digest:
            raise KeyError(position)
        return place

    def best_at(self, position: Hashable) -> int:
        return int(self.best[self.place(position)])

    def mean(self, successors: Successors) -> NDArray[np.float64]:
        ways = np.array([*successors.values()], float)
        return np.asarray(ways @ self.values[[*map(self.place, successors)]] / ways.sum())

    def as_bytes(self) -> bytes | None:
        if isinstance(self.places, dict):
            return None
        parts = self.places, self.values.astype("<f8"), self.best.astype("<i2")
        return b"".join([*(part.tobytes() for part in parts), bytes([self.ordered])])

    @classmethod
    def from_bytes(cls, content: bytes, seats: int) -> Self:
        count = len(content) // (8 + 8 * seats + 2)
        places = np.frombuffer(content, "<u8", count)
        values = np.frombuffer(content, "<f8", count * seats, places.nbytes).reshape(count, seats)
        best = np.frombuffer(content, "<i2", count, places.nbytes + values.nbytes)
        return cls(places, values, best, bool(content[-1]))


def digests_of(positions: Collection[Hashable]) -> NDArray[np.uint64] | None:
    """`None` unless each position has a digest of its own."""
    joined, rest = bytearray(), iter(positions)
    try:
        while batch := b"".join(map(_digest, islice(rest, BATCH))):
            announce()
            joined += batch
    except LookupError:
        return None
    digests = np.frombuffer(joined, "<u8")
    return digests if np.diff(np.sort(digests)).all() else None


def _digest(position: Hashable) -> bytes:
    try:
        return blake2b(_spelt(position).encode(), digest_size=8).digest()
    except (TypeError, ValueError, RecursionError) as error:
        raise KeyError(position) from error


def _spelt(value: object) -> str:
    """The same for equal values, such as `True` and 1, as far as is cheap: a miss is no error."""
    return _encode(value).replace("true", "1").replace("false", "0").replace(".0,", ",")


def _plain(value: Any) -> object:
    name = type(value).__qualname__
    if isinstance(value, frozenset):
        return {"": sorted(map(_spelt, value))}
    if isinstance(value, Enum | Fraction | bytes | range):
        return {name: repr(value)}
    if dataclasses.is_dataclass(value):
        return {name: [getattr(value, f.name) for f in dataclasses.fields(value) if f.compare]}
    if attrs.has(type(value)):
        return {name: [getattr(value, f.name) for f in attrs.fields(type(value)) if f.eq]}
    raise TypeError(name)


_encode = json.JSONEncoder(check_circular=False, separators=(",", ":"), default=_plain).encode
