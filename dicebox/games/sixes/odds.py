"""The exact odds of a pool, as fractions."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from math import comb

from attrs import frozen

from dicebox.core.dice import FACES
from dicebox.core.language import _, percent
from dicebox.core.move import ROLL
from dicebox.games.sixes.rules.game import Sixes
from dicebox.games.sixes.rules.pool import TWIST, WOUND, Pool, read_pool
from dicebox.games.sixes.rules.throw import (
    SPARK_TWISTS,
    SUCCEEDING,
    SUCCESS_FACE,
    TWIST_FACE,
    Outcome,
    twisted,
)
from dicebox.games.sixes.text import outcome_name
from dicebox.pages.report import Columns, Page, Report, TextTable, by_column

MAX_ODDS_POOL = 1000
SIDES = len(FACES)
SIX = Fraction(1, SIDES)
A_TWIST = Fraction(TWIST.sides - TWIST_FACE + 1, TWIST.sides)

GivenPool = int | str | Pool


@frozen(eq=False, repr=False)
class ThrowOdds(Report, Mapping[str, Fraction]):
    """A mapping from each outcome that a `pool` can have to its chance, and that of a `spark`.

    >>> import dicebox
    >>> odds = dicebox.odds.throw("1d6 + 2d8")
    >>> odds["complication"], odds.spark
    (Fraction(1, 8), Fraction(1, 16))
    """

    pool: str
    _chances: Mapping[str, Fraction]
    spark: Fraction

    def __getitem__(self, outcome: str) -> Fraction:
        return self._chances[outcome]

    def __iter__(self) -> Iterator[str]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    def page(self) -> Page:
        rows = [[outcome_name(Outcome(o)), percent(float(p), 2)] for o, p in self.items()]
        spark = _("A spark: {chance}.", chance=percent(float(self.spark), 2)) if self.spark else ""
        return Page(
            self.pool, [TextTable([[_("Outcome"), _("Chance")], *rows])], _("Exact."), spark
        )

    def columns(self) -> Columns:
        """A spark comes with an outcome, so its chance is a column, the same in every row."""
        rows = [(str(outcome), float(p), float(self.spark)) for outcome, p in self.items()]
        return by_column(("outcome", "probability", "spark"), rows)

    def __repr__(self) -> str:
        return f"<ThrowOdds of {self.pool}: {len(self)} outcomes>"


def check_pool(pool: object) -> Pool:
    return read_pool(pool, MAX_ODDS_POOL)


def throws_with(dice: int, sixes: int) -> int:
    ways: int = comb(dice, sixes) * (SIDES - 1) ** (dice - sixes) if 0 <= sixes <= dice else 0
    return ways


def exactly(dice: int, k: int) -> Fraction:
    """The chance of exactly `k` sixes on so many six-sided dice.

    >>> exactly(4, 2)
    Fraction(25, 216)
    """
    return Fraction(throws_with(dice, k), SIDES**dice)


def _lone_six(pool: Pool) -> Fraction:
    """The chance of a six that is no critical: alone, and on an ordinary die."""
    return pool.ordinary * SIX * (1 - SIX) ** (pool.six_sided - 1)


def _unwounded(pool: Pool) -> Fraction:
    return Fraction(WOUND.sides - 1, WOUND.sides) ** pool.wound


def _twists(pool: Pool) -> list[Fraction]:
    """The chance of no twist, of one, and of more."""
    dice = pool.twist
    few = [comb(dice, k) * A_TWIST**k * (1 - A_TWIST) ** (dice - k) for k in range(SPARK_TWISTS)]
    return [*few, 1 - sum(few, Fraction())]


@lru_cache(maxsize=64)
def outcomes(pool: Pool) -> ThrowOdds:
    no_critical = exactly(pool.six_sided, 0) + _lone_six(pool)
    too_low = Fraction(SUCCESS_FACE - 1, SIDES) ** pool.six_sided
    success = (no_critical - too_low) * _unwounded(pool)
    untwisted = {
        Outcome.CRITICAL: 1 - no_critical,
        Outcome.SUCCESS: success,
        Outcome.FAILURE: no_critical - success,
    }
    chances: dict[Outcome, Fraction] = defaultdict(Fraction)
    for outcome, chance in untwisted.items():
        for twists, share in enumerate(_twists(pool)):
            chances[twisted(outcome, twists)] += chance * share
    possible: dict[str, Fraction] = {o: chances[o] for o in Outcome if chances[o]}
    return ThrowOdds(str(pool), possible, _twists(pool)[-1])


@lru_cache(maxsize=64)
def spoilt(pool: Pool) -> Fraction:
    """The chance of a six that gives no effect, because of a wound or a disaster."""
    return _lone_six(pool) * (1 - _unwounded(pool) * (1 - _twists(pool)[-1]))


@lru_cache(maxsize=64)
def effect_chances(pool: Pool) -> tuple[float, ...]:
    """The chance of each number of effects, from 0."""
    none, one, *more = (exactly(pool.six_sided, k) for k in range(pool.six_sided + 1))
    return tuple(map(float, [none + spoilt(pool), one - spoilt(pool), *more]))


def at_least(given: GivenPool, k: int) -> Fraction:
    """The chance of `k` effects or more."""
    pool = check_pool(given)
    dice = pool.six_sided
    sixes = Fraction(sum(throws_with(dice, n) for n in range(max(k, 0), dice + 1)), SIDES**dice)
    return sixes - spoilt(pool) * (k == 1)


def success(pool: GivenPool) -> Fraction:
    """The chance of a success, criticals and complications included."""
    chances = outcomes(check_pool(pool))
    return sum((chances.get(outcome, Fraction()) for outcome in SUCCEEDING), Fraction())


def critical(pool: GivenPool) -> Fraction:
    return outcomes(check_pool(pool)).get(Outcome.CRITICAL, Fraction())


def hits_to_go(game: Sixes) -> int:
    """The damage that the heroes can still deal: none under a rule that gives no effects."""
    return game.position.foes.total if game.options.rule == "sixes" else 0


def down(game: Sixes, given: GivenPool | None = None) -> Fraction:
    """The chance that the hero to move can down every foe left with this throw.

    Once the dice are thrown it is 0 or 1. With no foe standing it is 1.
    """
    pool, own = None if given is None else check_pool(given), game.pool_due(ROLL)
    hits = game.position.foes.total
    if own is None or game.effects or not hits_to_go(game):
        return Fraction(game.effects >= hits)
    return at_least(pool or own, hits)
