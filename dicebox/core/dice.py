"""Seeded dice. Saves depend on this stream, so it never changes."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache, lru_cache
from hashlib import shake_256
from itertools import combinations_with_replacement, islice, product
from math import factorial, prod
from struct import Struct

from dicebox.core.checks import as_integer, is_list_like
from dicebox.core.errors import IllegalMove, quote

Dice = tuple[int, ...]
Sides = tuple[int, ...]  # of each die in a throw
Handful = tuple[tuple[int, int], ...]  # each sort of dice in a throw: how many, and their sides
FACES = range(1, 7)


@lru_cache(maxsize=256)
def sides_of(handful: Handful) -> Sides:
    return tuple(sides for count, sides in handful for _ in range(count))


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


def throw_sided(seed: str, throws_before: int, sides: Sides) -> Dice:
    """Dice of any sides, from the numbers that `throw` reads as six-sided ones."""
    words = draw(seed, "dice", throws_before, len(sides))
    return tuple([word % most + 1 for word, most in zip(words, sides, strict=True)])


def all_throws(handful: Handful, *, ordered: bool) -> Iterator[tuple[Dice, Fraction]]:
    """Every throw with its chance; unless `ordered`, each once, and sorted within each sort."""
    if not handful:
        yield (), Fraction(1)
        return
    count, sides = handful[-1]
    faces = range(1, sides + 1)
    for first, chance in all_throws(handful[:-1], ordered=ordered):
        each = chance / sides**count
        if ordered:
            yield from ((first + dice, each) for dice in product(faces, repeat=count))
            continue
        for dice in combinations_with_replacement(faces, count):
            orders = factorial(count) // prod(factorial(dice.count(face)) for face in faces)
            yield first + dice, each * orders


def check_face(die: object, place: int, sides: Sides) -> int:
    """The face of the die at that place in a throw."""
    face, most = as_integer(die), sides[place] if place < len(sides) else max(sides, default=6)
    if face is not None and 1 <= face <= most:
        return face
    if max(sides, default=6) == len(FACES):
        raise IllegalMove("a die shows 1 to 6, not {value}", value=quote(die))
    raise IllegalMove(
        "die {number} shows 1 to {most}, not {value}", number=place + 1, most=most, value=quote(die)
    )


def typed_dice(dice: object, sides: Sides) -> Dice:
    """Check the faces of real dice."""
    if not is_list_like(dice):
        raise IllegalMove("dice must be a list of faces, not {value}", value=quote(dice))
    faces = [check_face(die, place, sides) for place, die in enumerate(islice(dice, 1000))]
    if len(faces) != len(sides):
        raise IllegalMove(
            "wrong number of dice: this move throws {count}, not {given}",
            count=len(sides),
            given=len(faces),
        )
    return tuple(faces)


def spell(dice: Iterable[int]) -> str:
    return " ".join(map(str, dice))
