"""What a pool means once thrown: the d6 are read first, then the d10, then the d8."""

from enum import StrEnum
from typing import NamedTuple

from dicebox.core.dice import Dice
from dicebox.games.sixes.rules.pool import CRITICAL, TWIST, WOUND, Pool, Sort

SUCCESS_FACE = 5
EFFECT_FACE = 6
TWIST_FACE = 7  # or more
WOUND_FACE = 10
CRITICAL_SIXES = 2
SPARK_TWISTS = 2


class Outcome(StrEnum):
    CRITICAL = "critical"
    SUCCESS = "success"
    COMPLICATION = "complication"
    OPPORTUNITY = "opportunity"
    FAILURE = "failure"
    DISASTER = "disaster"

    def __repr__(self) -> str:
        return repr(self.value)


SUCCEEDING = (Outcome.CRITICAL, Outcome.SUCCESS, Outcome.COMPLICATION)


def tells(sort: Sort, face: int) -> bool:
    """Whether a die shows what its sort is thrown for."""
    return face >= (TWIST_FACE if sort == TWIST else sort.sides)


def twisted(outcome: Outcome, twists: int) -> Outcome:
    """What the twists make of a critical, a success or a failure."""
    if outcome is Outcome.CRITICAL or not twists:
        return outcome
    if twists >= SPARK_TWISTS:
        return Outcome.DISASTER
    return Outcome.COMPLICATION if outcome is Outcome.SUCCESS else Outcome.OPPORTUNITY


class ThrownPool(NamedTuple):
    pool: Pool
    dice: Dice

    def faces(self, sort: Sort) -> Dice:
        start = sum(self.pool[: sort.place])
        return self.dice[start : start + self.pool[sort.place]]

    @property
    def sixes(self) -> int:
        """On the six-sided dice: no other die's 6 counts."""
        return self.dice[: self.pool.six_sided].count(EFFECT_FACE)

    @property
    def twists(self) -> Dice:
        return tuple(face for face in self.faces(TWIST) if tells(TWIST, face))

    @property
    def spark(self) -> bool:
        return len(self.twists) >= SPARK_TWISTS

    @property
    def on_the_d6(self) -> Outcome:
        if self.sixes >= CRITICAL_SIXES or EFFECT_FACE in self.faces(CRITICAL):
            return Outcome.CRITICAL
        best = max(self.dice[: self.pool.six_sided])
        return Outcome.SUCCESS if best >= SUCCESS_FACE else Outcome.FAILURE

    @property
    def wounded(self) -> bool:
        """Whether a wound die makes a failure of a success."""
        return WOUND_FACE in self.faces(WOUND) and self.on_the_d6 is Outcome.SUCCESS

    @property
    def outcome(self) -> Outcome:
        return twisted(Outcome.FAILURE if self.wounded else self.on_the_d6, len(self.twists))

    def effects(self, rule: str) -> int:
        sixes = self.sixes if rule == "sixes" else 0
        return 0 if sixes and self.pool.is_mixed and self.outcome not in SUCCEEDING else sixes
