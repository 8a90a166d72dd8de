"""What dicebox needs to know of a game. Each game's `spec` module fills one in."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Generic, Protocol

from attrs import field, frozen

from dicebox.core.game import G, G_contra
from dicebox.core.move import Move

if TYPE_CHECKING:
    from dicebox.analysis.coach import Coach
    from dicebox.notebook.controls import ClickScheme, Painter
    from dicebox.text import Narrator

RecordScores = Mapping[tuple[str, str], int]  # a player and a category, with the score


class RecordRules(Protocol[G_contra]):
    def categories(self) -> Mapping[str, str]:
        """What a personal record can be set in, by key, with names in the current language."""

    def scores(self, game: G_contra) -> RecordScores:
        """The scores in a game, finished or not, that count towards personal records."""


@frozen
class Rulebook:
    """A folder with `rulebook.en.md` and its translations, and what fills each of their blanks."""

    folder: Path
    blanks: Mapping[str, Callable[[], str]] = field(factory=dict)


@frozen(kw_only=True)
class GameSpec(Generic[G]):
    """A game's rules, and a function that loads each other part when it is first wanted.

    A part is usually a module, which mypy holds to its protocol. With no coach there are no hints,
    reviews or strong bots. With no painter, a notebook shows the text, and with no click scheme
    the widget has a button for each move. Whatever has no translation stays in English.
    """

    game: type[G]
    narrator: Callable[[], "Narrator[G]"]
    casual: Callable[[G], Move]
    coach: Callable[[], "Coach[G]"] | None = None
    painter: Callable[[], "Painter[G]"] | None = None
    click_scheme: Callable[[], "ClickScheme[G]"] | None = None
    records: Callable[[], RecordRules[G]] | None = None
    rulebook: Rulebook | None = None
