"""A game's own `rule_of_thumb`, or else a short look at how the turn may end."""

from collections.abc import Hashable
from contextlib import suppress
from functools import lru_cache
from math import prod
from random import Random
from typing import Any

from dicebox.analysis.bots import decoy, random
from dicebox.core.dice import Dice, Handful, all_throws, draw, sides_of
from dicebox.core.errors import IllegalMove, Message, SetupError, quote
from dicebox.core.game import Game
from dicebox.core.history import History
from dicebox.core.move import Move
from dicebox.core.setup import Setup
from dicebox.games.own.checked import fault, raised, shown
from dicebox.games.own.probe import Choice, ReadsThePast, Rules, rules_of
from dicebox.games.own.samples import positions
from dicebox.spec.registry import spec_of

EFFORT = 400  # about the most calls of `advance` for one choice
MOST_THROWS, MOST_STEPS = 36, 4
WIN = 1000  # as a lead in points
# With no score for so many moves, or in so long a game, one move in `RESTLESS` is left to chance.
IDLE, LONG, RESTLESS = 30, 3000, 4


def choose(game: Game) -> Move:
    if hasattr(game, "rule_of_thumb"):
        return by_own_rule(decoy(game))
    made = len(game.history)
    is_idle = made >= IDLE and game.rewind(made - IDLE).standing == game.standing
    with suppress(ReadsThePast):
        liked = Glance(rules_of(game)).liked(game.position)
        lot = draw(game.seed, "casual", made, 1)[0]
        return game.moves[pick(liked, len(game.moves), lot, is_idle or made > LONG)]
    return random(game)


def pick(liked: list[int], count: int, lot: int, is_stuck: bool) -> int:
    lot, whim = divmod(lot, RESTLESS)
    return lot % count if is_stuck and not whim else liked[lot % len(liked)]


def by_own_rule(game: Any) -> Move:
    try:
        rule = game.rule_of_thumb
        given = rule() if callable(rule) else rule
    except (Exception, SystemExit) as error:
        raise raised(type(game), "rule_of_thumb", error) from error
    with suppress(IllegalMove):
        move: Move = game.check(given)
        return move
    cause = Message(
        "`rule_of_thumb` gave {value}, which is not a move in the position {position}",
        value=quote(given),
        position=shown(game.position),
    )
    raise fault(type(game), cause)


def game_at(rules: Rules, position: Hashable, dice: Dice = ()) -> Game:
    """A game with no past."""
    setup = Setup(rules.players, (None,) * len(rules.players), "0")
    return rules.game_type(setup, rules.options, History(position, dice))


@lru_cache(32)
def can_be_lost(rules: Rules) -> bool:
    """Alone, only a game's own `winners` can make it so, as random games show."""
    if len(rules.players) > 1 or rules.written.winners is Game.winners:
        return len(rules.players) > 1
    with suppress(SetupError):
        games = positions(game_at(rules, rules.opening()), 1500)
        return any(game.over and not game.winners for game in games)
    return False


class Glance:
    """It looks one throw ahead, for the best lead at the end of the turn. In Pig: hold at 20."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self.calls = rules, 0
        self._sign = -1 if spec_of(rules.game_type.kind).lowest_wins() else 1
        self._win = WIN * can_be_lost(rules)

    def liked(self, position: Hashable) -> list[int]:
        """The places of the moves that look best."""
        probe = self._rules.probe(position)
        seat, choices = self._rules.turn(probe)
        assert seat is not None
        effort = EFFORT // len(choices)
        leads = [self._after(probe, seat, each, effort, MOST_STEPS, True) for each in choices]
        enough = max(leads) - 1e-9
        return [place for place, lead in enumerate(leads) if lead >= enough]

    def _after(
        self, probe: Any, seat: int, choice: Choice, effort: int, steps: int, may_throw: bool
    ) -> float:
        move, handful = choice
        throws = _some_throws(handful, min(MOST_THROWS, max(effort // 2, 3)))
        self.calls += len(throws)
        successors = self._rules.successors(probe, move, throws)
        rest = (effort - len(throws)) // len(successors), steps - 1, may_throw and not handful
        total = sum([ways * self._lead(after, seat, *rest) for after, ways in successors.items()])
        return total / sum(successors.values())

    def _lead(
        self, position: Hashable, seat: int, effort: int, steps: int, may_throw: bool
    ) -> float:
        probe = self._rules.probe(position)
        mover, scores = self._rules.standing(probe)
        if mover == seat and steps and effort > 0:
            choices = [each for each in self._rules.turn(probe)[1] if may_throw or not each[1]]
            if choices := choices[:effort]:
                rest = effort // len(choices), steps, may_throw
                return max([self._after(probe, seat, each, *rest) for each in choices])
        rivals = (sum(scores) - scores[seat]) / (len(scores) - 1 or 1)
        lead = self._sign * (scores[seat] - rivals)
        if mover is None and self._win:
            return lead + self._win * (self._rules.ending(position)[1][seat] - 1 / 3)
        return lead


@lru_cache(256)
def _some_throws(handful: Handful, most: int) -> list[tuple[Dice, int]]:
    """All of them, or a sample in which each die shows its faces evenly."""
    if prod(sides_of(handful)) <= most:
        return [(dice, 1) for dice, _chance in all_throws(handful, ordered=True)]
    lots = Random(0)
    columns = [
        lots.sample([1 + (2 * n + 1) * sides // (2 * most) for n in range(most)], most)
        for sides in sides_of(handful)
    ]
    return [(dice, 1) for dice in zip(*columns, strict=True)]
