"""A list of names that grows as it is filled in, each with a few choices beside it."""

from collections.abc import Callable, Sequence
from typing import Any

from textual.app import ComposeResult
from textual.containers import VerticalGroup

from dicebox.core.names import MAX_NAME_LENGTH
from dicebox_tui.ui.fields import Choice, Row, TextField
from dicebox_tui.ui.panel import app_of

Line = tuple[Any, ...]  # a name, then the value of each choice


class Roster(VerticalGroup):
    """The last row is blank, to add a name. A row whose name is cleared is left out."""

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
        self._rows: list[tuple[TextField, Sequence[Choice[Any]]]] = []
        self._first = [self._row(line) for line in [*lines, ("", *blank[1:])][:most]]

    @property
    def lines(self) -> list[Line]:
        return [
            (name.value, *(choice.value for choice in choices))
            for name, choices in self._rows
            if name.value.strip()
        ]

    def compose(self) -> ComposeResult:
        yield from self._first

    def _row(self, line: Line) -> Row:
        name, choices = (
            TextField(line[0], self._invitation, MAX_NAME_LENGTH),
            self._choices(*line[1:]),
        )
        name.on_change = self._grow
        for choice in choices:
            choice.on_step = lambda: self._name_blank_row(name)
        self._rows.append((name, choices))
        return Row(self._label if len(self._rows) == 1 else "", name, *choices)

    def _name_blank_row(self, name: TextField) -> None:
        """Changing a choice on a blank row adds it, under a made-up name."""
        if not name.value.strip():
            taken = {line[0] for line in self.lines}
            names = (f"{self._blank[0]} {number}" for number in range(1, self._most + 2))
            name.value = next(free for free in names if free not in taken)
            self._grow()

    def _grow(self) -> None:
        if self._rows[-1][0].value.strip() and len(self._rows) < self._most:
            app_of(self).before_next_key(self.mount(self._row(("", *self._blank[1:]))))
