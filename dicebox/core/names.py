"""Users' own text: names, notes and seeds."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache

from dicebox.core.errors import Message, SetupError, quote

MAX_NAME_LENGTH = 32

# Control codes, lone surrogates and line breaks, then the codes that reverse a line's direction.
# Joiners stay allowed: Persian, Indic scripts and emoji need them.
_CONTROL_CATEGORIES = frozenset({"Cc", "Cs", "Zl", "Zp"})
_DIRECTION_CODES = frozenset(
    "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
)
# They come along unseen with text copied from a chat. The right-to-left override is still refused:
# without it, the name would read otherwise than its owner saw it.
_WITHOUT_DIRECTION = dict.fromkeys(map(ord, _DIRECTION_CODES - {"\u202e"}))
_FILLERS = frozenset("\u115f\u1160\u2800\u3164\uffa0")  # letters and symbols that draw nothing
# What keyboards put for one another, and the selectors that only choose an emoji's style.
_PLAIN_SIGNS = str.maketrans(
    dict.fromkeys("‘’‚‛ʼʻ′`´‹›", "'")
    | dict.fromkeys("“”„‟″«»", '"')
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("\ufe0e\ufe0f", "")
)
_SPACED_SIGN = re.compile(r""" ?(['"-])\1* ?""")
_reading_a_save = ContextVar("reading_a_save", default=False)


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
    text = text.translate(_WITHOUT_DIRECTION)
    if any(map(is_control, text)):
        raise SetupError("{what} holds a control character: {value}", what=what, value=quote(text))
    cleaned = " ".join(unicodedata.normalize("NFC", text).split())
    if len(cleaned) > longest:
        raise _too_long(what, text, longest)
    if all(map(_is_unseen, cleaned)):
        raise SetupError("{what} is empty", what=what)
    return cleaned


def _is_unseen(character: str) -> bool:
    return unicodedata.category(character) in ("Cf", "Mn", "Zs")


def _too_long(what: Message, text: str, longest: int) -> SetupError:
    return SetupError(
        "{what} is too long ({longest} characters at most): {value}",
        what=what,
        longest=longest,
        value=quote(text),
    )


def clean_name(name: object) -> str:
    cleaned = clean_text(Message("a name"), name, MAX_NAME_LENGTH)
    if all(c in _FILLERS or _is_unseen(c) for c in cleaned) and not _reading_a_save.get():
        raise SetupError("{what} is empty", what=Message("a name"))
    return cleaned


@contextmanager
def names_as_saved() -> Iterator[None]:
    """Saves may hold names that look blank or alike: let them pass, and keep them apart."""
    token = _reading_a_save.set(True)
    try:
        yield
    finally:
        _reading_a_save.reset(token)


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """A name without its case, spacing or normal form. Histories store it, so it never changes."""
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())
    return " ".join("".join(c for c in folded if unicodedata.category(c) != "Cf").split())


@lru_cache(maxsize=1024)
def _plain_key(name: str) -> str:
    return _SPACED_SIGN.sub(r"\1", name_key(name.translate(_PLAIN_SIGNS)))


def likeness(name: str) -> str:
    """What all the spellings of one name share, whichever keyboard gave its punctuation.

    >>> likeness("L’Ogre « Jo–Jo »") == likeness('l\\'ogre "Jo-Jo"')
    True
    """
    return name_key(name) if _reading_a_save.get() else _plain_key(name)


def folded(text: str) -> str:
    """Text as a search compares it: without case or accents.

    >>> folded("Cœur de Zoé")
    'coeur de zoe'
    """
    letters = unicodedata.normalize("NFKD", text.casefold().replace("œ", "oe"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def unique_names(names: Iterable[object]) -> tuple[str, ...]:
    cleaned: dict[str, str] = {}
    for name in map(clean_name, names):
        if likeness(name) in cleaned:
            raise SetupError("the name {name} is used twice", name=quote(name))
        cleaned[likeness(name)] = name
    return tuple(cleaned.values())


def find_name(name: object, names: Iterable[str]) -> str | None:
    """The one of `names` that `name` spells, if any; of two that are alike, the nearer."""
    if not isinstance(name, str):
        return None
    candidates = tuple(names)
    if name in candidates:
        return name
    alike = (
        known for key in (name_key, likeness) for known in candidates if key(known) == key(name)
    )
    return next(alike, None)


def respelt(name: str, names: Iterable[str]) -> str:
    """`name` as one of `names` spells it, if one does. A save's own spelling stands."""
    return name if _reading_a_save.get() else find_name(name, names) or name


def free_name(stem: str, taken: Collection[str]) -> str:
    """
    >>> free_name("Robo", ["Ada"]), free_name("Robo", ["robo", "Robo 2"])
    ('Robo', 'Robo 3')
    """
    short = stem[: MAX_NAME_LENGTH - 4].strip()
    names = (stem, *(f"{short} {number}" for number in range(2, len(taken) + 2)))
    return next(name for name in names if not find_name(name, taken))
