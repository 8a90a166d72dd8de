"""What each move is worth, from games played out by the rule of thumb."""

from collections.abc import Hashable
from functools import lru_cache
from random import Random

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from dicebox.core.dice import Dice, sides_of
from dicebox.core.errors import SetupError
from dicebox.core.work import announce, report
from dicebox.games.own import casual
from dicebox.games.own.coach.edition import Edition
from dicebox.games.own.probe import Rules
from dicebox.spec.coach import Goal

# Effort is counted in calls of `advance`, and not in seconds, so that an answer repeats.
HINT_EFFORT, BOT_EFFORT, MOST_EFFORT = 100_000, 10_000, 2_000_000
MOVE_EFFORT, OWN_RULE_EFFORT = 2, 4
FEWEST_ROUNDS, TELLING_ROUNDS, MOST_ROUNDS = 3, 8, 500
LONGEST_GAME = 20_000
TELLING = 2.5  # standard errors


@frozen(eq=False)
class Verdict:
    values: NDArray[np.float64]  # by move and seat
    best: int
    error: float = 0.0


class _Spent(Exception):
    pass


@lru_cache(4096)
def estimated(
    rules: Rules, _edition: Edition, position: Hashable, goal: Goal, sign: int, effort: int
) -> Verdict:
    """A move that seems to beat the rule of thumb's, but only within the noise, counts as equal."""
    announce()
    player = _Player(rules, goal, MOST_EFFORT if effort > BOT_EFFORT else effort)
    seat, choices = rules.turn(rules.probe(position))
    usual, rounds = player.choice(position, (), len(choices), 0, False), list[object]()
    try:
        while len(rounds) < FEWEST_ROUNDS or (player.effort < effort and len(rounds) < MOST_ROUNDS):
            rounds.append([player.result(position, n, len(rounds)) for n in range(len(choices))])
            report(min(player.effort, effort), effort)
    except _Spent:
        if effort <= BOT_EFFORT and len(rounds) < TELLING_ROUNDS:
            return Verdict(np.zeros((len(choices), len(rules.players))), usual, np.inf)
        if len(rounds) < FEWEST_ROUNDS:
            raise SetupError("this game is too long for the coach to play it out") from None
    results, count = np.array(rounds, float), len(rounds)
    values, edge = results.mean(axis=0), sign * (results - results[:, [usual]])[:, :, seat]
    noise = edge.std(axis=0, ddof=1) / count**0.5 if count >= TELLING_ROUNDS else np.inf
    is_better = edge.mean(axis=0) > TELLING * noise
    values[(edge.mean(axis=0) > 0) & ~is_better] = values[usual]
    best = int((sign * values[:, seat]).argmax()) if is_better.any() else usual
    # Games that all end alike do not show that no other end can come.
    error = max(results.std(axis=0, ddof=1).max() / count**0.5, 1 / (count + 1))
    return Verdict(values, best, float(error))


class _Player:
    def __init__(self, rules: Rules, goal: Goal, most_effort: int) -> None:
        self._rules, self._goal, self._most_effort = rules, goal, most_effort
        self._glance, self._spent = casual.Glance(rules), 0
        self._liked = lru_cache(None)(self._glance.liked)
        self._has_own_rule = hasattr(rules.written, "rule_of_thumb")

    @property
    def effort(self) -> int:
        return self._spent + self._glance.calls

    def choice(self, position: Hashable, dice: Dice, count: int, lot: int, is_stuck: bool) -> int:
        if count == 1:
            return 0
        if not self._has_own_rule:
            return casual.pick(self._liked(position), count, lot, is_stuck)
        self._spent += OWN_RULE_EFFORT
        game = casual.game_at(self._rules, position, dice)
        return game.moves.index(casual.by_own_rule(game))

    def result(self, position: Hashable, first: int, seed: int) -> tuple[float, ...]:
        """Each turn has its own dice, so that games which begin differently still share luck."""
        rules, lots, mover, turns = self._rules, Random(), None, 0
        dice: Dice = ()
        scores, is_stuck = list[int](), False
        for made in range(LONGEST_GAME):
            probe = rules.probe(position)
            seat, choices = rules.turn(probe)
            if seat is None:
                final, shares = rules.ending(position)
                return tuple(shares) if self._goal == "win" else final
            if seat != mover:
                mover, turns = seat, turns + 1
                lots.seed(seed * LONGEST_GAME + turns)
            if not made % casual.IDLE:
                earlier, scores = scores, rules.standing(probe)[1]
                is_stuck = scores == earlier or made > casual.LONG
                if self.effort > self._most_effort:
                    raise _Spent
            lot = lots.getrandbits(32)
            chosen = self.choice(position, dice, len(choices), lot, is_stuck) if made else first
            move, handful = choices[chosen]
            thrown = tuple([1 + int(lots.random() * sides) for sides in sides_of(handful)])
            (position,) = rules.successors(probe, move, [(thrown, 1)])
            dice, self._spent = thrown or dice, self._spent + MOVE_EFFORT
        raise SetupError(
            "played by the rule of thumb, this game had not ended after {count} moves",
            count=LONGEST_GAME,
        )
