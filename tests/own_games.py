"""Two games that are unlike Pig, and unlike each other. Each test registers what it needs."""

from dataclasses import dataclass, replace
from itertools import combinations

import dicebox


@dataclass(frozen=True)
class Table:
    scores: tuple[int, ...]
    turns: int = 0
    set_aside: int = 0
    left: int = 0
    thrown: tuple[int, ...] = ()


class LittleFarkle(dicebox.Game):
    """Keep ones for 10 and fives for 5. A throw with neither loses the turn.

    - Bank, or throw the <b>rest</b> [/].
    - Each player has a few turns.
    """

    kind, seats = "farkle", range(1, 5)
    defaults = {"turns": (2, range(1, 10)), "dice": (3, range(1, 7)), "hot_dice": False}

    @classmethod
    def opening(cls, players, options):
        return Table((0,) * len(players), left=options.dice)

    @property
    def seat(self):
        count, turns = len(self.players), self.position.turns
        return None if turns == count * self.options.turns else turns % count

    @property
    def standing(self):
        return self.position.scores

    @property
    def moves(self):
        at = self.position
        if self.over:
            return []
        if not at.thrown:
            return ["roll"] * bool(at.left) + ["bank"] * bool(at.set_aside)
        keeps = (kept for size in range(1, 7) for kept in combinations(at.thrown, size))
        return {" ".join(["keep", *map(str, kept)]) for kept in keeps}

    def dice_due(self, move):
        return self.position.left if move == "roll" else 0

    def advance(self, move, dice):
        at, scores = self.position, list(self.position.scores)
        if move.startswith("keep"):
            kept = move.split()[1:]
            worth = sum(10 if face == "1" else 5 for face in kept)
            left = at.left - len(kept) or self.options.dice * self.options.hot_dice
            return replace(at, set_aside=at.set_aside + worth, left=left, thrown=())
        if scoring := tuple(sorted(face for face in dice if face in (1, 5))):
            return replace(at, thrown=scoring)
        scores[self.seat] += at.set_aside * (move == "bank")
        return Table(tuple(scores), at.turns + 1, left=self.options.dice)


class Golf(dicebox.Game):
    """Drive with a d20, or play safe with two d4. The lowest score after two holes wins."""

    kind, seats = "golf", range(1, 4)

    @classmethod
    def opening(cls, players, options):
        return 0, (0,) * len(players)

    @property
    def seat(self):
        shots = self.position[0]
        return shots % len(self.players) if shots < 2 * len(self.players) else None

    @property
    def standing(self):
        return self.position[1]

    @property
    def moves(self):
        return () if self.over else (dicebox.Move("drive"), "mark [/] <i>safe")

    @property
    def winners(self):
        best = min(self.standing)
        return [name for name, score in self.scores.items() if self.over and score == best]

    def describe(self):
        return f"Hole {self.position[0] // len(self.players) + 1} \x1b[2J<b>"

    def dice_due(self, move):
        return 1 if move == "drive" else 2

    def handful(self, move):
        return [(1, 20)] if move == "drive" else [(2, 4)]

    def advance(self, move, dice):
        shots, scores = self.position
        strokes = 1 + dice[0] // 3 if move == "drive" else 2 * dice[0] - dice[1] + 2
        return shots + 1, tuple(s + strokes * (n == self.seat) for n, s in enumerate(scores))
