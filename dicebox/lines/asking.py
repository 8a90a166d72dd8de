"""Asking any form in lines, one question at a time."""

from collections.abc import Generator, Iterator, Mapping
from typing import Any

from dicebox.core.errors import DiceboxError, SetupError, quote
from dicebox.core.language import _, explained, sentence
from dicebox.core.move import Move
from dicebox.core.names import folded
from dicebox.lines.telling import Say
from dicebox.lines.words import means
from dicebox.pages.forms import Form, FormField
from dicebox.pages.sentences import without_signs

CHOICES_AT_A_TIME = 6
SHORT_LIST = 100  # characters, up to which the choices share a line

Steps = Generator[None, str, Any]  # it yields for each line, and returns a value


class Cancelled(Exception):
    pass


class Editing(Exception):
    """The person wants the editor of the field whose key it holds."""


class Asker:
    """`ahead` holds values that followed the command, with commas between. They ask nothing.

    >>> form = Form("Foe", "Add", [FormField("name", "Name"), FormField("mood", "Mood")], dict)
    >>> asker = Asker(form, print, "Ogre, sad, and wet")
    >>> asker.hear(None), asker.values
    (True, {'name': 'Ogre', 'mood': 'sad, and wet'})
    """

    def __init__(self, form: Form, say: Say, ahead: str = "") -> None:
        self.form, self._say, self.ahead = form, say, ahead
        self.values: dict[str, Any] = {}  # those that were set by hand
        self._offered: dict[str, Mapping[Any, str]] = {}  # when they were set
        self.is_spoken = not ahead
        self.start_over()

    def start_over(self) -> None:
        """Ask it all again, from the values given so far."""
        self._keeps_the_rest = False
        self._steps = self._fields() if self.form.fields else self._yes_or_no()

    def hear(self, line: str | None) -> bool:
        """Take a line, or `None` to begin. It gives whether the form is filled in."""
        try:
            next(self._steps) if line is None else self._steps.send(line)
        except StopIteration:
            return True
        return False

    def _tell(self, *lines: str) -> None:
        if self.is_spoken and not self._keeps_the_rest:
            self._say(*map(without_signs, lines))

    def _line(self, *, takes_commas: bool = False) -> Steps:
        if not self.is_spoken:
            line, _comma, rest = (self.ahead, "", "") if takes_commas else self.ahead.partition(",")
            line, self.ahead = line.strip(), rest.strip()
        elif self._keeps_the_rest:
            line = ""
        elif means(line := (yield), "cancel"):
            raise Cancelled
        if self._is_long and means(line, "ok"):
            self._keeps_the_rest, line = True, ""
        return line

    @property
    def _is_long(self) -> bool:
        return len(self.form.fields) > 1 or any(f.shape == "rows" for f in self.form.fields)

    def _yes_or_no(self) -> Steps:
        self._tell(*(self.form.notes if any(self.form.notes) else [f"{self.form.title}."]))
        while True:
            self._tell(_("Type yes or no."))
            if means(line := (yield from self._line()), "yes"):
                return
            if means(line, "no") or not self.is_spoken:
                raise Cancelled

    def _fields(self) -> Steps:
        form = self.form
        if self._is_long:
            how = _("An empty line keeps a value, ok keeps all the rest, and cancel goes back.")
            self._tell(sentence(form.title), how)
        self._tell(*form.notes)
        fields = sorted(form.fields, key=lambda field: field.key != form.first)
        for asked in fields:
            field = asked.given(self.values)
            if field.choices.keys() != self._offered.setdefault(field.key, field.choices).keys():
                self._offered[field.key] = field.choices
                self.values.pop(field.key, None)
            value = self.values.get(field.key, field.value)
            if field.follows and field.key not in self.values:
                value = field.follows({f.key: f.value for f in fields} | self.values)
            if field.shape == "rows":
                self.values[field.key] = yield from self._rows(field, value)
            elif typed := (yield from self._answer(field, value, is_last=asked is fields[-1])):
                [self.values[field.key]] = typed

    def _answer(self, field: FormField, value: Any, *, is_last: bool = False) -> Steps:
        """It gives a list with the new value, which is empty if the old one is kept."""
        pages, page = _pages(field), 0
        while True:
            self._tell(self._question(field, value) * (page == 0), *pages[page])
            line = yield from self._line(takes_commas=is_last and field.shape != "one")
            if len(pages) > 1 and means(line, "more") and self.is_spoken:
                page = (page + 1) % len(pages)
                continue
            if field.editor and means(line, "edit"):
                self.values[field.key] = value
                raise Editing(field.key)
            try:
                if line:
                    return [field.checked(_read(field, line))]
                if field.shape == "one" and value not in field.choices:
                    raise SetupError("choose one, or type cancel")
                return []
            except DiceboxError as error:
                if self._keeps_the_rest or not self.is_spoken:
                    raise
                self._say(explained(error))

    def _question(self, field: FormField, value: Any) -> str:
        label, shown = (
            field.label.rstrip("?").strip(),
            _shown(field, value) or field.hint.rstrip("…"),
        )
        said = _("{label}: {value}", label=label.rstrip("."), value=shown) if shown else field.label
        how = {
            "faces": _("Type the faces: {count} in all.", count=len(field.sides)) * (not value),
            "some": _("Type any of these, with commas between, or all, or none."),
        }.get(field.shape, "")
        how = how or (_("To change them, type edit.") if field.editor else "")
        way_out = "" if self._is_long else _("To go back, type cancel.")
        return " ".join(filter(None, [sentence(said), how, way_out]))

    def _rows(self, field: FormField, rows: list[tuple[Any, ...]]) -> Steps:
        """Row by row, so that a name can hold any sign."""
        name, *others = field.columns
        listed = ", ".join(row[0] for row in rows)
        self._tell(
            sentence(_("{label}: {value}", label=field.label, value=listed or _("none"))),
            _("To take one out, type none in place of the name.") * bool(rows),
        )
        old, new = list(rows), list[tuple[Any, ...]]()
        while old or len(new) < field.numbers[-1]:
            row = list(old.pop(0) if old else ("", *(column.value for column in others)))
            hint = _("add one, or go on with an empty line")
            asked = name._replace(label=f"{name.label} {len(new) + 1}", hint=hint)
            [row[0]] = (yield from self._answer(asked, row[0])) or [row[0]]
            if not row[0]:
                break
            if means(row[0], "none"):
                continue
            for at, column in enumerate(others, 1):
                asked = column._replace(label=f"{row[0]}, {column.label.lower()}")
                [row[at]] = (yield from self._answer(asked, row[at])) or [row[at]]
            new.append(tuple(row))
        return new


