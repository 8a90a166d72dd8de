"""The games that dicebox plays, and how to start one."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeVar, overload

from attrs import fields_dict

from dicebox.core.checks import one_of
from dicebox.core.errors import Message, SetupError
from dicebox.core.game import G, Game
from dicebox.core.history import History
from dicebox.core.setup import Setup, check_bots, check_players, check_seed
from dicebox.decathlon.rules.game import Decathlon
from dicebox.decathlon.spec import SPEC as DECATHLON
from dicebox.galilee.rules.game import Galilee
from dicebox.galilee.spec import SPEC as GALILEE
from dicebox.sixes.rules.game import Sixes
from dicebox.sixes.spec import SPEC as SIXES
from dicebox.spec import GameSpec

if TYPE_CHECKING:
    from dicebox.analysis.coach import Coach

T = TypeVar("T")
ByName = Mapping[str, T] | Iterable[tuple[str, T]]
BotNames = Mapping[str, str] | str | None
Seed = int | str | None

# In the order of the app's tabs. A new game adds its spec here.
_SPECS: tuple[GameSpec[Any], ...] = (DECATHLON, GALILEE, SIXES)
KINDS = {spec.game.kind: spec for spec in _SPECS}


def spec_of(kind: object) -> GameSpec[Game]:
    return KINDS[one_of(Message("game"), kind, KINDS)]


def coach_of(game: G) -> "Coach[G]":
    spec = spec_of(game.kind)
    if spec.coach is None:
        raise SetupError("{game} has no coach", game=spec.narrator().title())
    return spec.coach()


@overload
def new(
    kind: Literal["decathlon"],
    players: Iterable[str],
    *,
    seed: Seed = None,
    bots: BotNames = None,
    events: Iterable[str] | None = None,
    scoring: str | None = None,
    order: str | None = None,
    scores: ByName[int] | None = None,
    duplicate: bool | None = None,
) -> Decathlon: ...
@overload
def new(
    kind: Literal["galilee"],
    players: Iterable[str],
    *,
    seed: Seed = None,
    bots: BotNames = None,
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
    order: str | None = None,
    scores: ByName[int] | None = None,
    events: Iterable[str] | None = None,
    scoring: str | None = None,
    duplicate: bool | None = None,
    board: object = None,
    choose_left: bool | None = None,
    pools: ByName[int | str] | None = None,
    foes: ByName[int] | None = None,
    rule: str | None = None,
    late: Iterable[str] | None = None,
) -> Game: ...
def new(
    kind: str,
    players: Iterable[str],
    *,
    seed: Seed = None,
    bots: BotNames = None,
    **options: Any,
) -> Game:
    """Start a game of "decathlon", "galilee" or "sixes".

    Options: `events`, `scoring`, `order`, `scores` and `duplicate` for the Decathlon; `board`,
    `order`, `choose_left` and `scores` for Galilée; `pools`, `foes`, `rule` and `late` for Compte
    tes 6. An option set to `None` is left out.

    >>> new("decathlon", ["Ada", "Bo"], seed=7, bots={"Bo": "casual"}, scoring="medals")
    <Decathlon: Ada 0, Bo 0; Ada to move>
    """
    game_type = spec_of(kind).game
    names = check_players(players, game_type.seats)
    for option in options:
        one_of(Message("option"), option, ["seed", "bots", *fields_dict(game_type.options_type)])
    setup = Setup(names, check_bots(bots, names), check_seed(seed))
    given = {option: value for option, value in options.items() if value is not None}
    checked = game_type.configure(names, **given)
    return game_type(setup, checked, History(game_type.opening(names, checked)))
