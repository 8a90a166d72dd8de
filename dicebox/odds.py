"""Exact odds that need no game in play.

>>> import dicebox
>>> round(dicebox.odds.event("discus").mean, 6)
22.317089
"""

from collections.abc import Iterable
from fractions import Fraction

from dicebox.analysis.results import Distribution
from dicebox.core.checks import whole_number
from dicebox.core.errors import Message
from dicebox.core.game import Game, check_kind
from dicebox.core.language import plural
from dicebox.disk.rules_file import Rules, from_file
from dicebox.games import new
from dicebox.games.decathlon import text as decathlon_text
from dicebox.games.decathlon.rules.house import read_rules
from dicebox.games.decathlon.strategy import strategy
from dicebox.games.galilee.odds import BoardOdds, board_odds
from dicebox.games.sixes import odds as pools
from dicebox.games.sixes.odds import ThrowOdds
from dicebox.games.sixes.rounds import rounds
from dicebox.games.sixes.rules.game import Sixes

__all__ = [
    "critical",
    "decathlon",
    "down",
    "effects",
    "event",
    "galilee",
    "rounds",
    "sixes",
    "strategy",
    "success",
    "throw",
]


def event(key: str, *, house_rules: Rules | None = None) -> Distribution[float]:
    """The distribution of an event's score under best solo play. No mark counts as 0.

    >>> round(event("hurdles").at_least(25), 4)
    0.1116
    >>> round(event("hurdles", house_rules={"events": {"hurdles": {"rethrows": 3}}}).mean, 6)
    20.538024
    """
    from dicebox.games.decathlon import coach

    key = read_rules(from_file(house_rules)).event(key)
    chances = coach.event_distribution(key)
    return Distribution(chances, decathlon_text.event_name(key))


def decathlon(
    events: Iterable[str] | None = None, *, house_rules: Rules | None = None
) -> Distribution[float]:
    """The distribution of the total under best solo play, for all the events or for some.

    >>> round(decathlon().mean, 6)
    219.708826
    """
    from dicebox.games.decathlon import coach

    chances = coach.best_play(new("decathlon", ["A"], events=events, house_rules=house_rules))
    return Distribution(chances, decathlon_text.title())


def galilee(board: object = None, *, choose_left: bool = False) -> BoardOdds:
    """How games go on a board: who wins, how they end and how long they last.

    >>> odds = galilee()
    >>> round(odds.starter, 4), round(odds.capture, 4), round(odds.turns, 1)
    (0.4902, 0.694, 28.2)
    """
    return board_odds(new("galilee", ["A", "B"], board=board, choose_left=choose_left).options)


def sixes(pool: int | str) -> Distribution[Fraction]:
    """The distribution of the number of sixes in a pool of 1 to 1,000 dice, such as 4 or "4d6".

    Only six-sided dice count. For what the other sorts make of them, see `throw` and `effects`.

    >>> sixes(4)[2]
    Fraction(25, 216)
    """
    dice = pools.check_pool(pool).six_sided
    title = plural("Sixes on {count} die", "Sixes on {count} dice", dice)
    return Distribution({k: pools.exactly(dice, k) for k in range(dice + 1)}, title)


def throw(pool: int | str) -> ThrowOdds:
    """The chance of each outcome that a pool can have, with its critical, twist and wound dice.

    >>> dict(throw("1d6 + 1d10"))
    {'success': Fraction(3, 10), 'failure': Fraction(7, 10)}
    """
    return pools.outcomes(pools.check_pool(pool))


def success(pool: int | str) -> Fraction:
    """The chance that a pool succeeds, criticals and complications included.

    >>> success(2)
    Fraction(5, 9)
    """
    return pools.success(pool)


def critical(pool: int | str) -> Fraction:
    """The chance that a pool is a critical.

    >>> critical(4)
    Fraction(19, 144)
    """
    return pools.critical(pool)


def effects(pool: int | str, k: int) -> Fraction:
    """The chance that a pool gives `k` effects or more.

    >>> round(float(effects(10, 3)), 4)
    0.2248
    """
    return pools.at_least(pool, whole_number(Message("the number of effects"), k, 0, 10**6))


def down(game: Game, pool: int | str | None = None) -> Fraction:
    """The chance that the hero to move can down every foe left with this throw.

    The hero throws their own pool unless `pool` is given. Once the dice are thrown it is 0 or 1.

    >>> import dicebox
    >>> down(dicebox.new("sixes", ["Kai"], pools={"Kai": 3}, foes={"Guard": 1, "Captain": 2}))
    Fraction(1, 216)
    """
    return pools.down(check_kind(game, Sixes), pool)


def __dir__() -> list[str]:
    return __all__
