"""Seeded dice. Saves depend on this stream, so it never changes."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache
from hashlib import shake_256
from itertools import combinations_with_replacement, islice, product
from math import factorial, prod
from struct import Struct

from dicebox.core.checks import as_integer
from dicebox.core.errors import IllegalMove, quote

Dice = tuple[int, ...]
FACES = range(1, 7)


@cache
def _words(count: int) -> Struct:
    return Struct(f"<{count}Q")


def draw(seed: str, stream: str, index: int, count: int) -> tuple[int, ...]:
    """`count` 64-bit numbers. A hash, so that past dice tell nothing of a secret seed."""
    digest = shake_256(f"{stream}:{index}:{seed}".encode()).digest(8 * count)
    return _words(count).unpack(digest)


def throw(seed: str, throws_before: int, count: int, stream: str = "dice") -> Dice:
    """The numbers of `draw` as faces, written out because most moves pass through here."""
    digest = shake_256(f"{stream}:{throws_before}:{seed}".encode()).digest(8 * count)
    faces = []
    for word in _words(count).unpack(digest):
        faces.append(word % 6 + 1)
    return tuple(faces)


def all_throws(count: int, *, ordered: bool) -> Iterator[tuple[Dice, Fraction]]:
    """Every throw of `count` dice with its chance; unless `ordered`, sorted, and each once."""
    each = Fraction(1, len(FACES) ** count)
    if ordered:
        yield from ((dice, each) for dice in product(FACES, repeat=count))
        return
    for dice in combinations_with_replacement(FACES, count):
        yield dice, each * (factorial(count) // prod(factorial(dice.count(face)) for face in FACES))


def typed_dice(dice: object, count: int) -> Dice:
    """Check the faces of `count` real dice."""
    if isinstance(dice, str | bytes) or not isinstance(dice, Iterable):
        raise IllegalMove("dice must be a list of faces, not {value}", value=quote(dice))
    faces = []
    for die in islice(dice, 1000):
        face = as_integer(die)
        if face is None or face not in FACES:
            raise IllegalMove("a die shows 1 to 6, not {value}", value=quote(die))
        faces.append(face)
    if len(faces) != count:
        raise IllegalMove(
            "wrong number of dice: this move throws {count}, not {given}",
            count=count,
            given=len(faces),
        )
    return tuple(faces)


def spell(dice: Iterable[int]) -> str:
    return " ".join(map(str, dice))
