"""The games that dicebox plays, and how to start one."""

import secrets
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from attrs import fields_dict

from dicebox.core.checks import one_of
from dicebox.core.errors import Message, SetupError
from dicebox.core.game import G, Game
from dicebox.core.history import History
from dicebox.core.setup import Setup, check_bots, check_players, check_seed
from dicebox.decathlon.spec import SPEC as DECATHLON
from dicebox.galilee.spec import SPEC as GALILEE
from dicebox.sixes.spec import SPEC as SIXES
from dicebox.spec import GameSpec

if TYPE_CHECKING:
    from dicebox.analysis.coach import Coach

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


def new(
    kind: str,
    players: Iterable[str],
    *,
    seed: int | str | None = None,
    bots: Mapping[str, str] | str | None = None,
    **options: Any,
) -> Game:
    """Start a game of "decathlon", "galilee" or "sixes".

    Options: `events`, `scoring` and `order` for the Decathlon; `board`, `order` and `choose_left`
    for Galilée; `pools`, `foes` and `rule` for Compte tes 6. An option set to `None` is left out.

    >>> new("decathlon", ["Ada", "Bo"], seed=7, bots={"Bo": "casual"}, scoring="medals")
    <Decathlon: Ada 0, Bo 0; Ada to move>
    """
    game_type = spec_of(kind).game
    names = check_players(players, game_type.seats)
    for option in options:
        one_of(Message("option"), option, ["seed", "bots", *fields_dict(game_type.options_type)])
    setup = Setup(
        names, check_bots(bots, names), secrets.token_hex(12) if seed is None else check_seed(seed)
    )
    given = {option: value for option, value in options.items() if value is not None}
    checked = game_type.configure(names, **given)
    return game_type(setup, checked, History(game_type.opening(names, checked)))
