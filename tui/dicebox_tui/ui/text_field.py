"""A line of text, edited at once.

Textual passes a letter to its field and Backspace round the app, through queues that let one
overtake the other. Here each key has had its whole effect before the next is read.
"""

from collections.abc import Callable

from textual import events
from textual.binding import Binding
from textual.widgets import Input

from dicebox import DiceboxError
from dicebox.core.names import is_control

_EDITING = {
    binding.key: binding.action
    for binding in Binding.make_bindings(Input.BINDINGS)
    if binding.action not in ("submit", "copy")
}


def edits(event: events.Key) -> bool:
    return event.is_printable or event.key in _EDITING


def insert(field: Input, text: str) -> None:
    """Put text at the cursor, in place of the selection, as one line."""
    line = " ".join(filter(None, text.splitlines())).replace("\t", " ")
    # Direction marks come along when a name is copied from a chat or a contact card.
    line = "".join(character for character in line if not is_control(character))
    if 0 < (field.max_length or 0) < len(field.value) - len(field.selected_text) + len(line):
        raise DiceboxError(
            "too long: this field takes {longest} characters at most", longest=field.max_length
        )
    field.replace(line, *field.selection)


async def edit(field: Input, event: events.Key) -> None:
    if event.is_printable:
        insert(field, event.character or "")
    else:
        await field.run_action(_EDITING[event.key])


class TextField(Input):
    """If `selected`, what is typed on arriving replaces the text; if not, it follows it."""

    DEFAULT_CSS = """
    TextField { width: 1fr; background: $surface; }
    TextField:focus { background: $panel; }
    """

    def __init__(
        self, value: str = "", placeholder: str = "", longest: int = 200, *, selected: bool = True
    ) -> None:
        super().__init__(
            value, placeholder, max_length=longest, select_on_focus=False, compact=True
        )
        self.cursor_blink = False  # a blink would write to the terminal for ever
        self.on_change: Callable[[], object] = lambda: None
        self._replaces = selected

    def arrive(self) -> None:
        """The focus has come."""
        self.select_all() if self._replaces else self.action_end()

    def paste(self, text: str) -> None:
        insert(self, text.strip())
