"""The rules as people read them, from each game's `rulebook.<language>.md`.

There, `## Title {#key}` opens a section, and `{name}` alone on a line stands for the blank of that
name in the game's spec. A rulebook with no translation is read in English.
"""

import re
from collections.abc import Iterator
from functools import cache

from attrs import frozen

from dicebox.core.errors import QUOTE_LENGTH, SetupError, nearest, quote
from dicebox.core.language import LANGUAGES, current_language, speaking
from dicebox.core.names import folded
from dicebox.spec.registry import KINDS

_HEADING = re.compile(r"^(#{1,2}) (.+) \{#([\w-]+)\}\n", re.MULTILINE)
_BLANK = re.compile(r"^\{(\w+)\}$", re.MULTILINE)


@frozen
class Section:
    """A game's introduction (level 1) or one of its topics (2). `markdown` includes the heading."""

    key: str
    title: str
    level: int
    markdown: str


def sections() -> tuple[Section, ...]:
    """Every game's rules, in the current language.

    >>> [section.title for section in sections() if section.level == 1]
    ['Decathlon', 'Galilée', 'Compte tes 6']
    """
    return tuple(section for kind in KINDS for section in _chapter(kind, current_language()))


def topic(name: str) -> tuple[Section, ...]:
    """The section with this key or title, in either language; for a game, all its sections.

    >>> [section.title for section in topic("saut a la PERCHE")]
    ['Pole vault']
    """
    names = _names()
    wanted = _fold(name[: 4 * QUOTE_LENGTH])
    if wanted not in names:
        valid = ", ".join(section.key for section in sections())
        if (near := nearest(wanted, names)) is None:
            raise SetupError(
                "no rules on {given} (choose from {valid})", given=quote(name), valid=valid
            )
        raise SetupError(
            "no rules on {given}: did you mean {nearest}? (choose from {valid})",
            given=quote(name),
            nearest=quote(names[near]),
            valid=valid,
        )
    key = names[wanted]
    if key in KINDS:
        return _chapter(key, current_language())
    return tuple(section for section in sections() if section.key == key)


def search(query: str) -> tuple[Section, ...]:
    """The sections that hold the query, or else all its words, whatever the case and accents.

    >>> [section.key for section in search("KNIZIA")]
    ['decathlon']
    """
    phrase = _fold(query)
    return _holding({phrase}) or _holding(set(phrase.split()))


def mentions(text: str, query: str) -> bool:
    """Whether a piece of a section holds the query, whatever their case and accents.

    >>> mentions("The **Galilée** board", "galilee BOARD")
    True
    """
    return all(word in _fold(text) for word in _fold(query).split())


def _holding(pieces: set[str]) -> tuple[Section, ...]:
    return tuple(s for s in sections() if all(piece in _searched_text(s) for piece in pieces))


def _fold(text: str) -> str:
    return " ".join(re.sub(r"[-_*`'’:]", " ", folded(text)).split())


@cache
def _searched_text(section: Section) -> str:
    return _fold(f"{section.key} {section.markdown}")


@cache
def _names() -> dict[str, str]:
    """Each folded key and title, with its key."""
    return {
        _fold(name): key
        for language in LANGUAGES
        for kind in KINDS
        for _hashes, title, key, _body in _read(kind, language)
        for name in (key, title)
    }


def _read(kind: str, language: str) -> Iterator[tuple[str, str, str, str]]:
    if (book := KINDS[kind].rulebook) is None:
        return iter(())
    paths = (book.folder / f"rulebook.{code}.md" for code in (language, "en"))
    text = next(path for path in paths if path.exists()).read_text(encoding="utf-8")
    pieces = iter(_HEADING.split(text)[1:])
    return zip(pieces, pieces, pieces, pieces, strict=True)


@cache
def _chapter(kind: str, language: str) -> tuple[Section, ...]:
    def fill(blank: re.Match[str]) -> str:
        book = KINDS[kind].rulebook
        assert book is not None
        return book.blanks[blank[1]]()

    with speaking(language):
        return tuple(
            Section(
                key, title, len(hashes), f"{hashes} {title}\n{_BLANK.sub(fill, body).rstrip()}\n"
            )
            for hashes, title, key, body in _read(kind, language)
        )
