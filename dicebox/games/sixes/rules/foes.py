"""A scene's foes, held so that a move costs much the same however many there are."""

import re
import struct
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import compress, count, islice

from attrs import field, frozen

from dicebox.core.checks import whole_number
from dicebox.core.errors import Message
from dicebox.core.move import Move
from dicebox.core.names import clean_name, find_name, name_key

MAX_FOES = 100
MAX_HITS = 999

_GROUP = re.compile(r"(.*\S)(?:\s+x|\s*×)\s*([0-9]{1,9})", re.IGNORECASE)
_COUNT = struct.Struct("H")


def check_hits(hits: object, fewest: int) -> int:
    return whole_number(Message("a foe's hits"), hits, fewest, MAX_HITS)


def read_group(text: str) -> tuple[str, int] | None:
    """The name and the number in `Guard x4`."""
    group = _GROUP.fullmatch(clean_name(text))
    return group and (
        group[1],
        whole_number(Message("the size of a group"), int(group[2]), 1, MAX_FOES),
    )


def numbered(text: str, taken: Iterable[str] = ()) -> tuple[str, ...]:
    """The names that `text` stands for. A group takes the first numbers that are free.

    >>> numbered("Guard x3", taken=["guard 2"]), numbered("Captain")
    (('Guard 1', 'Guard 3', 'Guard 4'), ('Captain',))
    """
    if (group := read_group(text)) is None:
        return (clean_name(text),)
    keys = set(map(name_key, taken))
    names = (clean_name(f"{group[0]} {number}") for number in count(1))
    return tuple(islice((name for name in names if name_key(name) not in keys), group[1]))


@frozen(cache_hash=True)
class NameIndex:
    """Names in order, found in constant time. Positions share it until a name is added."""

    names: tuple[str, ...]
    places: dict[str, int] = field(eq=False, repr=False)
    hit_moves: tuple[Move, ...] = field(eq=False, repr=False)

    def find(self, name: str) -> int | None:
        return self.places.get(name if name in self.places else find_name(name, self.names) or "")

    def __reduce__(self) -> tuple[object, ...]:
        return index_of, (self.names,)


@lru_cache(maxsize=64)
def index_of(names: tuple[str, ...]) -> NameIndex:
    places = {name: place for place, name in enumerate(names)}
    return NameIndex(names, places, tuple(Move("hit", name=name) for name in names))


@frozen
class Foes:
    """It iterates as each name with its hits left."""

    index: NameIndex = field(factory=lambda: index_of(()))
    left: bytes = b""  # two bytes a foe: a history keeps one of these for every hit
    full: bytes = field(default=b"", eq=False)  # the most that each has had
    total: int = 0

    @property
    def names(self) -> tuple[str, ...]:
        return self.index.names

    @property
    def hits(self) -> memoryview:
        return memoryview(self.left).cast("H")

    @property
    def hit_moves(self) -> Iterator[Move]:
        """A hit at each foe still standing."""
        return compress(self.index.hit_moves, self.hits)

    def hits_of(self, name: str) -> int:
        return self.hits[self.index.places[name]]

    def lost_by(self, name: str) -> int:
        return memoryview(self.full).cast("H")[self.index.places[name]] - self.hits_of(name)

    def setting(self, hits: Iterable[tuple[str, int]]) -> "Foes":
        """With these hits for these foes. A new name joins the end."""
        given = dict(hits)
        added = tuple(name for name in given if name not in self.index.places)
        index = index_of(self.names + added) if added else self.index
        blank = bytes(_COUNT.size * len(added))
        left, full, total = self.left + blank, self.full + blank, self.total
        for name, number in given.items():
            start = _COUNT.size * index.places[name]
            total += number - _COUNT.unpack_from(left, start)[0]
            left = _put(left, start, number)
            if number > _COUNT.unpack_from(full, start)[0]:
                full = _put(full, start, number)
        return Foes(index, left, full, total)

    def hitting(self, name: str) -> "Foes":
        place = self.index.places[name]
        left = _put(self.left, _COUNT.size * place, self.hits[place] - 1)
        return Foes(self.index, left, self.full, self.total - 1)

    def __iter__(self) -> Iterator[tuple[str, int]]:
        return zip(self.names, self.hits, strict=True)

    def __len__(self) -> int:
        return len(self.index.names)


def _put(counts: bytes, start: int, number: int) -> bytes:
    return counts[:start] + _COUNT.pack(number) + counts[start + _COUNT.size :]
