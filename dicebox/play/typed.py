"""Faces, marks and their corrections as people type them, on any keyboard."""

import re

from attrs import evolve

from dicebox.core.corrections import Correction, replace_move
from dicebox.core.dice import FACES, Dice, Sides, check_face
from dicebox.core.errors import IllegalMove, quote
from dicebox.core.game import Game
from dicebox.core.move import Move, is_mark
from dicebox.play.outcomes import OVERTAKEN

Replayed = tuple[tuple[str, Dice], ...]  # moves, each with its dice

FOUL = Move("foul")
# AZERTY's digit row, unshifted, in France and then where Belgium and Apple differ.
_AZERTY = dict(zip("&é\"'(-è_çà§!", "123456789068", strict=True))
_DASHED = re.compile(r"\s*(10|\d)(\s*-\s*(10|\d))*\s*-?\s*")
_FACE, _LONG_FACE = re.compile("10|[0-9]"), re.compile("[0-9]{1,9}")
_SEPARATED = re.compile(r"[0-9\s,;./+·–-]*")


def as_digit(key: str) -> str:
    """The digit that AZERTY has on this key, or else the key."""
    return _AZERTY.get(key, key)


def in_digits(text: str) -> str:
    """AZERTY's unshifted keys as their digits. Text that has a digit is left as it is."""
    return text if any(map(str.isdigit, text)) else "".join(map(as_digit, text.lower()))


def typed_faces(text: str, sides: Sides = ()) -> Dice:
    """The faces that were typed. `-` is a six among AZERTY's keys, and a separator among digits.

    Dice are six-sided unless `sides` says otherwise. 10 is always ten, and so is a d10's own 0.
    Where a die has more sides than that, the faces need something between them.

    >>> typed_faces("1-2-3"), typed_faces("é-'&("), typed_faces("(6, 6, 2)")
    ((1, 2, 3), (2, 6, 4, 1, 5), (6, 6, 2))
    >>> typed_faces("6810", (6, 8, 10)), typed_faces("6 1 0", (6, 10, 10))
    ((6, 8, 10), (6, 1, 10))
    """
    digits = in_digits(text).strip()
    if digits[:1] + digits[-1:] in ("()", "[]"):
        digits = digits[1:-1]
    if any(as_digit(key) != key for key in digits.lower().replace("-", "")):
        raise IllegalMove("type all the faces as digits, or all without Shift")
    if "-" in digits and not _DASHED.fullmatch(digits):
        raise IllegalMove("“-” is a 6 on some keyboards: put it between all the faces, or none")
    if not _SEPARATED.fullmatch(digits):
        most = max(sides, default=len(FACES))
        raise IllegalMove("a die shows 1 to {most}, not {value}", most=most, value=quote(digits))
    face_pattern = _FACE if max(sides, default=0) <= 10 else _LONG_FACE
    return tuple(
        check_face(int(face) or (10 if sides[place : place + 1] == (10,) else 0), place, sides)
        for place, face in enumerate(face_pattern.findall(digits))
    )


def could_be_numbers(text: str) -> bool:
    """Whether pasted text is meant as faces or a mark, and not as a code or a name."""
    return not re.search("[A-Za-z]", text)


def typed_mark(text: str) -> Move:
    """No mark is 60 or more, so a `-` that comes first is a minus, and not AZERTY's 6.

    >>> [str(typed_mark(text)) for text in ("18", "-3", "é-", "X")]
    ['mark 18', 'mark -3', 'mark 26', 'foul']
    """
    text = text.strip().replace("−", "-")
    if text.lower() == "x":
        return FOUL
    if text == "-":
        raise IllegalMove("“-” alone is unclear: type 6 with Shift")
    sign = "-" * text.startswith("-")
    digits = in_digits(text.removeprefix("-"))
    if not re.fullmatch("[0-9]{1,3}", digits):
        raise IllegalMove("expected a whole number, not {value}", value=quote(text))
    return Move("mark", number=int(sign + digits))


def correctable(game: Game, index: int) -> int | None:
    """The move at `index` if it can be corrected, or the throw that it kept dice from."""
    record = game.history[index]
    if index and record.move.verb == "keep" and not record.dice:
        record = game.history[index := index - 1]
    return index if record.dice or (is_mark(record.move) and record.move.verb != "order") else None


def typed_correction(game: Game, index: int, text: str) -> Correction[Game]:
    """The correction of the throw or the mark at `index` to what was typed."""
    before, record = game.rewind(index), game.history[index]
    if not record.dice:
        return replace_move(game, index, before.play(typed_mark(text)))
    faces = typed_faces(text, before.sides_due(record.move))
    counted = Move("roll", number=len(faces))  # in the pole vault, the faces say how many dice
    move = counted if counted in before.moves else record.move
    return replace_move(game, index, before.play(move, faces))


def mended(
    game: Game, index: int, text: str, replayed: Replayed = (), only: str | None = None
) -> Correction[Game]:
    """A typed correction, and then the moves that were played again where it left a gap.

    With `only`, all of them must be that player's.
    """
    if index not in range(len(game.history)) or correctable(game, index) != index:
        raise IllegalMove("there is no move {index} to correct", index=quote(index))
    correction, movers = typed_correction(game, index, text), {game.history[index].player}
    for move, dice in replayed:
        movers.add(str(correction.game.turn))
        if not correction.waiting:
            raise IllegalMove(OVERTAKEN)
        resumed = correction.resumed(correction.game.play(move, dice))
        correction = evolve(resumed, fallen=correction.fallen + resumed.fallen)
    if only and movers != {only}:
        raise IllegalMove("only the table's creator can do that")
    return correction
