"""Galilée as numbers, for the environments."""

from collections.abc import Iterator

from dicebox.core.dice import FACES
from dicebox.core.move import ROLL, Move
from dicebox.games.galilee.rules.game import Galilee
from dicebox.games.galilee.rules.trip import CAPTURE_POINTS, GOAL, SQUARE_POINTS
from dicebox.spec.encoding import Encoding, Feature, faces, from_seat, roll_off_die


def _actions(game: Galilee) -> list[Move]:
    return [ROLL, *(Move("left", (face,)) for face in FACES)]


def _features(game: Galilee, viewer: int) -> Iterator[Feature]:
    at = game.position
    yield Feature("rolling off", not at.lineup.settled, 1)
    yield from faces(at.loose, 2)
    for who, seat in from_seat(game, viewer):
        yield Feature(f"{who} score", at.standing[seat], GOAL + SQUARE_POINTS + CAPTURE_POINTS)
        yield Feature(f"{who} ring", at.pawns[seat][0], 1)
        yield Feature(f"{who} cell", at.pawns[seat][1], len(game.options.board[0]) - 1)
        yield Feature(f"{who} roll-off die", roll_off_die(at.lineup, seat), max(FACES))


ENCODING = Encoding(_actions, _features)
