"""Key maps as data. The footer, the help and the palette are all drawn from them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dicebox.core.errors import Message
from dicebox.core.language import _
from dicebox.play.typed import as_digit
from dicebox_tui.ui.canvas import Action


class Command(NamedTuple):
    """Something to do. Commands with one `cap` and `label` share a place in the footer.

    Some fifty are made for each key, and a tuple is the quickest to make.
    """

    keys: str  # separated by spaces; with none, the command is in the palette only
    label: str
    action: Action
    cap: str = ""  # how the footer writes the keys; the first key if left out
    shown: bool = True  # in the footer
    about: str = ""  # a longer label, for the help and the palette
    enabled: bool = True  # if not, only the help lists it
    refusal: Message | None = None  # why it cannot be done now, which each of its keys then says
    id: str = ""  # of the action that it does, if it is one

    @property
    def usable(self) -> bool:
        return self.enabled and self.refusal is None

    @property
    def key(self) -> str:
        """The first of its keys, which is the one that is shown."""
        return self.keys.partition(" ")[0]

    @property
    def written(self) -> str:
        return self.cap or key_cap(self.key)

    @property
    def described(self) -> str:
        return self.about or self.label


def hidden(keys: str, action: Action) -> Command:
    return Command(keys, "", action, shown=False)


def refused(keys: str, why: Message | None) -> Command:
    """Keys that do nothing here but say why, unless another command has them."""
    return Command(keys, "", lambda: None, shown=False, enabled=False, refusal=why)


def key_cap(key: str) -> str:
    if len(key) == 1:
        return key
    caps = {
        "enter": _("Enter"),
        "space": _("Space"),
        "escape": _("Esc"),
        "backspace": _("Backspace"),
        "delete": _("Del"),
        "tab": "Tab",
        "left": "←",
        "right": "→",
        "up": "↑",
        "down": "↓",
    }
    return caps.get(key, key)


def find_command(commands: Iterable[Command], key: str) -> Command | None:
    """The first usable command that has the key, as typed or as a digit; else one that refuses."""
    names = {key, as_digit(key)}
    having = [command for command in commands if not names.isdisjoint(command.keys.split())]
    refusing = next((command for command in having if command.refusal), None)
    return next((command for command in having if command.usable), refusing)


def reachable(commands: Iterable[Command]) -> Iterator[Command]:
    """The usable commands, without those whose first key an earlier one has taken."""
    taken: set[str] = set()
    for command in commands:
        keys = command.keys.split()
        if command.usable:
            if taken.isdisjoint(keys[:1]):
                yield command
            taken.update(keys)
