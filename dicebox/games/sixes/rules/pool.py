"""A pool: how many dice of each sort, and how that is written."""

import re
from functools import lru_cache
from typing import NamedTuple

from dicebox.core.checks import whole_number
from dicebox.core.dice import Handful
from dicebox.core.errors import Message, SetupError, quote
from dicebox.core.move import Move

DEFAULT_POOL = 4
MAX_POOL = 100
MAX_POOL_LENGTH = 99  # of its text
MAX_OF_A_SORT = 10  # other than the ordinary dice


class Sort(NamedTuple):
    place: int  # in a `Pool`
    written: str
    sides: int
    dice: Message  # as an error speaks of their number


SORTS = ORDINARY, CRITICAL, TWIST, WOUND = (
    Sort(0, "d6", 6, Message("a pool")),
    Sort(1, "d6*", 6, Message("the number of critical dice")),
    Sort(2, "d8", 8, Message("the number of twist dice")),
    Sort(3, "d10", 10, Message("the number of wound dice")),
)
_SPELLINGS = {sort.written: sort for sort in SORTS} | {"d": ORDINARY, "d*": CRITICAL, "dt": TWIST}
_NUMBER = "[0-9]{1,9}+"
_ONE_DIE = r"(?<![0-9])(?=d(?:6|8|10)(?![0-9]))"  # not any `d`: `D2` may end a name
_TERM = re.compile(
    rf"(?:({_NUMBER})\s*+|{_ONE_DIE})(d\s*+(?:t|[0-9]{{0,9}}+\s*+\*?))", re.IGNORECASE
)
# It takes in modifiers, so that `join Liv 4d6 + 2` is refused and not read as a longer name.
POOL_TEXT = re.compile(
    rf"\s*(?:{_NUMBER}|(?:{_NUMBER}\s*+\+\s*+)*{_TERM.pattern}"
    rf"(?:\s*+\+?\s*+{_TERM.pattern}|\s*+[-−+]\s*+{_NUMBER}(?!\s*d))*)\s*",
    re.IGNORECASE,
)


class Pool(NamedTuple):
    ordinary: int
    critical: int = 0
    twist: int = 0
    wound: int = 0

    @property
    def six_sided(self) -> int:
        return self.ordinary + self.critical

    @property
    def is_mixed(self) -> bool:
        return bool(self.critical or self.twist or self.wound)

    @property
    def sorts(self) -> list[Sort]:
        """The sort of each die, in the order of the faces."""
        return [sort for sort in SORTS for _ in range(self[sort.place])]

    @property
    def handful(self) -> Handful:
        return _handful(self)

    @property
    def plain(self) -> int | str:
        """As saves and scripts have it: the number of ordinary dice, or else the text."""
        return str(self) if self.is_mixed else self.ordinary

    def move(self, verb: str, name: str | None = None, note: str | None = None) -> Move:
        if self.is_mixed:
            return Move(verb, name=name, note=note, pool=str(self))
        return Move(verb, name=name, note=note, number=self.ordinary)

    def changed(self, sort: Sort, by: int) -> "Pool":
        return _checked([self[s.place] + by * (s == sort) for s in SORTS], MAX_POOL)

    @property
    def brief(self) -> str:
        return str(self).replace(" ", "")

    def __str__(self) -> str:
        return " + ".join(f"{self[s.place]}{s.written}" for s in SORTS if self[s.place])


@lru_cache(maxsize=256)
def _handful(pool: Pool) -> Handful:
    return tuple((pool[sort.place], sort.sides) for sort in (SORTS if pool.is_mixed else SORTS[:1]))


def read_pool(pool: object, most: int = MAX_POOL) -> Pool:
    """A pool, given as a number of ordinary dice or as a player writes it.

    >>> [str(read_pool(pool)) for pool in (4, "4D", "1d10 2dt 1d6* 3d6", "d6+2d6")]
    ['4d6', '4d6', '3d6 + 1d6* + 2d8 + 1d10', '3d6']
    """
    if isinstance(pool, Pool):
        return pool
    if not isinstance(pool, str):
        return Pool(whole_number(ORDINARY.dice, pool, 1, most))
    if len(pool) > MAX_POOL_LENGTH or not POOL_TEXT.fullmatch(pool):
        raise SetupError(
            "a pool is a whole number from 1 to {most}, or dice such as 4d6 + 2d8, not {value}",
            most=most,
            value=quote(pool),
        )
    if pool.strip().isdigit():
        return read_pool(int(pool.strip()), most)
    if _TERM.sub("", pool).replace("+", "").strip():
        raise SetupError("a pool is dice alone, with no modifier: {value}", value=quote(pool))
    counts = [0] * len(SORTS)
    for count, written in _TERM.findall(pool):
        if (sort := _SPELLINGS.get("".join(written.lower().split()))) is None:
            raise SetupError(
                "a pool holds d6, d6*, d8 and d10 only, not {value}", value=quote(pool)
            )
        counts[sort.place] += int(count or 1)
    return _checked(counts, most)


def pool_named_by(move: Move) -> Pool | None:
    return read_pool(move.pool) if move.pool else Pool(move.number) if move.number else None


def _checked(counts: list[int], most: int) -> Pool:
    pool = Pool(*counts)
    for sort in SORTS[1:]:
        whole_number(sort.dice, pool[sort.place], 0, MAX_OF_A_SORT)
    if pool.is_mixed and not pool.six_sided:
        raise SetupError("a throw has at least one six-sided die")
    whole_number(ORDINARY.dice, pool.ordinary, 0 if pool.critical else 1, most)
    return pool
