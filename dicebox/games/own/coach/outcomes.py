"""All that a move can lead to, with no more throws than it takes to be right."""

from functools import lru_cache
from math import comb, prod
from random import Random
from typing import Any

from dicebox.core.dice import Dice, Handful, all_throws
from dicebox.core.game import Game
from dicebox.core.work import announce
from dicebox.games.own.probe import Rules, Successors

FEW_THROWS, SLOW_THROWS, MOST_THROWS = 216, 2000, 50_000
SHUFFLES = 8


class TooLarge(Exception):
    """The game is past a limit of exact solving."""


class OrderMatters(Exception):
    """Sorted throws have been trusted, wrongly."""


class Outcomes:
    """A game may tell its dice apart without saying so.

    So small throws come in every order. Large ones are sorted, unless `ordered`, and are checked:
    against every order while there are throws to `spare`, and then against a shuffle of each.
    """

    def __init__(self, rules: Rules, ordered: bool, spare: int = 0) -> None:
        self._rules, self._ordered, self._spare = rules, ordered, spare
        self._is_said = rules.written.tells_dice_apart is not Game.tells_dice_apart
        self._checks = self.calls = 0

    def of(self, probe: Any, move: Any, handful: Handful) -> Successors:
        if self._is_said and handful:
            ordered = self._rules.checked(probe.position, lambda game: game.tells_dice_apart(move))
            return self._after(probe, move, _throws(handful, bool(ordered)))
        if self._ordered or (orders := _orders(handful)) <= FEW_THROWS:
            return self._after(probe, move, _throws(handful, True))
        found = self._after(probe, move, _throws(handful, False))
        if orders <= min(self._spare, MOST_THROWS):
            self._spare, others = self._spare - orders, _throws(handful, True)
        else:
            self._checks += 1
            others = _shuffled(handful, self._checks % SHUFFLES)
        if self._after(probe, move, others) != found:
            raise OrderMatters
        return found

    def _after(self, probe: Any, move: Any, throws: list[tuple[Dice, int]]) -> Successors:
        self.calls += len(throws)
        if len(throws) > SLOW_THROWS:
            announce()
        return self._rules.successors(probe, move, throws)


@lru_cache(256)
def _orders(handful: Handful) -> int:
    return prod(int(sides**count) for count, sides in handful)


@lru_cache(64)
def _throws(handful: Handful, ordered: bool) -> list[tuple[Dice, int]]:
    orders = _orders(handful)
    if (orders if ordered else prod(comb(n + s - 1, n) for n, s in handful)) > MOST_THROWS:
        raise TooLarge
    throws = all_throws(handful, ordered=ordered)
    return [(dice, orders * chance.numerator // chance.denominator) for dice, chance in throws]


@lru_cache(64)
def _shuffled(handful: Handful, seed: int) -> list[tuple[Dice, int]]:
    lots = Random(seed)
    sorts = [sort for sort, (count, _sides) in enumerate(handful) for _ in range(count)]

    def mixed(dice: Dice) -> Dice:
        drawn = sorted((sort, lots.random(), die) for sort, die in zip(sorts, dice, strict=True))
        return tuple(die for _sort, _lot, die in drawn)

    return [(mixed(dice), ways) for dice, ways in _throws(handful, False)]
