"""Typing the faces of dice thrown at the table."""

from collections.abc import Iterator
from functools import partial

from dicebox import IllegalMove
from dicebox.core.dice import FACES, typed_dice
from dicebox.language import _, plural
from dicebox_tui.ui.canvas import Action
from dicebox_tui.ui.dice import Die, Look
from dicebox_tui.ui.keys import Command, hidden


def typing_prompt(count: int) -> str:
    return plural(
        "Throw {count} die and type its face.", "Throw {count} dice and type their faces.", count
    )


def typing_commands(faces: list[int], most: int, confirm: Action) -> Iterator[Command]:
    """Keys that edit `faces`. Every digit is taken, so that an impossible one is told why."""

    def add(face: int) -> None:
        typed_dice([face], 1)
        if len(faces) == most:
            raise IllegalMove("that is all the dice: press Enter, or Backspace to correct")
        faces.append(face)

    if faces:
        yield Command("enter", _("Confirm"), confirm)
        yield Command("backspace delete", _("Erase"), faces.pop)
        yield hidden("escape", faces.clear)
    for digit in range(10):
        yield Command(str(digit), _("Type the dice"), partial(add, digit), "1-6", digit in FACES)


def awaited_dice(faces: list[int], count: int, *, typing: bool) -> list[Die]:
    """The dice about to be thrown, showing the faces typed so far."""
    blanks = [
        Die(0, Look.BLANK, "▲" if typing and not place else "", "accent")
        for place in range(count - len(faces))
    ]
    return [*(Die(face, Look.LOOSE) for face in faces), *blanks]
