"""Choices packed into letters and digits, at close to the fewest bits that they need.

A choice is a number below a size that the reader knows too. The text is one long mixed-radix
number, taken in a character at a time so that the work grows only with its length.
"""

from collections.abc import Iterator
from string import ascii_letters, digits

from dicebox.core.errors import SaveError

ALPHABET = digits + ascii_letters
BASE = len(ALPHABET)
SLACK = 256  # the room kept beyond a choice's size: at most 1/256 of it goes unused
LONGEST_NUMBER = 128  # bits


def damaged() -> SaveError:
    """For characters that are not what a `Packer` wrote."""
    return SaveError("this code is damaged or cut short: copy all of it again")


class Packer:
    def __init__(self) -> None:
        self._choices: list[tuple[int, int, int]] = []  # with the characters read before each
        self._span = 1

    def choice(self, value: int, size: int) -> None:
        characters = 0
        while self._span < size * SLACK:
            self._span *= BASE
            characters += 1
        self._span //= size
        self._choices.append((value, size, characters))

    def flag(self, value: bool) -> bool:
        self.choice(value, 2)
        return value

    def number(self, value: int) -> None:
        """Any whole number from 0, four bits at a time."""
        while True:
            value, low = divmod(value, 16)
            self.choice(low, 16)
            if not self.flag(value > 0):
                return

    def text(self, value: str) -> None:
        data = value.encode()
        size = 128 if self.flag(data.isascii()) else 256
        self.number(len(data))
        for byte in data:
            self.choice(byte, size)

    def packed(self) -> str:
        held, backwards = 0, []
        for value, size, characters in reversed(self._choices):
            held = held * size + value
            for _ in range(characters):
                held, digit = divmod(held, BASE)
                backwards.append(ALPHABET[digit])
        return "".join(reversed(backwards))


class Unpacker:
    def __init__(self, packed: str) -> None:
        self._digits: Iterator[int] = map(ALPHABET.index, packed)
        self._held, self._span = 0, 1

    def choice(self, size: int) -> int:
        while self._span < size * SLACK:
            if (digit := next(self._digits, None)) is None:
                raise damaged()
            self._held, self._span = self._held * BASE + digit, self._span * BASE
        self._held, value = divmod(self._held, size)
        self._span //= size
        return value

    def flag(self) -> bool:
        return bool(self.choice(2))

    def number(self, most: int = 2**LONGEST_NUMBER) -> int:
        value = 0
        for shift in range(0, LONGEST_NUMBER, 4):
            value |= self.choice(16) << shift
            if not self.flag() and value <= most:
                return value
            if value > most:
                break
        raise damaged()

    def text(self, most_bytes: int) -> str:
        size = 128 if self.flag() else 256
        try:
            return bytes(self.choice(size) for _ in range(self.number(most_bytes))).decode()
        except UnicodeDecodeError:
            raise damaged() from None

    def finish(self) -> None:
        if self._held or next(self._digits, None) is not None:
            raise damaged()
