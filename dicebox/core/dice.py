"""Seeded dice. Saves depend on this stream, so it never changes."""

from collections.abc import Iterable
from functools import cache
from hashlib import shake_256
from itertools import islice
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


def throw(seed: str, throws_before: int, count: int) -> Dice:
    return tuple([number % 6 + 1 for number in draw(seed, "dice", throws_before, count)])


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
