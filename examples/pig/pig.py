from typing import NamedTuple

import dicebox


class Position(NamedTuple):
    scores: tuple[int, ...]
    seat: int | None = 0
    at_stake: int = 0


@dicebox.register
class Pig(dicebox.Game):
    """Roll as long as you dare, then hold to bank your turn's total.

    A one loses that total and ends your turn. The first to reach the goal wins.
    """

    kind, seats, defaults = "pig", range(2, 7), {"goal": (100, range(1, 1001))}
    seat = property(lambda self: self.position.seat)
    standing = property(lambda self: self.position.scores)
    moves = property(lambda self: [] if self.over else ["roll", "hold"])

    @classmethod
    def opening(cls, players, options):
        return Position((0,) * len(players))

    def dice_due(self, move):
        return 1 if move == "roll" else 0

    def advance(self, move, dice):
        scores, seat, at_stake = self.position
        if move == "roll":
            at_stake = 0 if dice == (1,) else at_stake + dice[0]
        won = scores[seat] + at_stake >= self.options.goal
        if move == "roll" and at_stake and not won:
            return Position(scores, seat, at_stake)
        scores = (*scores[:seat], scores[seat] + at_stake, *scores[seat + 1 :])
        return Position(scores, None if won else (seat + 1) % len(scores))
