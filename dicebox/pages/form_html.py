"""Any form as HTML, and what was typed into it as its values."""

from collections.abc import Iterator, Mapping
from typing import Any
from zlib import crc32

from dicebox.core.language import _
from dicebox.pages.controls import Click
from dicebox.pages.forms import Form, FormField, Values
from dicebox.pages.html import draw_page
from dicebox.pages.markup import Attribute, Content, Html, join, tag
from dicebox.pages.parts import name
from dicebox.pages.report import Page

MENU = 50  # the most counts that a menu offers
UNSET = "#"  # in the menu of a field that follows the others


class OpenForm:
    """It is drawn from what was typed, so that a redraw loses nothing.

    `do` is the tap that sends it. Where forms share a screen, their inputs' names start with it.

    >>> hits = FormField("hits", "Hits", "number", 1, numbers=range(9))
    >>> form = OpenForm(Form("Foe", "Add", [hits], dict))
    >>> form.typed = {"hits": " 3"}
    >>> form.send()
    {'hits': 3}
    """

    def __init__(self, form: Form, do: str = "send") -> None:
        self.form, self.do, self._prefix = form, do, "" if do == "send" else f"{do}."
        self.typed: Mapping[str, str] = {}
        self.preview: Page | str = ""  # or why there is none
        self._rows = {field.key: len(field.value) for field in form.fields if field.shape == "rows"}

    @property
    def identity(self) -> str:
        """The same for as long as it asks the same thing."""
        form = self.form
        return f"{self.do} {_digest(form.title, form.verb, form.notes, *form.state.splitlines())}"

    @property
    def as_draft(self) -> dict[str, Attribute]:
        """For the element around its fields, so that the browser keeps what is typed in them."""
        is_live = self.form.preview is not None
        return {"data_draft": self.identity, "data_sent_by": self.do, "data_live": is_live}

    @property
    def unsent(self) -> dict[str, str]:
        """What `resume` needs beside the fields on show: its rows, and what a keypad has typed."""
        keyed = [self.name_of(f) for f in self.form.fields if f.shape in ("faces", "mark")]
        rows = {f"#{key}": str(count) for key, count in self._rows.items()}
        return {f"#{self.do}": self.identity, **rows} | {
            k: self.typed[k] for k in keyed if k in self.typed
        }

    def resume(self, unsent: Mapping[str, str]) -> bool:
        """Go on from what was left in this same form."""
        if is_same := unsent.get(f"#{self.do}") == self.identity:
            self.typed = unsent
            for key, count in self._rows.items():
                self.add_rows(key, read_count(unsent.get(f"#{key}", ""), count) - count)
        return is_same

    def add_rows(self, key: str, count: int) -> None:
        for field in self.form.fields:
            if field.key == key and key in self._rows and self._rows[key] + count in field.numbers:
                self._rows[key] += count

    # Reading.

    def name_of(self, field: FormField) -> str:
        return self._prefix + field.key

    def send(self) -> Any:
        return self.form.send(self.given)

    @property
    def given(self) -> Values:
        return {f.key: self._value(f) for f in self._fields if not self._follows(f)}

    @property
    def _fields(self) -> list[FormField]:
        chosen = {f.key: self._value(f) for f in self.form.fields if f.shape == "one"}
        return [field.given(chosen) for field in self.form.fields]

    def _follows(self, field: FormField) -> bool:
        return bool(field.follows) and self.typed.get(self.name_of(field), UNSET) == UNSET

    def _value(self, field: FormField) -> Any:
        key = self.name_of(field)
        match field.shape:
            case "rows":
                return [self._row(field, at) for at in range(self._rows[field.key])]
            case "some" if self.typed.get(f"{key}-", "") not in ("", _digest(*field.choices)):
                return field.value  # the ticks were for other choices
            case "some" if any(typed.startswith(f"{key}-") for typed in self.typed):
                return [choice for choice in field.choices if f"{key}-{choice}" in self.typed]
            case "one" if key in self.typed:
                return dict(_options(field)).get(self.typed[key], self.typed[key])
            case "number" | "pool":
                return self.typed.get(key, "").strip() or field.value
        return self.typed.get(key, field.value)

    def _row(self, field: FormField, at: int) -> tuple[Any, ...]:
        """Where some rows are needed, one with no name gets the name that its blank shows."""
        who, *others = self._cells(field, at)
        made_up = who.hint if field.numbers.start else ""
        return self._value(who).strip() or made_up, *map(self._value, others)

    def _cells(self, field: FormField, at: int) -> Iterator[FormField]:
        who, *others = field.columns
        made_up = f"{who.value} {at + 1}"
        given, *values = field.value[at] if field.value[at:] else ("", *(c.value for c in others))
        yield who._replace(
            key=f"{who.key}{at}", label=made_up, hint=made_up, value=given * (given != made_up)
        )
        for column, value in zip(others, values, strict=True):
            yield column._replace(
                key=f"{column.key}{at}", label=f"{column.label} ({made_up})", value=value
            )

    # Drawing.

    @property
    def menu(self) -> FormField | None:
        """The field of a form that is one choice, where a tap on it sends the form."""
        fields = self.form.fields
        return fields[0] if len(fields) == 1 and fields[0].shape == "one" else None

    def button(self) -> Html | None:
        return None if self.menu else Click(self.do).button(".button.primary", self.form.verb)

    def inline(self) -> Html:
        """On one line, among others."""
        title = " ".join([self.form.title, *self.form.notes]).strip()
        inputs = (
            self._labelled(field)
            if field.shape == "number"
            else self._control(field._replace(hint=field.hint or field.label))
            for field in self.form.fields
        )
        return tag(
            "div.fields",
            inputs,
            Click(self.do).button(".button", self.form.verb),
            role="group",
            aria_label=self.form.title,
            title=title,
            data_action=self.do,
            **self.as_draft,
        )

    def notes(self) -> Content:
        return [tag("p.form-note", name(note)) for note in self.form.notes if note]

    def body(self) -> Content:
        """The fields that are seldom set are folded away."""
        if menu := self.menu:
            options = ((Click(self.do, text), menu.choices[c]) for text, c in _options(menu))
            return tag(
                "div.menu", (click.button(".button", name(label)) for click, label in options)
            )
        fields = self._fields
        seldom = [*(self._labelled(f) for f in fields if f.seldom), *self._seldom_columns()]
        more = tag("summary", _("More options")), tag("div.fold-in", seldom)
        return [
            self._preview(),
            [self._labelled(field) for field in fields if not field.seldom],
            tag("details.fold", more) if seldom else None,
        ]

    def _preview(self) -> Content:
        seen = self.preview
        drawn = tag("p.form-note", seen) if isinstance(seen, str) else draw_page(seen)
        return tag("div.preview", drawn, role="status") if self.form.preview else None

    def _labelled(self, field: FormField) -> Html:
        if field.editor:
            edit = Click("edit", field.key).button(".button", field.editor.label)
            return tag(
                "div.edited", self._labelled(field._replace(editor=None)), edit, data_live=True
            )
        if field.shape == "rows":
            rows = (self._line(field, at) for at in range(self._rows[field.key]))
            return tag("section", self._stepper(field), rows)
        if field.shape == "some":
            return tag("section", tag("h2", field.label), self._control(field))
        return tag("label.field", tag("span", name(field.label)), self._control(field))

    def _line(self, field: FormField, at: int) -> Html:
        return tag("div.inline", (self._control(c) for c in self._cells(field, at) if not c.seldom))

    def _seldom_columns(self) -> Iterator[Html]:
        for field in self.form.fields:
            for place, column in enumerate(field.columns):
                if column.seldom:
                    rows = (list(self._cells(field, at)) for at in range(self._rows[field.key]))
                    lines = (
                        tag("div.inline", tag("span", row[0].label), self._control(row[place]))
                        for row in rows
                    )
                    yield tag("section", tag("h2", column.label), lines)

    def _stepper(self, field: FormField) -> Html:
        def step(do: str, sign: str, by: int) -> Html:
            click = Click(do, field.key, f"{field.label} {sign}")
            return click.button(".button", sign, disabled=count + by not in field.numbers)

        count, heading = self._rows[field.key], tag("h2", field.label)
        if len(field.numbers) < 2:
            return heading
        return tag(
            "div.counter",
            heading,
            step("fewer", "−", -1),
            tag("output", count),
            step("more", "+", 1),
        )

    def _control(self, field: FormField) -> Html:
        key, value, numbers = self.name_of(field), self._value(field), field.numbers
        more: dict[str, Attribute] = {"maxlength": field.longest, "placeholder": field.hint}
        match field.shape:
            case "some":
                ticks = (
                    _tick(f"{key}-{c}", label, on=c in value) for c, label in field.choices.items()
                )
                shown = tag("input", type="hidden", name=f"{key}-", value=_digest(*field.choices))
                return tag("div.ticks", shown, ticks)
            case "one":
                follows = self._follows(field)
                options = [
                    (text, field.choices[choice], choice == value and not follows)
                    for text, choice in _options(field)
                ]
                unset = [(UNSET, field.hint, follows)] if field.follows else []
                return _select(key, field.label, unset + options)
            case "number" if field.words is not str and (numbers.start > 0 or len(numbers) <= MENU):
                counts = sorted({*numbers[:MENU], field.value})
                return _select(
                    key,
                    field.label,
                    [(str(n), field.words(n), str(n) == str(value)) for n in counts],
                )
            case "number":
                more = {"type": "number", "min": numbers[0], "max": numbers[-1]}
            case "pool":
                value, more = (
                    f"{value}d6" if isinstance(value, int) else value,
                    {"autocapitalize": "off"},
                )
            case "faces":
                more["inputmode"] = "numeric"
        sends = None if self._rows else self.do  # Enter in a list of names is for the next name
        suggested = field.choices.values() if field.shape == "text" else ()
        known = tag("datalist", (tag("option", value=text) for text in suggested), id=f"{key}s")
        entry = tag(
            "input",
            list=f"{key}s" if suggested else None,
            name=key,
            value=str(value),
            aria_label=field.label,
            autocomplete="off",
            data_submit=sends,
            **more,
        )
        return join([entry, known]) if suggested else entry


def read_count(text: str, otherwise: int) -> int:
    return int(text) if text.isdecimal() and len(text) < 10 else otherwise


def _digest(*parts: object) -> str:
    return f"{crc32(repr(parts).encode()):x}"


def _options(field: FormField) -> list[tuple[str, Any]]:
    """Each choice, after the text that stands for it in a menu. A number outlasts a longer menu."""
    return [
        (c if isinstance(c, str) else f"#{c if type(c) is int else at}", c)
        for at, c in enumerate(field.choices)
    ]


def _select(key: str, label: str, options: list[tuple[str, str, bool]]) -> Html:
    drawn = (tag("option", words, value=value, selected=on) for value, words, on in options)
    return tag("select", drawn, name=key, aria_label=label)


def _tick(key: str, label: str, *, on: bool) -> Html:
    return tag("label.tick-box", tag("input", type="checkbox", name=key, checked=on), name(label))