def _shown(field: FormField, value: Any) -> str:
    match field.shape:
        case "one":
            return field.choices.get(value, "")
        case "some" if len(value) == len(field.choices) > 1:
            return _("all")
        case "some":
            return ", ".join(field.choices[choice] for choice in value) or _("none")
    return field.words(value)


def _pages(field: FormField) -> list[list[str]]:
    """The numbered choices, a few at a time."""
    labels = field.choices.values() if field.shape in ("one", "some") else ()
    said = [_numbered(number, label.rstrip(".…")) for number, label in enumerate(labels, 1)]
    pages = []
    for start in range(0, len(said), CHOICES_AT_A_TIME):
        page = said[start : start + CHOICES_AT_A_TIME]
        left = len(said) - start - len(page)
        page += [_("{count} more: type more.", count=left)] * bool(left)
        pages.append([" ".join(page)] if len(" ".join(page)) <= SHORT_LIST else page)
    return pages or [[]]


def _numbered(number: int, label: str) -> str:
    return f"{label}." if label.split()[:1] == [str(number)] else f"{number}. {label}."


def _read(field: FormField, line: str) -> Any:
    match field.shape:
        case "one":
            return _choice(field.choices, line)
        case "some" if means(line, "all"):
            return list(field.choices)
        case "some" if means(line, "none"):
            return []
        case "some":
            parts = line.split() if line.replace(" ", "").isdecimal() else line.split(",")
            return [_choice(field.choices, part.strip()) for part in parts if part.strip()]
        case "pool" if line.isdecimal():
            return field._replace(shape="number").checked(line)
    return line


def _choice(choices: Mapping[Any, str], typed: str) -> Any:
    """By its number, its English key, its words, or a part of them that no other has."""
    wanted = folded(typed)

    def candidates() -> Iterator[list[Any]]:
        yield [key for number, key in enumerate(choices, 1) if str(number) == wanted]
        yield [k for k in choices if isinstance(k, str | Move) and folded(str(k)) == wanted]
        yield [key for key, label in choices.items() if folded(label) == wanted]
        if not wanted.isdecimal():  # or a number past the last would pick a throw with that face
            yield [key for key, label in choices.items() if wanted in folded(without_signs(label))]

    match next(filter(None, candidates()), []):
        case [key]:
            return key
        case []:
            raise SetupError("{value} is not among the choices", value=quote(typed))
    raise SetupError("{value} fits several choices: type a number", value=quote(typed))
