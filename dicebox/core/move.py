"""Moves, and the notation that all the games share."""

import re

from attrs import field, frozen

from dicebox.core.dice import Dice
from dicebox.core.errors import IllegalMove, quote

MAX_MOVE_LENGTH = 2000

_VERB = re.compile(r"\s*([A-Za-z]+)(.*)", re.DOTALL)
_FACES = re.compile(r"[1-6\s,;./+·–-]*")
_NUMBER = re.compile(r"[0-9]{1,9}")
_SIGNED = re.compile(f"[-−+]?{_NUMBER.pattern}")


@frozen(eq=False, repr=False)
class Move:
    """One move: its `verb`, the `faces` that it keeps, and its `number` of dice or its mark.

    A `pool` takes the place of the number where the dice are of several sorts. A move prints as its
    notation, and is equal to that text.

    >>> move = Move("keep", faces=(2, 4))
    >>> str(move), move == "keep 2 4"
    ('keep 2 4', True)
    """

    verb: str
    faces: Dice = ()
    name: str | None = None
    number: int | None = None
    note: str | None = None
    pool: str | None = None
    text: str = field(init=False)

    @text.default
    def _notation(self) -> str:
        words = (self.verb, *self.faces, self.name, self.number, self.pool)
        text = " ".join([str(word) for word in words if word is not None])
        return f"{text}: {self.note}" if self.note else text

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Move {self.text}>"

    def __eq__(self, other: object) -> bool:
        return self.text == (other.text if isinstance(other, Move) else other)

    def __hash__(self) -> int:
        return hash(self.text)


ROLL = Move("roll")
END = Move("end")  # the game master's, in a game that is played in scenes


def is_mark(move: Move) -> bool:
    """Whether a move states what dice gave, in place of throwing them. It counts as typed dice."""
    return move.verb in ("mark", "foul", "order") and type(move) is Move  # not another game's


def split_verb(text: str) -> tuple[str, str]:
    """A move's verb in lower case, and what follows it."""
    if len(text) > MAX_MOVE_LENGTH:
        raise IllegalMove("a move is {most} characters at most", most=MAX_MOVE_LENGTH)
    match = _VERB.fullmatch(text)
    if match is None:
        raise not_a_move(text)
    return match[1].lower(), match[2].strip()


def read_faces(text: str) -> Dice:
    """The faces in `4 2`, `4, 2`, `4-2`, `42` and their like, as written."""
    if not _FACES.fullmatch(text):
        raise IllegalMove("a die shows 1 to 6, not {value}", value=quote(text))
    return tuple(int(character) for character in text if character in "123456")


def read_number(text: str) -> int:
    if not _NUMBER.fullmatch(text):
        raise IllegalMove("expected a whole number, not {value}", value=quote(text))
    return int(text)


def read_signed(text: str) -> int:
    """A whole number, with or without `+`, `-` or the minus sign of print."""
    if not _SIGNED.fullmatch(text):
        raise IllegalMove("expected a whole number, not {value}", value=quote(text))
    return int(text.replace("−", "-"))


def not_a_move(text: object, rest: str = "") -> IllegalMove:
    """`rest` is what `split_verb` took off a verb."""
    text = f"{text}{'' if rest[0] == ':' else ' '}{rest}" if rest else text
    return IllegalMove("{value} is not a move here", value=quote(text))
