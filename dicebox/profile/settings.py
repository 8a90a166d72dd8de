"""A person's preferences."""

from attrs import field, frozen

from dicebox.core.errors import SetupError
from dicebox.core.names import clean_name
from dicebox.profile.folder import Stored


def _usable(name: str) -> str:
    """A name that no game would take is no name."""
    try:
        return clean_name(name)
    except SetupError:
        return ""


@frozen
class Settings:
    """An empty `language` follows the locale, and an empty `theme` suits the terminal."""

    format: int = 1
    tab: str = ""
    language: str = ""
    theme: str = ""
    animation: bool = True
    win_bar: bool = True
    name: str = field(default="", converter=_usable)
    tutor: bool = False
    repeat_puzzles: bool = False


SETTINGS = Stored("settings.json", Settings)
