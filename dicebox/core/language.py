"""English and French. English is in the code; each folder's `fr.po` translates it."""

import os
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from dicebox.core.checks import one_of
from dicebox.core.errors import DiceboxError, Message

if TYPE_CHECKING:
    from gettext import GNUTranslations

LANGUAGES = ("en", "fr")

_roots = [Path(__file__).parents[1]]


class _Voice:
    """A language that can change. Tasks share that of the context in which they were started."""

    language: str | None = None


_PROCESS = _Voice()
_voice = ContextVar("voice", default=_PROCESS)


def _windows_locale() -> str:
    """The language of Windows' own menus, since it sets no `LANG`."""
    if sys.platform == "win32":
        import ctypes
        from locale import windows_locale

        return windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return ""


def locale_language(environment: Mapping[str, str] = os.environ) -> str:
    """The language that the locale asks for, by gettext's order of precedence."""
    names = ("LC_ALL", "LC_MESSAGES", "LANG")
    locale = (
        next((environment[name] for name in names if environment.get(name)), "")
        or _windows_locale()
    )
    preferred = [] if locale in ("C", "POSIX") else environment.get("LANGUAGE", "").split(":")
    codes = (re.split(r"[_.@-]", name)[0].lower() for name in (*preferred, locale))
    return next((code for code in codes if code in LANGUAGES), "en")


def current_language() -> str:
    voice = _voice.get()
    if voice.language is None:
        voice.language = locale_language()
    return voice.language


def set_language(language: str | None) -> None:
    """Show score sheets, views and rules in "en" or "fr"; `None` follows the locale.

    >>> import dicebox
    >>> dicebox.set_language("fr")
    >>> "Saut en longueur" in str(dicebox.new("decathlon", ["Ada"]))
    True
    >>> dicebox.set_language(None)
    """
    chosen = None if language is None else one_of(Message("language"), language, LANGUAGES)
    _voice.get().language = chosen


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Give the code inside a language of its own, and leave the rest of the process as it is.

    Tasks and `asyncio.to_thread` take it along, and `set_language` inside changes it for them all.
    """
    token = _voice.set(_Voice())
    try:
        set_language(language)
        yield
    finally:
        _voice.reset(token)


def add_catalogs(root: Path) -> None:
    """Also read the catalogs under `root`, a front end's package."""
    _roots.append(root)
    catalog.cache_clear()


@cache
def catalog(language: str) -> "GNUTranslations | None":
    if language == "en":
        return None
    from dicebox.core.catalogs import load_catalog

    first, *others = (load_catalog(root, language) for root in _roots)
    for other in others:
        first.add_fallback(other)
    return first


def _(template: str, /, **values: object) -> str:
    """A message in the current language, with its values filled in."""
    known = catalog(current_language())
    text = known.gettext(template) if known and template else template  # "" is the header's key
    return _fill(text, values) if values else text


def in_context(context: str, template: str, /, **values: object) -> str:
    """Like `_`, for English that has several translations. `context` is the entry's `msgctxt`."""
    known = catalog(current_language())
    return _fill(known.pgettext(context, template) if known else template, values)


def plural(one: str, many: str, count: int, /, **values: object) -> str:
    """Like `_`, for a message that depends on `{count}`."""
    known, size = catalog(current_language()), abs(int(count))
    text = known.ngettext(one, many, size) if known else one if size == 1 else many
    return _fill(text, {"count": count, **values})


def translated(message: Message | DiceboxError) -> str:
    """A `Message` or an error in the current language."""
    if isinstance(message, DiceboxError):
        message = message.message
    return _(message.template, **message.values)


def in_every_language(message: Message) -> list[str]:
    """
    >>> in_every_language(Message("Player"))
    ['Player', 'Joueur']
    """
    said = []
    for language in LANGUAGES:
        with speaking(language):
            said.append(translated(message))
    return said


def _fill(template: str, values: Mapping[str, object]) -> str:
    said = {key: translated(v) if isinstance(v, Message) else v for key, v in values.items()}
    return template.format(**said)


def sentence(text: str) -> str:
    """An error's clause as a sentence."""
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!", ")")) else ".")


def explained(why: Message | DiceboxError) -> str:
    """A refusal as a sentence, in the current language."""
    return sentence(translated(why))


def decimal(number: float, places: int = 1, *, signed: bool = False) -> str:
    text = f"{number:{'+' if signed else ''}z.{places}f}"
    return text.replace(".", ",") if current_language() == "fr" else text


def percent(chance: float, places: int = 1, *, signed: bool = False) -> str:
    return _("{number}%", number=decimal(100 * chance, places, signed=signed))
