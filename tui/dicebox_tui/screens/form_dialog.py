"""The dialog that draws any form."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from rich.cells import cell_len
from textual.widget import Widget

from dicebox.pages.forms import Form, FormField, Values
from dicebox.play.outcomes import Outcome
from dicebox_tui.screens.preview import Preview
from dicebox_tui.ui.base_app import BaseApp
from dicebox_tui.ui.canvas import Action, wrap
from dicebox_tui.ui.dialogs import Confirm, Dialog, FieldsDialog
from dicebox_tui.ui.fields import LABEL_WIDTH, Checklist, Choice, Counter, Following, Row
from dicebox_tui.ui.keys import Command
from dicebox_tui.ui.list_screen import ListScreen
from dicebox_tui.ui.panel import Panel
from dicebox_tui.ui.roster import Roster
from dicebox_tui.ui.text_field import TextField

WIDEST, MARGIN = 78, 4  # of the box, and its borders and padding

Entry = TextField | Choice[Any] | Checklist | Roster  # each has a `value`


def dialog_for(app: BaseApp, form: Form, done: Action) -> Dialog:
    """A question, a menu, or else rows of fields."""

    def send(values: Values) -> None:
        app.present(form.send(values), done)

    match form.fields:
        case []:
            dialog: Dialog = Confirm(form.title, " ".join(form.notes), form.verb, partial(send, {}))
        case [FormField(shape="one") as field] if not form.notes:
            values, labels = list(field.choices), list(field.choices.values())
            dialog = ListScreen(
                form.title,
                len(values),
                lambda at: [(labels[at], "text")],
                lambda at: send({field.key: values[at]}),
                start=values.index(field.value),
                verb=form.verb,
            )
        case _:
            dialog = FormDialog(form, done)
    if back := form.back:
        dialog.after_cancel = lambda: app.present(back(), done)
    return dialog


class FormDialog(FieldsDialog):
    """It stays until its work is done, so that a refusal or a "no" loses nothing typed."""

    def __init__(self, form: Form, done: Action = lambda: None) -> None:
        super().__init__(form.title, form.verb)
        self.form, self._done = form, done
        self.entries = {field.key: self.entry_for(field) for field in form.fields}
        self._preview = Preview(form) if form.preview else None

    def entry_for(self, field: FormField) -> Entry:
        match field.shape:
            case "one" if follows := field.follows:
                return Following(list(field.choices.items()), lambda: follows(self._given()))
            case "one" if field.editor:
                choice = _choice(field, field.value)
                choice.edit = Command("e", field.editor.label, partial(self._edit, field.key))
                return choice
            case "one" | "number" | "pool":
                return _choice(field, field.value)
            case "some":
                return Checklist(list(field.choices.items()), field.value)
            case "rows":
                name, *others = field.columns
                blank = tuple(column.value for column in field.columns)
                choices = partial(_choices, others)
                return Roster(
                    field.label, field.value, blank, choices, name.hint, field.numbers[-1]
                )
        return TextField(field.value, field.hint, field.longest)

    def rows(self) -> Iterable[Widget]:
        yield from map(self._note, self.form.notes)
        width = max(LABEL_WIDTH, *(cell_len(field.label) + 1 for field in self.form.fields))
        for field, entry in zip(self.form.fields, self.entries.values(), strict=True):
            yield entry if isinstance(entry, Roster) else Row(field.label, entry, width=width)
        yield from filter(None, [self._preview])

    def redraw(self) -> None:
        given = self._given()
        for field in self.form.fields:
            if field.offers and isinstance(ticks := self.entries[field.key], Checklist):
                now = field.given(given)
                if (options := list(now.choices.items())) != ticks.options:
                    is_same = now.choices.keys() == dict(ticks.options).keys()
                    ticks.offer(options, ticks.value if is_same else now.value)
        if self._preview:
            self._preview.follow(self.base_app, given)
        super().redraw()

    def _note(self, text: str) -> Panel:
        panel = Panel(lambda canvas: canvas.paragraph(0, text, "muted"))
        panel.styles.height = len(wrap(text, min(WIDEST, self.app.size.width) - MARGIN))
        return panel

    def first_field(self) -> Widget:
        entry = self.entries[self.form.first or self.form.fields[0].key]
        return entry.first_name if isinstance(entry, Roster) else entry

    def _given(self) -> Values:
        return {
            key: entry.value
            for key, entry in self.entries.items()
            if not (isinstance(entry, Following) and entry.follows)
        }

    def submit(self) -> None:
        self._present(self.form.send(self._given()))

    def _edit(self, key: str) -> None:
        self._present(self.form.edit(key, self._given()))

    def _present(self, outcome: Outcome) -> None:
        if isinstance(outcome, Form) and outcome.state:
            self.close_then(partial(self.base_app.present, outcome, self._done))
        else:
            self.base_app.present(outcome, partial(self.close_then, self._done))


def _choices(columns: Sequence[FormField], *values: Any) -> list[Choice[Any]]:
    return list(map(_choice, columns, values))


def _choice(field: FormField, value: Any) -> Choice[Any]:
    if field.shape == "pool":
        from dicebox_tui.tabs.sixes.pool_field import PoolField

        return PoolField(value, field.words)
    if field.shape == "number":
        return Counter(field.numbers, value, field.words)
    return Choice(list(field.choices.items()), value)
