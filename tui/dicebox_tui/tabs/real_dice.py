"""Typing the faces of dice thrown at the table."""

from collections.abc import Callable, Iterator
from functools import partial

from attrs import frozen

from dicebox import IllegalMove
from dicebox.core.dice import FACES, Dice, Sides
from dicebox.core.language import _, plural
from dicebox.play.typed import typed_faces
from dicebox_tui.ui.base_app import BaseApp
from dicebox_tui.ui.canvas import Action
from dicebox_tui.ui.dice import Die, Look
from dicebox_tui.ui.keys import Command, hidden


def typing_prompt(count: int) -> str:
    return plural(
        "Throw {count} die and type its face.", "Throw {count} dice and type their faces.", count
    )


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
    sides: Sides = ()  # if any die has more than six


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
        cap = f"1-{max(wanted.sides, default=len(FACES))}"
        for digit in range(10):
            typed = partial(self._type, wanted, str(digit))
            yield Command(str(digit), wanted.label, typed, cap, digit in FACES)

    def paste(self, wanted: FacesWanted, text: str) -> None:
        faces = typed_faces(text, wanted.sides)
        wanted.check(faces)
        self[:], self._keys, self._in_doubt = faces, list(map(str, faces)), False

    def _type(self, wanted: FacesWanted, plain: str) -> None:
        key, keys = self._app.character or plain, self._keys[: len(self)]
        try:
            faces = typed_faces("".join(keys) + key, wanted.sides)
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
