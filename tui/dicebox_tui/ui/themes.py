"""Themes, and the inks that a canvas takes from them."""

from functools import cache

from rich.style import Style
from textual.color import Color
from textual.theme import Theme

OWN_THEMES = (
    Theme(
        name="midnight",
        primary="#82aaff",
        secondary="#c099ff",
        accent="#ffc777",
        foreground="#d5dcf7",
        background="#1a1c2c",
        surface="#222539",
        panel="#2b2e45",  # a shade lighter turns teal in 256 colours
        success="#9ee58b",
        warning="#ff9e64",
        error="#ff757f",
    ),
    Theme(
        name="felt",
        primary="#8fe3c0",
        secondary="#f5a9d0",
        accent="#ffd866",
        foreground="#eef5e9",
        background="#0f3325",
        surface="#143f2f",
        panel="#1b503c",
        success="#b5f07a",
        warning="#ffb070",
        error="#ff8a80",
    ),
    Theme(
        name="paper",
        primary="#1f5fbf",
        secondary="#8a3fb5",
        accent="#a85d00",
        foreground="#2b2a33",
        background="#f7f3ea",
        surface="#eee8da",
        panel="#e2dac7",
        success="#2c7a35",
        warning="#b8500f",
        error="#c22b3a",
        dark=False,
    ),
    # The sixteen colours of a console, exactly, so that none is rounded into its background.
    Theme(
        name="console",
        primary="#55ffff",
        secondary="#ff55ff",
        accent="#ffff55",
        foreground="#ffffff",
        background="#000000",
        surface="#000000",
        panel="#0000aa",
        success="#55ff55",
        warning="#ffff55",
        error="#ff5555",
    ),
)
THEMES = ("midnight", "felt", "paper", "nord", "gruvbox", "dracula", "catppuccin-latte", "console")
SEAT_COLOURS = ("primary", "secondary", "good", "warn", "bad", "accent")


def seat_ink(seat: int) -> str:
    return SEAT_COLOURS[seat % len(SEAT_COLOURS)]


class Palette:
    """Turns an ink such as "bold accent on bar" into a style."""

    def __init__(self, theme: Theme) -> None:
        def colour(value: str | None) -> Color:
            return Color.parse(value or theme.primary)

        ground, text = colour(theme.background), colour(theme.foreground)
        self._colours = {
            "ground": ground,
            "bar": colour(theme.panel),
            "text": text,
            "muted": ground.blend(text, 0.66),
            "faint": ground.blend(text, 0.34),
            "primary": colour(theme.primary),
            "secondary": colour(theme.secondary),
            "accent": colour(theme.accent),
            "good": colour(theme.success),
            "warn": colour(theme.warning),
            "bad": colour(theme.error),
            "die": Color.parse("#f6f2e8") if theme.dark else text,
            "white": Color(255, 255, 255),  # these two for a QR code, in any theme
            "black": Color(0, 0, 0),
            "gold": Color.parse("#ffd24a" if theme.dark else "#a87b00"),
            "silver": Color.parse("#c5ccd8" if theme.dark else "#6f7885"),
            "bronze": Color.parse("#dd925a" if theme.dark else "#9c5522"),
        }
        self.ground = ground
        self.style = cache(self._style)

    def _style(self, ink: str) -> Style:
        front, _, back = ink.partition(" on ")
        *effects, name = front.split()
        return Style(
            color=self._colours[name].rich_color,
            bgcolor=self._colours[back or "ground"].rich_color,
            bold="bold" in effects or None,
            strike="strike" in effects or None,
        )
