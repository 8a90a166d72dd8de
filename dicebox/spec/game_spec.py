"""The list of a game's parts. Each game's `spec` module fills one in, and loads none of them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic

from attrs import field, frozen

from dicebox.core.errors import Message
from dicebox.core.game import G
from dicebox.core.move import Move

if TYPE_CHECKING:
    from dicebox.spec.coach import Coach
    from dicebox.spec.contracts import (
        BestRules,
        ClickScheme,
        Commentator,
        Director,
        Narrator,
        Painter,
        Picker,
        Programme,
        RuleMaker,
        Speaker,
    )
    from dicebox.spec.encoding import Encoding


class Parts:
    """What a package holds, named as "module" or "module:member", and imported on first use."""

    def __init__(self, package: str) -> None:
        self._package = package

    def loader(self, name: str) -> Callable[[], Any]:
        path, _, member = name.partition(":")

        @cache
        def load() -> Any:  # as `pkgutil.resolve_name` does, which the first frame would wait for
            module = import_module(f"{self._package}.{path}")
            return getattr(module, member) if member else module

        return load

    def function(self, name: str) -> Callable[..., Any]:
        load = self.loader(name)
        return lambda *arguments: load()(*arguments)


@frozen
class Rulebook:
    """A folder with `rulebook.en.md` and its translations, and what fills each of their blanks.

    In place of a folder, a function may give the Markdown of the one section that there is.
    """

    source: Path | Callable[[], str]
    blanks: Mapping[str, Callable[[], str]] = field(factory=dict)


@frozen(kw_only=True, eq=False, repr=False)  # each method would be compiled at every start
class GameSpec(Generic[G]):
    """A game's name, and a function that loads each part when it is first wanted.

    A part is usually a module, which a test holds to its protocol. `games/own/` has the parts
    that any game gets. Whatever has no translation stays in English.
    """

    kind: str
    title: Message
    pitch: Message  # what it is, in a line
    rules: Callable[[], type[G]]
    narrator: Callable[[], Narrator[G]]
    speaker: Callable[[], Speaker[G]]
    painter: Callable[[], Painter[G]]
    click_scheme: Callable[[], ClickScheme[G]]
    rulebook: Rulebook
    casual: Callable[[G], Move]
    coach: Callable[[], Coach[G]]
    commentator: Callable[[], Commentator[G]] | None = None
    director: Callable[[], Director[G]] | None = None
    picker: Callable[[], Picker[G]] | None = None
    bests: Callable[[], BestRules[G]] | None = None
    encoding: Callable[[], Encoding[Any]] | None = None  # without it, one from random games
    first_game: Callable[[str], G] | None = None  # for a new user; without it, one against a bot
    programme: Callable[[], Programme[G]] | None = None
    house: Callable[[], RuleMaker] | None = None  # for a game with the option `house_rules`
    graded: bool = False  # whether the tutor, puzzles and grades weigh its choices in points
    sequel: Callable[[G], G] | None = None  # for a game that is played in scenes: the next
    chapter: Callable[[G], str] | None = None  # the log's heading over the next move
    lowest_wins: Callable[[], bool] = bool  # whether a lower score is a better one
    has_recap: bool = False  # whether it ends in a story, in place of a review

    @property
    def game(self) -> type[G]:
        return self.rules()
