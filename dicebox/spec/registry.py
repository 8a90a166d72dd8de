"""The games that dicebox plays, and their parts by kind. `games/own/door.py` lets them in."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, MutableMapping
from typing import TYPE_CHECKING, Any

from dicebox.core.checks import one_of
from dicebox.core.errors import Message
from dicebox.core.game import G, Game, check_game, start
from dicebox.core.language import translated
from dicebox.core.names import free_name
from dicebox.pages.words import told
from dicebox.spec.game_spec import GameSpec

if TYPE_CHECKING:
    from dicebox.spec.coach import Coach
    from dicebox.spec.contracts import BestScores, Narrator, Programme, RuleMaker

FIRST_BOT = "Robo"  # in a new user's first games


class _Kinds(MutableMapping[str, GameSpec[Any]]):
    """In the order of the app's tabs. Installed games are looked for when one could be missed."""

    def __init__(self) -> None:
        self.known: dict[str, GameSpec[Any]] = {}
        self.find_more: Callable[[], object] = lambda: None

    def __getitem__(self, kind: str) -> GameSpec[Any]:
        if kind not in self.known:
            self.find_more()
        return self.known[kind]

    def __iter__(self) -> Iterator[str]:
        self.find_more()
        return iter([*self.known])

    def __len__(self) -> int:
        self.find_more()
        return len(self.known)

    def __setitem__(self, kind: str, spec: GameSpec[Any]) -> None:
        self.known[kind] = spec

    def __delitem__(self, kind: str) -> None:
        del self.known[kind]


KINDS = _Kinds()


def spec_of(kind: object) -> GameSpec[Game]:
    if isinstance(kind, str) and (known := KINDS.known.get(kind)):
        return known
    return KINDS[one_of(Message("game"), kind, KINDS)]


def coach_of(game: G) -> Coach[G]:
    return spec_of(game.kind).coach()


def title_of(kind: str) -> str:
    return translated(spec_of(kind).title)


def first_game(kind: str, player: str) -> Game:
    """The game that a new user finds waiting."""
    spec = spec_of(kind)
    if spec.first_game:
        return spec.first_game(player)
    names = company_for(kind, player, FIRST_BOT)
    return start(spec.game, names, bots=dict.fromkeys(names[1:], "casual"))


def company_for(kind: str, player: str, other: str) -> list[str]:
    """The player and one other, or as near to that as the game's seats allow."""
    names = [player]
    while len(names) < min(spec_of(kind).game.seats, key=lambda count: (abs(count - 2), -count)):
        names.append(free_name(other, names))
    return names


def narrator(kind: str) -> Narrator[Game]:
    return spec_of(kind).narrator()


def log(game: Game, last: int | None = None) -> Iterator[str]:
    """The moves in words, oldest first: all of them, or the `last` few."""
    return told(game, narrator(game.kind).tell, last)


def tell_last(game: Game) -> str:
    """The last move and what came of it, in the current language; nothing before the first.

    >>> import dicebox
    >>> dicebox.tell(dicebox.new("sixes", ["Kai"]).play("roll", dice=[5, 3, 2, 1]))
    'Kai rolls 5 3 2 1. Success, no effect.'
    """
    return "".join(log(check_game(game), 1))


tell = tell_last  # its public name


def chapter_of(game: Game) -> str:
    chapter = spec_of(game.kind).chapter
    return chapter(game) if chapter else ""


def programme_of(kind: str) -> Programme[Game] | None:
    programme = spec_of(kind).programme
    return programme() if programme else None


def event_title(key: str, table: Mapping[str, Any] = {}) -> str:
    """The name of an event of any game, in the current language."""
    programmes = filter(None, map(programme_of, KINDS.known))
    return next(filter(None, (programme.title(key, table) for programme in programmes)), key)


def house_rules_of(game: Game) -> tuple[str, ...]:
    """The lines of a game's house rules; none if it is played by the standard ones."""
    return getattr(game.options, "house_rules", ()) if KINDS[game.kind].house else ()


def house_of(kind: str) -> RuleMaker:
    house = KINDS[kind].house
    assert house is not None
    return house()


def house_summary(game: Game) -> list[str]:
    """The name of a game's house rules and how they differ, in sentences."""
    rules = house_rules_of(game)
    return house_of(game.kind).summary(rules, game.options.events) if rules else []


def best_scores(game: Game) -> BestScores:
    """The scores of a game that count towards personal bests."""
    rules = spec_of(game.kind).bests
    return rules().scores(game) if rules else {}


def best_categories(kind: str) -> Mapping[str, str]:
    rules = spec_of(kind).bests
    return rules().categories() if rules else {}
