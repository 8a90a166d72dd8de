"""Users' own text: names, notes and seeds."""

import unicodedata
from collections.abc import Iterable

from dicebox.core.errors import Message, SetupError, quote

MAX_NAME_LENGTH = 32

# Control codes, lone surrogates and line breaks, then the codes that reverse a line's direction.
# Joiners stay allowed: Persian, Indic scripts and emoji need them.
_CONTROL_CATEGORIES = frozenset({"Cc", "Cs", "Zl", "Zp"})
_DIRECTION_CODES = frozenset(
    "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
)


def is_control(character: str) -> bool:
    return unicodedata.category(character) in _CONTROL_CATEGORIES or character in _DIRECTION_CODES


def printable(text: str) -> str:
    """Text from outside, such as a file name, with its control characters replaced."""
    return "".join("?" if is_control(character) else character for character in text)


def clean_text(what: Message, text: object, longest: int) -> str:
    """The text composed (NFC) and singly spaced, or a `SetupError` if it is unfit to show."""
    if not isinstance(text, str):
        raise SetupError("{what} must be text, not {value}", what=what, value=quote(text))
    if len(text) > 8 * longest:
        raise _too_long(what, text, longest)
    if any(map(is_control, text)):
        raise SetupError("{what} holds a control character: {value}", what=what, value=quote(text))
    cleaned = " ".join(unicodedata.normalize("NFC", text).split())
    if len(cleaned) > longest:
        raise _too_long(what, text, longest)
    if all(unicodedata.category(c) in ("Cf", "Mn", "Zs") for c in cleaned):
        raise SetupError("{what} is empty", what=what)
    return cleaned


def _too_long(what: Message, text: str, longest: int) -> SetupError:
    return SetupError(
        "{what} is too long ({longest} characters at most): {value}",
        what=what,
        longest=longest,
        value=quote(text),
    )


def clean_name(name: object) -> str:
    return clean_text(Message("a name"), name, MAX_NAME_LENGTH)


def name_key(name: str) -> str:
    """What two spellings of one name share, whatever their case, spacing or normal form."""
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())
    return " ".join("".join(c for c in folded if unicodedata.category(c) != "Cf").split())


def unique_names(names: Iterable[object]) -> tuple[str, ...]:
    cleaned: dict[str, str] = {}
    for name in map(clean_name, names):
        if name_key(name) in cleaned:
            raise SetupError("the name {name} is used twice", name=quote(name))
        cleaned[name_key(name)] = name
    return tuple(cleaned.values())


def find_name(name: object, names: Iterable[str]) -> str | None:
    """The one of `names` that `name` spells, if any."""
    if not isinstance(name, str):
        return None
    candidates = tuple(names)
    if name in candidates:
        return name
    key = name_key(name)
    return next((known for known in candidates if name_key(known) == key), None)
