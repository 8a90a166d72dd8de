"""The games that dicebox plays, and how to start one."""

import secrets
from collections.abc import Iterable, Mapping
from importlib import import_module
from typing import Any

from attrs import fields_dict

from dicebox.core.checks import one_of
from dicebox.core.errors import Message
from dicebox.core.game import Game
from dicebox.core.history import History
from dicebox.core.setup import Setup, check_bots, check_players, check_seed
from dicebox.decathlon.rules.game import Decathlon
from dicebox.galilee.rules.game import Galilee
from dicebox.sixes.rules.game import Sixes

KINDS: Mapping[str, type[Game]] = {game.kind: game for game in (Decathlon, Galilee, Sixes)}


def check_kind(kind: object) -> type[Game]:
    return KINDS[one_of(Message("game"), kind, KINDS)]


def part(kind: str, name: str) -> Any:
    """A module of a game's folder, such as its `text` or its `coach`, loaded on first use."""
    return import_module(f"dicebox.{kind}.{name}")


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
    game_type = check_kind(kind)
    names = check_players(players, game_type.seats)
    for option in options:
        one_of(Message("option"), option, ["seed", "bots", *fields_dict(game_type.options_type)])
    setup = Setup(
        names, check_bots(bots, names), secrets.token_hex(12) if seed is None else check_seed(seed)
    )
    given = {option: value for option, value in options.items() if value is not None}
    checked = game_type.configure(names, **given)
    position = game_type.opening(names, checked)
    return game_type(setup, checked, position, History(position))
