"""The fields of a form: one row each, moved through with the arrows or Tab."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Generic, TypeVar

from textual.containers import Horizontal
from textual.widget import Widget

from dicebox import SetupError
from dicebox.core.language import _
from dicebox.core.move import read_signed
from dicebox_tui.ui.canvas import Canvas
from dicebox_tui.ui.keys import Command, hidden
from dicebox_tui.ui.panel import Panel, app_of

T = TypeVar("T")

LABEL_WIDTH = 11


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
        self.edit: Command | None = None  # it makes another value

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
            *filter(None, [self.edit]),
        ]

    def _paint_choice(self, canvas: Canvas) -> None:
        label = self.options[self.index][1]
        left, right, ink = (
            ("◀", "▶", "bold ground on accent") if self.focused else ("‹", "›", "text")
        )
        end = canvas.write(0, 0, (left, "muted"), (f" {label} ", ink), (right, "muted"))
        canvas.target(0, 0, canvas.width, 1, partial(self.step, 1))
        canvas.target(0, 0, 1, 1, partial(self.step, -1))
        if self.edit:
            key = f"{self.edit.keys} " * self.focused
            canvas.write(end + 2, 0, (key, "bold accent"), (f"{self.edit.label}…", "muted"))
            canvas.target(end + 2, 0, canvas.width, 1, self.edit.action)


class Following(Choice[T]):
    """A choice that follows the rest of its form, until it is set by hand."""

    def __init__(self, options: Sequence[tuple[T, str]], usual: Callable[[], T]) -> None:
        super().__init__(options, options[0][0])
        self._usual, self.follows = usual, True

    def step(self, by: int) -> None:
        self._follow()
        self.follows = False
        super().step(by)

    def _follow(self) -> None:
        if self.follows:
            self.value = self._usual()

    def _paint_choice(self, canvas: Canvas) -> None:
        self._follow()
        super()._paint_choice(canvas)


class Counter(Choice[int]):
    """A number, changed with the side arrows or typed."""

    def __init__(self, numbers: range, value: int, label: Callable[[int], str]) -> None:
        super().__init__([(number, label(number)) for number in numbers], value)
        self._numbers = numbers
        self.arrive()

    def arrive(self) -> None:
        self._typed, self._sign = 0, 1

    def paste(self, text: str) -> bool:
        number = read_signed(text.strip())
        if number not in self._numbers:
            raise self._out_of_range(number)
        self.step(self._numbers.index(number) - self.index)
        self.arrive()
        return True

    def _out_of_range(self, number: int) -> SetupError:
        from dicebox.pages.forms import out_of_range  # the first frame needs no form

        return out_of_range(self._numbers, number)

    def _type(self, digit: int) -> None:
        number = 10 * self._typed + self._sign * digit
        if not min(0, self._numbers[0]) <= number <= self._numbers[-1]:
            self.arrive()
            raise self._out_of_range(number)
        self._typed = number
        if number in self._numbers:
            self.step(self._numbers.index(number) - self.index)

    def _type_minus(self) -> None:
        self._typed, self._sign = 0, -1

    def commands(self) -> list[Command]:
        return [
            *super().commands(),
            *([hidden("-", self._type_minus)] if self._numbers[0] < 0 else []),
            *(hidden(str(digit), partial(self._type, digit)) for digit in range(10)),
            hidden("backspace", self.arrive),
        ]


class Checklist(Field):
    """Any number of a few values, in columns."""

    COLUMNS = 3

    def __init__(self, options: Sequence[tuple[str, str]], chosen: Collection[str]) -> None:
        super().__init__(self._paint_list)
        self.offer(options, chosen)

    def offer(self, options: Sequence[tuple[str, str]], chosen: Collection[str]) -> None:
        self.options, self.value, self.cursor = options, set(chosen), 0
        self.styles.height = -(-len(options) // self.COLUMNS)

    def move(self, by: int) -> None:
        self.cursor = (self.cursor + by) % len(self.options)

    def toggle(self, place: int) -> None:
        self.take_focus()
        self.cursor = place
        self.value ^= {self.options[place][0]}

    def toggle_all(self) -> None:
        everything = {key for key, _label in self.options}
        self.value = set() if self.value == everything else everything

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
            ink = "text" if key in self.value else "muted"
            if self.focused and place == self.cursor:
                ink = "bold ground on accent"
            cell.write(0, 0, (f"{'✓' if key in self.value else '·'} {label}", ink))
            cell.target(0, 0, width, 1, partial(self.toggle, place))


class Row(Horizontal):
    """A label and its fields."""

    DEFAULT_CSS = """
    Row { height: auto; }
    Row > Panel { height: 1; }
    """

    def __init__(self, label: str, *fields: Widget, width: int = LABEL_WIDTH) -> None:
        panel = Panel(lambda canvas: canvas.write(0, 0, (label, "muted")))
        panel.styles.width = width
        super().__init__(panel, *fields)
        self.fields = fields
