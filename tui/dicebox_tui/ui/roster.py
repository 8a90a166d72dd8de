"""A list of names that grows as it is filled in, each with a few choices beside it."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.containers import VerticalGroup

from dicebox import SetupError
from dicebox.core.language import _
from dicebox.core.names import MAX_NAME_LENGTH, clean_name
from dicebox_tui.ui.fields import Choice, Row
from dicebox_tui.ui.panel import app_of
from dicebox_tui.ui.text_field import TextField

Line = tuple[Any, ...]  # a name, then the value of each choice


class NameField(TextField):
    """A name with its choices. `add` takes names that are pasted together."""

    def __init__(
        self,
        name: str,
        invitation: str,
        choices: Sequence[Choice[Any]],
        add: Callable[["NameField", list[str]], object],
    ) -> None:
        super().__init__(name, invitation, MAX_NAME_LENGTH)
        self.choices, self._add = choices, add

    def paste(self, text: str) -> None:
        names = [name for name in re.split(r"[\r\n\t]+", text) if name.strip()]
        if len(names) > 1:
            self._add(self, [clean_name(name) for name in names])
        else:
            super().paste(text)


class Roster(VerticalGroup):
    """The last row is blank, to add a name. A row whose name is cleared is left out.

    A choice that is `None` on the blank row, as the bot is, belongs to the name beside it, and
    goes when that name is typed over.
    """

    DEFAULT_CSS = """
    Roster { margin-bottom: 1; }
    Roster TextField { max-width: 26; margin-right: 2; }
    """

    def __init__(
        self,
        label: str,
        lines: Sequence[Line],
        blank: Line,
        choices: Callable[..., Sequence[Choice[Any]]],
        invitation: str,
        most: int,
    ) -> None:
        super().__init__()
        self._label, self._blank, self._choices = label, blank, choices
        self._invitation, self._most = invitation, most
        self._names: list[NameField] = []
        self._first = [self._row(line) for line in [*lines, ("", *blank[1:])][:most]]

    @property
    def value(self) -> list[Line]:
        return [
            (field.value, *(choice.value for choice in field.choices))
            for field in self._names
            if field.value.strip()
        ]

    @property
    def first_name(self) -> NameField:
        return self._names[0]

    def compose(self) -> ComposeResult:
        yield from self._first

    def _row(self, line: Line) -> Row:
        field = NameField(line[0], self._invitation, self._choices(*line[1:]), self._add_names)
        field.on_change = partial(self._renamed, field, line)
        for choice in field.choices:
            choice.on_step = partial(self._chosen, field)
        self._names.append(field)
        return Row(self._label if len(self._names) == 1 else "", field, *field.choices)

    def _renamed(self, field: NameField, line: Line) -> None:
        for choice, first, blank in zip(field.choices, line[1:], self._blank[1:], strict=False):
            if blank is None and first is not None:
                choice.value = first if field.value.strip() == line[0] else None
                if choice.value is None and field.value.strip():
                    text = _(
                        "A person now has {name}'s seat. Tab, then →, brings a bot back.",
                        name=line[0],
                    )
                    app_of(self).notice(text, "accent")
        self._grow()

    def _chosen(self, field: NameField) -> None:
        """A choice made by hand stays. On a blank row, it adds the row under a made-up name."""
        field.on_change = self._grow
        if not field.value.strip():
            taken = {line[0] for line in self.value}
            names = (f"{self._blank[0]} {number}" for number in range(1, len(taken) + 2))
            field.value = next(free for free in names if free not in taken)
            self._grow()

    def _add_names(self, field: NameField, names: list[str]) -> None:
        """The names fill this row and the next ones, as in a spreadsheet."""
        start = self._names.index(field)
        if start + len(names) > self._most:
            raise SetupError(
                "you pasted {count} names, and there is room for {room}",
                count=len(names),
                room=self._most - start,
            )
        for place, name in enumerate(names, start):
            self._names[place].value = name
            self._names[place].on_change()

    def _grow(self) -> None:
        if self._names[-1].value.strip() and len(self._names) < self._most:
            app_of(self).before_next_key(self.mount(self._row(("", *self._blank[1:]))))
