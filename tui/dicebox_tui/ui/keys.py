"""Key maps as data."""

from collections.abc import Iterable

from attrs import frozen
from textual.events import Key

from dicebox.language import _
from dicebox_tui.ui.canvas import Action

# AZERTY's digit row, unshifted, in France and then where Belgium and Apple differ.
_AZERTY = dict(zip("&é\"'(-è_çà§!", "123456789068", strict=True))


@frozen
class Command:
    """What some keys do. Commands with one `cap` and `label` share a place in the footer."""

    keys: str  # separated by spaces
    label: str
    action: Action
    cap: str = ""  # how the footer writes the keys; the first key if left out
    shown: bool = True

    @property
    def written(self) -> str:
        return self.cap or key_cap(self.keys.split()[0])


def hidden(keys: str, action: Action) -> Command:
    return Command(keys, "", action, shown=False)


def key_cap(key: str) -> str:
    caps = {
        "enter": _("Enter"),
        "space": _("Space"),
        "escape": _("Esc"),
        "backspace": _("Backspace"),
        "tab": "Tab",
        "left": "←",
        "right": "→",
        "up": "↑",
        "down": "↓",
    }
    return caps.get(key, key)


def key_name(event: Key) -> str:
    """One name for a key, whatever Caps Lock and the keyboard's layout."""
    if not event.is_printable or event.key == "space" or not event.character:
        return event.key
    character = event.character.lower()
    return _AZERTY.get(character, character)


def find_command(commands: Iterable[Command], key: str) -> Command | None:
    return next((command for command in commands if key in command.keys.split()), None)
