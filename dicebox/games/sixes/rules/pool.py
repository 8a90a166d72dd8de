"""How a pool is written, and what it means once thrown."""

import re
from enum import StrEnum

from dicebox.core.checks import whole_number
from dicebox.core.dice import Dice
from dicebox.core.errors import Message, SetupError, quote

DEFAULT_POOL = 4
MAX_POOL = 100
SUCCESS_FACE = 5
EFFECT_FACE = 6
CRITICAL_SIXES = 2

POOL_TEXT = re.compile(r"\s*([0-9]{1,9})\s*(?:d\s*([0-9]{0,9}))?\s*", re.IGNORECASE)


class Outcome(StrEnum):
    FAILURE = "failure"
    SUCCESS = "success"
    CRITICAL = "critical"

    def __repr__(self) -> str:
        return repr(self.value)


def read_pool(pool: object, most: int = MAX_POOL) -> int:
    """A number of dice, given as a number or as a player writes it.

    >>> read_pool(4), read_pool("4"), read_pool("4d6"), read_pool("4D")
    (4, 4, 4, 4)
    """
    if isinstance(pool, str) and len(pool) < 100 and (written := POOL_TEXT.fullmatch(pool)):
        if written[2] not in (None, "", "6"):
            raise SetupError("a pool has six-sided dice only, not {value}", value=quote(pool))
        pool = int(written[1])
    return whole_number(Message("a pool"), pool, 1, most)


def outcome_of(dice: Dice) -> Outcome:
    if dice.count(EFFECT_FACE) >= CRITICAL_SIXES:
        return Outcome.CRITICAL
    return Outcome.SUCCESS if max(dice) >= SUCCESS_FACE else Outcome.FAILURE


def effects_of(dice: Dice, rule: str) -> int:
    return dice.count(EFFECT_FACE) if rule == "sixes" else 0
