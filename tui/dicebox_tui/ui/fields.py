"""The fields of a form: one row each, moved through with the arrows or Tab."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Generic, TypeVar

from textual.containers import Horizontal
from textual.widget import Widget

from dicebox import SetupError
from dicebox.core.language import _
from dicebox.core.move import read_number
from dicebox_tui.ui.canvas import Canvas
from dicebox_tui.ui.keys import Command, hidden
from dicebox_tui.ui.panel import Panel, app_of

T = TypeVar("T")


class Field(Panel, can_focus=True):
    """A field that is not text, and so has commands of its own."""

    def commands(self) -> list[Command]:
        raise NotImplementedError

    def arrive(self) -> None:
        """The focus has come."""

    def paste(self, text: str) -> bool:
        """Use pasted text, and say whether it was used."""
        return False

    def take_focus(self) -> None:
        self.screen.set_focus(self)

    @property
    def focused(self) -> bool:
        return self.screen.focused is self

    def on_focus(self) -> None:
        app_of(self).redraw()


class Choice(Field, Generic[T]):
    """One of a few values, changed with the side arrows."""

    def __init__(self, options: Sequence[tuple[T, str]], value: T) -> None:
        super().__init__(self._paint_choice)
        self.options = options
        self.value = value
        self.on_step: Callable[[], object] = lambda: None

    @property
    def value(self) -> T:
        return self.options[self.index][0]

    @value.setter
    def value(self, value: T) -> None:
        self.index: int = [option for option, _label in self.options].index(value)

    def step(self, by: int) -> None:
        self.take_focus()
        self.index = (self.index + by) % len(self.options)
        self.on_step()

    def commands(self) -> list[Command]:
        return [
            Command("right space", _("Change"), partial(self.step, 1), "←→"),
            hidden("left", partial(self.step, -1)),
        ]

    def _paint_choice(self, canvas: Canvas) -> None:
        label = self.options[self.index][1]
        left, right, ink = (
            ("◀", "▶", "bold ground on accent") if self.focused else ("‹", "›", "text")
        )
        canvas.write(0, 0, (left, "muted"), (f" {label} ", ink), (right, "muted"))
        canvas.target(0, 0, canvas.width, 1, partial(self.step, 1))
        canvas.target(0, 0, 1, 1, partial(self.step, -1))


class Counter(Choice[int]):
    """A number, changed with the side arrows or typed."""

    def __init__(self, numbers: range, value: int, label: Callable[[int], str]) -> None:
        super().__init__([(number, label(number)) for number in numbers], value)
        self._numbers = numbers
        self.arrive()

    def arrive(self) -> None:
        self._typed = 0

    def paste(self, text: str) -> bool:
        number = read_number(text.strip())
        if number not in self._numbers:
            raise self._out_of_range(number)
        self.step(self._numbers.index(number) - self.index)
        self.arrive()
        return True

    def _out_of_range(self, number: int) -> SetupError:
        first, last = self._numbers[0], self._numbers[-1]
        return SetupError(
            "this goes from {first} to {last}, not {number}", first=first, last=last, number=number
        )

    def _type(self, digit: int) -> None:
        number, self._typed = 10 * self._typed + digit, 0
        if number > self._numbers[-1]:
            raise self._out_of_range(number)
        self._typed = number
        if number in self._numbers:
            self.step(self._numbers.index(number) - self.index)

    def commands(self) -> list[Command]:
        return [
            *super().commands(),
            *(hidden(str(digit), partial(self._type, digit)) for digit in range(10)),
            hidden("backspace", self.arrive),
        ]


class Checklist(Field):
    """Any number of a few values, in columns."""

    COLUMNS = 3

    def __init__(self, options: Sequence[tuple[str, str]], chosen: Collection[str]) -> None:
        super().__init__(self._paint_list)
        self.options, self.chosen, self.cursor = options, set(chosen), 0
        self.styles.height = -(-len(options) // self.COLUMNS)

    def move(self, by: int) -> None:
        self.cursor = (self.cursor + by) % len(self.options)

    def toggle(self, place: int) -> None:
        self.take_focus()
        self.cursor = place
        self.chosen ^= {self.options[place][0]}

    def toggle_all(self) -> None:
        everything = {key for key, _label in self.options}
        self.chosen = set() if self.chosen == everything else everything

    def commands(self) -> list[Command]:
        return [
            Command("right", _("Cursor"), partial(self.move, 1), "←→"),
            hidden("left", partial(self.move, -1)),
            Command("space", _("Tick"), partial(self.toggle, self.cursor)),
            Command("* ctrl+a", _("All"), self.toggle_all),
        ]

    def _paint_list(self, canvas: Canvas) -> None:
        width = canvas.width // self.COLUMNS
        for place, (key, label) in enumerate(self.options):
            cell = canvas.part(place % self.COLUMNS * width, place // self.COLUMNS, width, 1)
            ink = "text" if key in self.chosen else "muted"
            if self.focused and place == self.cursor:
                ink = "bold ground on accent"
            cell.write(0, 0, (f"{'✓' if key in self.chosen else '·'} {label}", ink))
            cell.target(0, 0, width, 1, partial(self.toggle, place))


class Row(Horizontal):
    """A label and its fields."""

    DEFAULT_CSS = """
    Row { height: auto; }
    Row > Panel { height: 1; }
    Row #label { width: 11; }
    """

    def __init__(self, label: str, *fields: Widget) -> None:
        super().__init__(
            Panel(lambda canvas: canvas.write(0, 0, (label, "muted")), "label"), *fields
        )
        self.fields = fields


def note(text: str) -> Row:
    return Row("", Panel(lambda canvas: canvas.write(0, 0, (text, "muted")), "note"))
