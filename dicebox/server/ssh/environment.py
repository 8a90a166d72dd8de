"""What a client may say of its terminal and language. Its locale need not exist on the host."""

import re
from collections.abc import Mapping

from dicebox.pages.glyphs import Glyphs

ALLOWED = (
    "LANG",
    "LANGUAGE",
    "LC_ALL",
    "LC_CTYPE",
    "LC_MESSAGES",
    "LC_NUMERIC",
    "COLORTERM",
    "NO_COLOR",
)
_PLAIN = re.compile(rb"[A-Za-z0-9_.@:+-]{1,64}")
# ssh does not send COLORTERM unless told to, and these names say nothing of colours.
_TRUE_COLOUR = ("alacritty", "foot", "wezterm", "xterm-ghostty", "xterm-kitty", "xterm-direct")


def client_environment(sent: Mapping[bytes, bytes], terminal: str | None) -> dict[str, str]:
    values = {name: sent.get(name.encode(), b"") for name in ALLOWED}
    values["TERM"] = (terminal or "").encode()
    kept = {name: value.decode() for name, value in values.items() if _PLAIN.fullmatch(value)}
    return ({"COLORTERM": "truecolor"} if terminal in _TRUE_COLOUR else {}) | kept


def client_glyphs(environment: Mapping[str, str]) -> Glyphs:
    """A client that sends no locale, as on Windows, is taken to speak UTF-8."""
    names, term = ("LC_ALL", "LC_CTYPE", "LANG"), environment.get("TERM", "")
    locale = next((environment[name] for name in names if name in environment), "utf")
    if "utf" not in locale.lower() or term.startswith("vt"):
        return Glyphs.ASCII
    return Glyphs.CONSOLE if term.startswith("linux") else Glyphs.UNICODE
