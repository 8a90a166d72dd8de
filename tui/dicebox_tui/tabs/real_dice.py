"""Typing the faces of dice thrown at the table."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from attrs import frozen

from dicebox import IllegalMove
from dicebox.core.dice import FACES, Dice
from dicebox.core.language import _, plural
from dicebox.core.move import read_faces
from dicebox_tui.ui.base_app import BaseApp
from dicebox_tui.ui.canvas import Action
from dicebox_tui.ui.dice import Die, Look
from dicebox_tui.ui.keys import Command, as_digit, hidden

_DASHED = re.compile(r"\s*\d(\s*-\s*\d)*\s*-?\s*")


def typing_prompt(count: int) -> str:
    return plural(
        "Throw {count} die and type its face.", "Throw {count} dice and type their faces.", count
    )


def in_digits(text: str) -> str:
    """AZERTY's unshifted keys as their digits. Text that has a digit is left as it is."""
    return text if any(map(str.isdigit, text)) else "".join(map(as_digit, text.lower()))


def typed_faces(text: str) -> Dice:
    """The faces that were typed. `-` is a six among AZERTY's keys, and a separator among digits.

    >>> typed_faces("1-2-3"), typed_faces("é-'&("), typed_faces("(6, 6, 2)")
    ((1, 2, 3), (2, 6, 4, 1, 5), (6, 6, 2))
    """
    digits = in_digits(text).strip()
    if digits[:1] + digits[-1:] in ("()", "[]"):
        digits = digits[1:-1]
    if any(as_digit(key) != key for key in digits.lower().replace("-", "")):
        raise IllegalMove("type all the faces as digits, or all without Shift")
    if "-" in digits and not _DASHED.fullmatch(digits):
        raise IllegalMove("“-” is a 6 on some keyboards: put it between all the faces, or none")
    if impossible := re.search("[07-9]", digits):
        raise IllegalMove("a die shows 1 to 6, not {value}", value=impossible[0])
    return read_faces(digits)


def could_be_numbers(text: str) -> bool:
    """Whether pasted text is meant as faces or a mark, and not as a code or a name."""
    return not re.search("[A-Za-z]", text)


def at_most(count: int, faces: Dice) -> None:
    if len(faces) > count:
        raise IllegalMove("too many faces: the throw has {count}", count=count)


@frozen
class FacesWanted:
    """What typed faces are for. `check` refuses those that can no longer come right."""

    label: str
    check: Callable[[Dice], object]
    confirm_label: str
    confirm: Action


class TypedFaces(list[int]):
    """The faces typed so far."""

    def __init__(self, app: BaseApp) -> None:
        super().__init__()
        self._app = app
        self._keys: list[str] = []  # for each face, its key and the separators after it
        self._in_doubt = False  # a key was refused, which someone typing fast has not seen

    def clear(self) -> None:
        super().clear()
        self._in_doubt = False

    def commands(self, wanted: FacesWanted) -> Iterator[Command]:
        """Every digit is taken, so that an impossible one is told why."""
        if self:
            yield Command("enter", wanted.confirm_label, wanted.confirm)
            yield Command("backspace delete", _("Erase"), self._erase)
            yield hidden("escape", self.clear)
            yield hidden("space , ; . / +", partial(self._type, wanted, " "))
        for digit in range(10):
            typed = partial(self._type, wanted, str(digit))
            yield Command(str(digit), wanted.label, typed, "1-6", digit in FACES)

    def paste(self, wanted: FacesWanted, text: str) -> None:
        faces = typed_faces(text)
        wanted.check(faces)
        self[:], self._keys, self._in_doubt = faces, list(map(str, faces)), False

    def _type(self, wanted: FacesWanted, plain: str) -> None:
        key, keys = self._app.character or plain, self._keys[: len(self)]
        try:
            faces = typed_faces("".join(keys) + key)
            wanted.check(faces)
        except IllegalMove:
            self._in_doubt = True
            raise
        self._keys = [*keys, key] if len(faces) > len(self) else [*keys[:-1], keys[-1] + key]
        self[:] = faces

    def _erase(self) -> None:
        self.pop()
        self._in_doubt = False

    def check_seen(self) -> None:
        """Hold up one move after a refused key."""
        if self._in_doubt:
            self._in_doubt = False
            raise IllegalMove("a key was refused: check the dice, then press Enter again")


def awaited_dice(faces: list[int], count: int, *, typing: bool) -> list[Die]:
    """The dice about to be thrown, showing the faces typed so far."""
    blanks = [
        Die(0, Look.BLANK, "▲" if typing and not place else "", "accent")
        for place in range(count - len(faces))
    ]
    return [*(Die(face, Look.LOOSE) for face in faces), *blanks]
