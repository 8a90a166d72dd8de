"""How a sensible person plays the Decathlon without working anything out.

Batch playouts tabulate these rules, which must look only at the number and the worth of kept dice.
"""

from math import ceil

from dicebox.core.dice import FACES
from dicebox.core.move import ROLL, Move
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.games.decathlon.rules.heights import SKIP, Heights
from dicebox.games.decathlon.rules.rounds import Rounds
from dicebox.games.decathlon.rules.shapes import KEEP, STOP, Attempt, Leap, Push, Run, Throw

GOOD_PUT = 4  # average dice
HIGH_FACE = 4
AMPLE_ROOM = 5  # in a run-up
TOO_RISKY = 1 / 4


def choose(game: Decathlon) -> Move:
    contest = game.position.current
    if isinstance(contest, Heights):
        return jump_move(contest)
    if isinstance(contest, Rounds):
        return attempt_move(contest.shape, contest.attempt, contest.results[contest.seat] or 0)
    return ROLL


def attempt_move(shape: Run | Push | Throw | Leap, attempt: Attempt, best: int) -> Move:
    """The move in an attempt, given the player's best mark so far."""
    moves, total = shape.moves(attempt), sum(attempt.kept)
    if len(moves) == 1:
        return moves[0]
    if isinstance(shape, Run):
        average = shape.size * shape.worth(range(1, 7)) / 6
        return KEEP if shape.worth(attempt.loose) >= average + 1 else ROLL
    if isinstance(shape, Push):
        return STOP if total > best and total >= GOOD_PUT * _average(shape.foul) else ROLL
    if isinstance(shape, Leap) and not attempt.run_up:
        if attempt.loose:
            return _keep_all(moves, range(1, ceil(shape.limit / shape.dice) + 1)) or moves[0]
        needed = 2 if shape.dice_due(attempt) > 1 else AMPLE_ROOM
        return ROLL if shape.limit - total >= needed else STOP
    faces = shape.faces if isinstance(shape, Throw) else FACES
    if attempt.loose:
        highest = max(face for move in moves for face in move.faces)
        return _keep_all(moves, range(min(HIGH_FACE, max(faces)), 7)) or Move("keep", (highest,))
    risk = (1 - len(faces) / len(FACES)) ** shape.dice_due(attempt)
    return STOP if total > best and risk >= TOO_RISKY else ROLL


def _average(foul: int) -> float:
    """Of a die that does not show this face."""
    return (sum(FACES) - foul) / (len(FACES) - 1)


def _keep_all(moves: tuple[Move, ...], wanted: range) -> Move | None:
    fitting = [move for move in moves if all(face in wanted for face in move.faces)]
    return max(fitting, key=lambda move: len(move.faces), default=None)


def jump_move(contest: Heights) -> Move:
    jumps = [move for move in contest.moves if move != SKIP]
    if contest.shape.foul is None:
        return jumps[-1]
    die = _average(contest.shape.foul)
    return min(jumps, key=lambda move: abs(die * contest.dice_due(move) - contest.height - 3))
