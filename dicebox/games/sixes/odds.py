"""The exact odds of a pool, as fractions."""

from fractions import Fraction
from math import comb

from dicebox.core.dice import FACES
from dicebox.games.sixes.rules.game import Sixes
from dicebox.games.sixes.rules.pool import (
    CRITICAL_SIXES,
    EFFECT_FACE,
    SUCCESS_FACE,
    effects_of,
    read_pool,
)

MAX_ODDS_POOL = 1000
SIDES = len(FACES)
SIX = Fraction(1, SIDES)


def check_pool(pool: object) -> int:
    return read_pool(pool, MAX_ODDS_POOL)


def throws_with(pool: int, sixes: int) -> int:
    ways: int = comb(pool, sixes) * (SIDES - 1) ** (pool - sixes) if 0 <= sixes <= pool else 0
    return ways


def exactly(pool: int | str, k: int) -> Fraction:
    """The chance of exactly `k` sixes.

    >>> exactly(4, 2)
    Fraction(25, 216)
    """
    pool = check_pool(pool)
    return Fraction(throws_with(pool, k), SIDES**pool)


def at_least(pool: int | str, k: int) -> Fraction:
    """The chance of `k` sixes or more, and so of `k` effects or more."""
    pool = check_pool(pool)
    return Fraction(sum(throws_with(pool, n) for n in range(max(k, 0), pool + 1)), SIDES**pool)


def success(pool: int | str) -> Fraction:
    """The chance of a success, criticals included."""
    failing = sum(face < SUCCESS_FACE for face in FACES)
    return 1 - Fraction(failing, SIDES) ** check_pool(pool)


def critical(pool: int | str) -> Fraction:
    """The chance of a critical."""
    return at_least(pool, CRITICAL_SIXES)


def hits_to_go(game: Sixes) -> int:
    """The damage that the heroes can still deal: none under a rule that gives no effects."""
    return game.position.foes.total if effects_of((EFFECT_FACE,), game.options.rule) else 0


def down(game: Sixes, pool: int | str | None = None) -> Fraction:
    """The chance that the hero to move can down every foe left with this throw.

    Once the dice are thrown it is 0 or 1. With no foe standing it is 1.
    """
    size = None if pool is None else check_pool(pool)
    hits = game.position.foes.total
    if not hits or game.effects or not hits_to_go(game):
        return Fraction(game.effects >= hits)
    return at_least(size or game.pools[str(game.turn)], hits)
