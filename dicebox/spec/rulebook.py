"""The rules as people read them, from each game's `rulebook.<language>.md`.

There, `## Title {#key}` opens a section, and `{name}` alone on a line stands for the blank of that
name in the game's spec. A rulebook with no translation is read in English.
"""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from dicebox.core.errors import QUOTE_LENGTH, SetupError, nearest, quote
from dicebox.core.game import Game
from dicebox.core.language import LANGUAGES, current_language, speaking, translated
from dicebox.core.names import folded
from dicebox.spec.contracts import Section
from dicebox.spec.game_spec import GameSpec
from dicebox.spec.registry import KINDS, house_of, house_rules_of

_HEADING = re.compile(r"^(#{1,2}) (.+) \{#([\w-]+)\}\n", re.MULTILINE)
_BLANK = re.compile(r"^\{(\w+)\}$", re.MULTILINE)


def sections(game: Game | None = None) -> tuple[Section, ...]:
    """Every game's rules, in the current language, and with any house rules of `game`.

    >>> [section.title for section in sections() if section.level == 1]
    ['Decathlon', 'Galilée', 'Compte tes 6']
    """
    return tuple(section for kind in KINDS for section in _as_played(kind, game))


def topic(name: str, game: Game | None = None) -> tuple[Section, ...]:
    """The section with this key or title, in either language; for a game, all its sections.

    >>> [section.title for section in topic("saut a la PERCHE")]
    ['Pole vault']
    """
    every = sections(game)
    names = {_fold(name): s.key for s in every for name in (s.title, s.key)}
    names |= {name: key for name, key in _names((*KINDS.values(),)).items() if _fold(key) in names}
    names |= {_fold(section.event): section.key for section in every if section.event}
    wanted = _fold(name[: 4 * QUOTE_LENGTH])
    if wanted not in names:
        valid = ", ".join(section.event or section.key for section in every)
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
        return _as_played(key, game)
    return tuple(section for section in every if section.key == key)


def section_of(event: str | None, among: Iterable[Section]) -> Section | None:
    found = [section for section in among if event in (section.event, section.key)]
    return max(found, key=lambda section: bool(section.event), default=None)


def search(query: str, game: Game | None = None) -> tuple[Section, ...]:
    """The sections that hold the query, or else all its words, whatever the case and accents.

    >>> [section.key for section in search("KNIZIA")]
    ['decathlon']
    """
    phrase = _fold(query)
    return _holding({phrase}, game) or _holding(set(phrase.split()), game)


def mentions(text: str, query: str) -> bool:
    """Whether a piece of a section holds the query, whatever their case and accents.

    >>> mentions("The **Galilée** board", "galilee BOARD")
    True
    """
    return all(word in _fold(text) for word in _fold(query).split())


def _holding(pieces: set[str], game: Game | None) -> tuple[Section, ...]:
    return tuple(s for s in sections(game) if all(piece in _searched_text(s) for piece in pieces))


def _fold(text: str) -> str:
    return " ".join(re.sub(r"[-_*`'’:]", " ", folded(text)).split())


@lru_cache(256)
def _searched_text(section: Section) -> str:
    return _fold(f"{section.key} {section.markdown}")


@lru_cache(4)
def _names(specs: tuple[GameSpec[Any], ...]) -> dict[str, str]:
    """Each folded key and title, with its key."""
    return {
        _fold(name): section.key
        for language in LANGUAGES
        for spec in specs
        for section in _chapter(spec, language)
        for name in (section.key, section.title)
    }


def _as_played(kind: str, game: Game | None) -> tuple[Section, ...]:
    rules = house_rules_of(game) if game and game.kind == kind else ()
    language = current_language()
    return _house_chapter(kind, language, rules) if rules else _chapter(KINDS[kind], language)


@lru_cache(16)
def _house_chapter(kind: str, language: str, rules: tuple[str, ...]) -> tuple[Section, ...]:
    return tuple(house_of(kind).chapter(rules, _chapter(KINDS[kind], language)))


@cache
def _chapter(spec: GameSpec[Any], language: str) -> tuple[Section, ...]:
    def section(hashes: str, title: str, key: str, body: str) -> Section:
        filled = _BLANK.sub(lambda blank: book.blanks[blank[1]](), body).rstrip()
        return Section(key, title, len(hashes), f"{hashes} {title}\n{filled}\n")

    book = spec.rulebook
    with speaking(language):
        if not isinstance(book.source, Path):
            return (Section(spec.kind, translated(spec.title), 1, book.source()),)
        paths = (book.source / f"rulebook.{code}.md" for code in (language, "en"))
        text = next(path for path in paths if path.exists()).read_text(encoding="utf-8")
        pieces = iter(_HEADING.split(text)[1:])
        return tuple(map(section, pieces, pieces, pieces, pieces))
