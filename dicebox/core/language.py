"""English and French. English is in the code; each folder's `fr.po` translates it."""

import json
import os
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from dicebox.core.checks import one_of
from dicebox.core.errors import DiceboxError, Message

LANGUAGES = ("en", "fr")

_roots = [Path(__file__).parents[1]]
_chosen: str | None = None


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
    global _chosen
    _chosen = _chosen or locale_language()
    return _chosen


def set_language(language: str | None) -> None:
    """Show score sheets, views and rules in "en" or "fr"; `None` follows the locale.

    >>> import dicebox
    >>> dicebox.set_language("fr")
    >>> "Saut en longueur" in str(dicebox.new("decathlon", ["Ada"]))
    True
    >>> dicebox.set_language(None)
    """
    global _chosen
    _chosen = None if language is None else one_of(Message("language"), language, LANGUAGES)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    before = _chosen
    set_language(language)
    try:
        yield
    finally:
        set_language(before)


def add_catalogs(root: Path) -> None:
    """Also read the catalogs under `root`, a front end's package."""
    _roots.append(root)
    catalog.cache_clear()


@cache
def catalog(language: str) -> dict[str, tuple[str, ...]]:
    """Each English message with its translation, or its singular and plural."""
    if language == "en":
        return {}
    return {
        message: forms
        for root in _roots
        for path in sorted(root.rglob(f"{language}.po"))
        for message, forms in _entries(path.read_text(encoding="utf-8"))
    }


def _entries(text: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    """A catalog, read by turning it into JSON: the first frame cannot wait for polib."""
    lines = re.sub(r"\n(#|msgid_plural ).*", "", "\n" + text.replace('"\n"', ""))
    as_json = re.sub(r"\nmsgstr\S*", ",", lines).replace("\nmsgid ", "],[")
    for forms in json.loads(f"[[{as_json}]]"):
        if forms and all(forms):
            yield forms[0], tuple(forms[1:])


def _(template: str, /, **values: object) -> str:
    """A message in the current language, with its values filled in."""
    forms = catalog(current_language()).get(template)
    text = forms[0] if forms else template
    return _fill(text, values) if values else text


def plural(one: str, many: str, count: int, /, **values: object) -> str:
    """Like `_`, for a message that depends on `{count}`."""
    language = current_language()
    forms = catalog(language).get(one, (one, many))
    singular = abs(count) < 2 if language == "fr" else abs(count) == 1
    return _fill(forms[0 if singular else -1], {"count": count, **values})


def translated(message: Message | DiceboxError) -> str:
    """A `Message` or an error in the current language."""
    if isinstance(message, DiceboxError):
        message = message.message
    return _(message.template, **message.values)


def _fill(template: str, values: Mapping[str, object]) -> str:
    said = {key: translated(v) if isinstance(v, Message) else v for key, v in values.items()}
    return template.format(**said)


def sentence(text: str) -> str:
    """An error's clause as a sentence."""
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!", ")")) else ".")


def decimal(number: float, places: int = 1, *, signed: bool = False) -> str:
    text = f"{number:{'+' if signed else ''}z.{places}f}"
    return text.replace(".", ",") if current_language() == "fr" else text


def percent(chance: float, places: int = 1, *, signed: bool = False) -> str:
    return _("{number}%", number=decimal(100 * chance, places, signed=signed))
