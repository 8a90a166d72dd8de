"""The words that are typed. The English always works, so that a script does in any language."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from dicebox.core.errors import Message
from dicebox.core.language import _, translated
from dicebox.core.names import folded
from dicebox.play.outcomes import Action
from dicebox.spec.registry import KINDS, title_of

# Each is translated word for word. An action that is in none of them has only its id.
_LISTS = (
    Message("hint undo redo hurry finish log review share rules correct dice seats score moves"),
    Message("new setup rematch stronger next scene note foe call pool sit-out come-back hero end"),
    Message("house name daily history leagues standings progress puzzles help quit"),
    Message("tables table create join watch decline ranking chat messages mute"),
    Message("list pools remove leave fill take-back"),
    Message("answer ask sit terms begin change league link devices"),
    Message("ok cancel more yes no all none edit"),
)
_SHORT = {
    "hint": ["h"],
    "undo": ["u"],
    "score": ["sheet"],
    "rules": ["i"],
    "review": ["v"],
    "share": ["x"],
    "new": ["n"],
    "help": ["?"],
    "quit": ["q", "exit"],
    "yes": ["y", "o"],
    "no": ["n"],
}


def _words() -> dict[str, str]:
    """In the current language, by id."""
    pairs = (zip(str(said).split(), translated(said).split(), strict=True) for said in _LISTS)
    return {key: word for listed in pairs for key, word in listed}


def means(typed: str, key: str) -> bool:
    """
    >>> means("H", "hint"), means("Galilée", "galilee"), means("hit", "hint")
    (True, True, False)
    """
    own = title_of(key) if key in KINDS else _words().get(key, key)
    return folded(typed) in (key, folded(own), *_SHORT.get(key, ()))


def id_of(typed: str, offered: Iterable[str]) -> str | None:
    """That of a command on offer, or else of one that is offered at other times."""
    answers = str(_LISTS[-1]).split()
    known = [*offered, *(key for key in _words() if key not in answers)]
    return next((key for key in known if means(typed, key)), None)


def help_sentences(actions: Iterable[Action]) -> Iterator[str]:
    def entry(action: Action) -> str:
        word, label = words.get(action.id, action.id), action.label
        return word if folded(label) == folded(word) else f"{word} ({label})"

    def topic(action: Action) -> str:
        return "game" if action.group in ("aid", "ending") else action.group

    yield _(
        "Type one of the moves as it is listed, or its first letter unless that is h, i, n, q, u, "
        "v or x. An empty line plays the only move. For real dice, add = and the faces, as in "
        "roll = 6 5 2 1."
    )
    words, usable = _words(), (action for action in actions if not action.refusal)
    for _topic, alike in groupby(sorted(usable, key=topic), topic):
        yield f"{', '.join(map(entry, alike))}."
    yield _("Answers may follow a command, with commas between. Every move is saved.")
