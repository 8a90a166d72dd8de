"""A folder for each game, and `new`, which knows the type of game that each kind starts."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeVar, overload

from dicebox.core.game import Game, start
from dicebox.disk.rules_file import Rules, from_file
from dicebox.spec.registry import spec_of

if TYPE_CHECKING:
    from dicebox.games.decathlon.rules.game import Decathlon
    from dicebox.games.galilee.rules.game import Galilee
    from dicebox.games.sixes.rules.game import Sixes

T = TypeVar("T")
ByName = Mapping[str, T] | Iterable[tuple[str, T]]
BotNames = Mapping[str, str] | str | None
Seed = int | str | None


# Written by scripts/declarations.py.
@overload
def new(
    kind: Literal["decathlon"],
    players: Iterable[str],
    *,
    seed: Seed = None,
    bots: BotNames = None,
    league: str | None = None,
    events: Iterable[str] | None = None,
    scoring: str | None = None,
    order: str | None = None,
    scores: ByName[int] | None = None,
    duplicate: bool | None = None,
    house_rules: Rules | None = None,
) -> Decathlon: ...
@overload
def new(
    kind: Literal["galilee"],
    players: Iterable[str],
    *,
    seed: Seed = None,
    bots: BotNames = None,
    league: str | None = None,
    board: Sequence[str] | None = None,
    order: str | None = None,
    choose_left: bool | None = None,
    scores: ByName[int] | None = None,
) -> Galilee: ...
@overload
def new(
    kind: Literal["sixes"],
    players: Iterable[str],
    *,
    seed: Seed = None,
    bots: BotNames = None,
    league: str | None = None,
    pools: ByName[int | str] | None = None,
    foes: ByName[int] | None = None,
    rule: str | None = None,
    late: Iterable[str] | None = None,
) -> Sixes: ...
@overload
def new(
    kind: str,
    players: Iterable[str],
    *,
    seed: Seed = None,
    bots: BotNames = None,
    league: str | None = None,
    events: Iterable[str] | None = None,
    scoring: str | None = None,
    order: str | None = None,
    scores: ByName[int] | None = None,
    duplicate: bool | None = None,
    house_rules: Rules | None = None,
    board: object | None = None,
    choose_left: bool | None = None,
    pools: ByName[int | str] | None = None,
    foes: ByName[int] | None = None,
    rule: str | None = None,
    late: Iterable[str] | None = None,
) -> Game: ...
def new(  # by hand from here
    kind: str,
    players: Iterable[str],
    *,
    seed: Seed = None,
    bots: BotNames = None,
    league: str | None = None,
    **options: Any,
) -> Game:
    """Start a game of "decathlon", "galilee" or "sixes".

    Options: `events`, `scoring`, `order`, `scores`, `duplicate` and `house_rules` (a TOML file's
    path, or its content as a mapping) for the Decathlon; `board`, `order`, `choose_left` and
    `scores` for Galilée; `pools`, `foes`, `rule` and `late` for Compte tes 6. An option set to
    `None` is left out. With `league`, the game counts for the league of that name.

    >>> new("decathlon", ["Ada", "Bo"], seed=7, bots={"Bo": "casual"}, scoring="medals")
    <Decathlon: Ada 0, Bo 0; Ada to move>
    """
    if "house_rules" in options:
        options["house_rules"] = from_file(options["house_rules"])
    return start(spec_of(kind).game, players, seed=seed, bots=bots, league=league, **options)
