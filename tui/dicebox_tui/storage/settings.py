"""A person's preferences."""

from attrs import frozen

SETTINGS_FILE = "settings.json"


@frozen
class Settings:
    """An empty `language` follows the locale, and an empty `theme` suits the terminal."""

    format: int = 1
    tab: str = ""
    language: str = ""
    theme: str = ""
    animation: bool = True
    win_bar: bool = True
    name: str = ""
    tutor: bool = False
    repeat_puzzles: bool = False
