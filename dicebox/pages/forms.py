"""A form as data: fields, their values and their checks. Each face has one piece that draws any."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from dicebox.core.errors import SetupError, quote
from dicebox.core.move import read_signed
from dicebox.core.names import MAX_NAME_LENGTH

Values = Mapping[str, Any]  # by the fields' keys
FieldShape = Literal[
    "text",  # any, though `choices` are suggested
    "number",  # one of `numbers`
    "pool",  # a number of dice, or text such as 4d6 + 2d8
    "faces",  # text, for dice that have `sides`
    "mark",  # text, for one of `choices`, among which `None` is no mark
    "one",  # one of `choices`
    "some",  # a list of `choices`
    "rows",  # a list of tuples, which hold a name and then the other `columns`
]


class FormField(NamedTuple):
    """Its `shape` says which of the later members it uses."""

    key: str
    label: str
    shape: FieldShape = "text"
    value: Any = ""  # to begin with; in a column, that of a row which is added
    hint: str = ""  # shown while it is empty
    longest: int = MAX_NAME_LENGTH
    choices: Mapping[Any, str] = {}
    numbers: range = range(0)  # for rows and faces, how many there may be
    words: Callable[[Any], str] = str  # a number with its unit
    sides: Sequence[int] = ()
    columns: Sequence["FormField"] = ()
    seldom: bool = False  # a small screen may fold it away
    follows: Callable[[Values], Any] | None = None  # its value, until it is set by hand

    def checked(self, value: Any) -> Any:
        """The value as the form's work gets it. A row with no name is left out."""
        match self.shape:
            case "number":
                number = read_signed(value.strip()) if isinstance(value, str) else value
                if number not in self.numbers:
                    raise out_of_range(self.numbers, number)
                return number
            case "one" if value not in self.choices:
                raise SetupError("{value} is not among the choices", value=quote(value))
            case "some":
                return [choice for choice in self.choices if choice in value]
            case "rows":
                named = (zip(self.columns, row, strict=True) for row in value if row[0].strip())
                return [tuple(column.checked(cell) for column, cell in row) for row in named]
        return value


class Form(NamedTuple):
    """With no fields, it is a question that its `verb` says yes to."""

    title: str
    verb: str
    fields: Sequence[FormField]
    work: Callable[[Values], Any]  # it gives what comes next, as an action's work does
    notes: Sequence[str] = ()
    first: str = ""  # the key of the field to begin in, if not the top one

    def send(self, given: Values) -> Any:
        """A field that is left out keeps its value. A `DiceboxError` should leave the form open."""
        values = {
            field.key: field.checked(given.get(field.key, field.value)) for field in self.fields
        }
        for field in self.fields:
            if field.follows and field.key not in given:
                values[field.key] = field.follows(values)
        return self.work(values)


def question(title: str, text: str, verb: str, work: Callable[[], Any]) -> Form:
    """
    >>> question("Leave", "Leave the table?", "Leave", lambda: "gone").send({})
    'gone'
    """
    return Form(title, verb, (), lambda _values: work(), [text])


def out_of_range(numbers: range, number: int) -> SetupError:
    first, last = numbers[0], numbers[-1]
    return SetupError(
        "this goes from {first} to {last}, not {number}", first=first, last=last, number=number
    )
