"""What a thrown pool means."""

from enum import StrEnum

from dicebox.core.dice import Dice

DEFAULT_POOL = 4
MAX_POOL = 100
SUCCESS_FACE = 5
EFFECT_FACE = 6
CRITICAL_SIXES = 2
RULES = ("sixes", "base")


class Outcome(StrEnum):
    FAILURE = "failure"
    SUCCESS = "success"
    CRITICAL = "critical"

    def __repr__(self) -> str:
        return repr(self.value)


def outcome_of(dice: Dice) -> Outcome:
    if dice.count(EFFECT_FACE) >= CRITICAL_SIXES:
        return Outcome.CRITICAL
    return Outcome.SUCCESS if max(dice) >= SUCCESS_FACE else Outcome.FAILURE


def effects_of(dice: Dice, rule: str) -> int:
    return dice.count(EFFECT_FACE) if rule == "sixes" else 0
