"""Key maps as data. The footer, the help and the palette are all drawn from them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dicebox.core.language import _
from dicebox_tui.ui.canvas import Action

# AZERTY's digit row, unshifted, in France and then where Belgium and Apple differ.
_AZERTY = dict(zip("&é\"'(-è_çà§!", "123456789068", strict=True))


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


def as_digit(key: str) -> str:
    """The digit that AZERTY has on this key, or else the key."""
    return _AZERTY.get(key, key)


def find_command(commands: Iterable[Command], key: str) -> Command | None:
    """The first command that has the key, either as typed or as its digit."""
    names = {key, as_digit(key)}
    return next((c for c in commands if c.enabled and not names.isdisjoint(c.keys.split())), None)


def reachable(commands: Iterable[Command]) -> Iterator[Command]:
    """The enabled commands, without those whose first key an earlier one has taken."""
    taken: set[str] = set()
    for command in commands:
        keys = command.keys.split()
        if command.enabled:
            if taken.isdisjoint(keys[:1]):
                yield command
            taken.update(keys)
