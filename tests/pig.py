"""Pig: a whole fourth game, with no coach, no notebook view and no translation.

Roll as long as you dare, then hold to bank the turn's total. A one loses it. The first to 50 wins.
"""

import sys

from attrs import evolve, frozen

from dicebox import Game, Move
from dicebox.core.errors import Message
from dicebox.core.move import ROLL, not_a_move
from dicebox.core.options import number
from dicebox.pages.words import align, tell_throw, verdict
from dicebox.spec.contracts import SheetData
from dicebox.spec.game_spec import GameSpec

HOLD = Move("hold")


# The rules.


@frozen
class Options:
    goal: int = number(50, range(1, 1001), label=Message("Goal"))


@frozen
class Position:
    standing: tuple[int, ...]
    seat: int | None = 0
    at_stake: int = 0


class Pig(Game):
    __slots__ = ()
    kind = "pig"
    seats = range(2, 7)
    options_type = Options

    @classmethod
    def opening(cls, players, options):
        return Position((0,) * len(players))

    @property
    def seat(self):
        return self.position.seat

    @property
    def standing(self):
        return self.position.standing

    @property
    def moves(self):
        return () if self.over else (ROLL, HOLD)

    def dice_due(self, move):
        return int(move == ROLL)

    def _read(self, verb, rest):
        if rest or verb not in self.moves:
            raise not_a_move(f"{verb} {rest}".strip())
        return Move(verb)

    def _advance(self, move, dice):
        at = self.position
        if move == ROLL and dice != (1,):
            return evolve(at, at_stake=at.at_stake + dice[0])
        standing = list(at.standing)
        standing[at.seat] += at.at_stake if move == HOLD else 0
        won = standing[at.seat] >= self.options.goal
        return Position(tuple(standing), None if won else (at.seat + 1) % len(standing))


# The narrator, which is this module.


def whereabouts(game):
    return f"{game.position.at_stake} at stake"


def table(game):
    return SheetData(("player", "score"), tuple(game.scores.items()))


def sheet(game):
    scores = align([[name, str(score)] for name, score in game.scores.items()])
    return "\n".join([*scores, whereabouts(game), verdict(game)])


def tell(before, after):
    return tell_throw(after) if after.history[-1].dice else f"{before.turn} holds."


def label(game, move):
    return move.verb.title()


SPEC = GameSpec(
    kind="pig",
    title=Message("Pig"),
    rules=lambda: Pig,
    narrator=lambda: sys.modules[__name__],
    casual=lambda game: HOLD if game.position.at_stake >= 20 else ROLL,
)
