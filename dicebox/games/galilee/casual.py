"""Under the house rule: take the better-paying die, and never capture into a loss."""

from dicebox.core.move import Move
from dicebox.games.galilee.rules.game import Galilee
from dicebox.games.galilee.rules.trip import GOAL

ENDING = 10 * GOAL  # outweighs any score


def appeal(mine: int, theirs: int, over: bool) -> int:
    """How much the bot likes a trip that leaves these scores."""
    return mine + over * (ENDING if mine >= theirs else -ENDING)


def choose(game: Galilee) -> Move:
    seat = game.seat
    assert seat is not None

    def appeal_of(move: Move) -> int:
        after = game.play(move)
        return appeal(after.standing[seat], after.standing[1 - seat], after.over)

    return max(game.moves, key=appeal_of)
