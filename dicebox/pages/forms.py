"""A form as data: fields, their values and their checks. Each face has one piece that draws any."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from dicebox.core.errors import DiceboxError, SetupError, quote
from dicebox.core.language import explained
from dicebox.core.move import read_signed
from dicebox.core.names import MAX_NAME_LENGTH

if TYPE_CHECKING:
    from dicebox.pages.report import Page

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

# It takes a field's new value and choices, and a state that leads here. It gives the whole form.
Edited = Callable[[Any, Mapping[Any, str], str], "Form"]


class Editor(NamedTuple):
    """Further forms that make a field's value. `open` takes it, and the `state` of one or none."""

    label: str
    open: Callable[[Any, Edited, str], "Form"]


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
    offers: Callable[[Values], Mapping[Any, str]] | None = None  # `choices`, by earlier fields
    editor: Editor | None = None

    def given(self, values: Values) -> "FormField":
        """As it is beside these values. Choices that have changed are all ticked."""
        if self.offers is None:
            return self
        choices = self.offers(values)
        is_same = choices.keys() == self.choices.keys()
        return self._replace(choices=choices, value=self.value if is_same else list(choices))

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
    preview: Callable[[Values], "Page"] | None = None  # of what it would do; it pickles
    writes: bool = False  # whether its work uses the disk
    # One that an editor gives takes the place of the last, and can be made again from its `state`.
    state: str = ""
    back: Callable[[], "Form"] | None = None  # where it leads if it is cancelled

    def read(self, given: Values) -> Values:
        """A field that is left out keeps its value."""
        values: dict[str, Any] = {}
        for field in (field.given(values) for field in self.fields):
            values[field.key] = field.checked(given.get(field.key, field.value))
        for field in self.fields:
            if field.follows and field.key not in given:
                values[field.key] = field.follows(values)
        return values

    def send(self, given: Values) -> Any:
        """A `DiceboxError` should leave the form open."""
        return self.work(self.read(given))

    def peek(self, given: Values) -> Callable[[], "Page"]:
        """The work of its preview, for any thread or process."""
        assert self.preview is not None
        return partial(self.preview, self.read(given))

    def edit(self, key: str, given: Values, state: str = "") -> "Form":
        """Open a field's editor, which ends in this form with all that was given."""

        def done(value: Any, choices: Mapping[Any, str], state: str) -> Form:
            fields = [
                field._replace(value=value, choices=choices)
                if field.key == key
                else field.given(values)
                ._replace(value=values[field.key], follows=follows[field.key])
                .given({**values, key: value})
                for field in self.fields
            ]
            return self._replace(fields=fields, first=key, state=state)

        values = self.read(given)
        follows = {
            field.key: None if field.key in given else field.follows for field in self.fields
        }
        editor = next((field.editor for field in self.fields if field.key == key), None)
        if editor is None:
            raise SetupError("{value} is not among the choices", value=quote(key))
        return editor.open(values[key], done, state)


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


def preview_of(work: Callable[[], "Page"]) -> "Page | str":
    """What `Form.peek` gives, or why the form could not be sent as it is."""
    try:
        return work()
    except DiceboxError as error:
        return explained(error.reason)
