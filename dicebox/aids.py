"""Hints and undo as the app and the widget give them, each leaving a tag on the game."""

from collections.abc import Collection

from attrs import evolve

from dicebox.core.game import G, Game

HINTS, UNDO = "hints", "undo"
REAL_DICE = "real-dice"  # the tag of a game whose players type their dice


def tagged(game: G, tag: str) -> G:
    return evolve(game, tags=game.tags | {tag})


def last_own_move(game: Game, bots: Collection[str]) -> int | None:
    """The index of the last move that a person made. Undo goes back to just before it."""
    if len(bots) == len(game.players):
        return None
    backwards = zip(range(len(game.history) - 1, -1, -1), reversed(game.history), strict=True)
    return next((index for index, record in backwards if record.player not in bots), None)


def take_back(game: G, bots: Collection[str]) -> G:
    """Undo the last move that a person made, and the bots' replies to it."""
    own = last_own_move(game, bots)
    return tagged(game.undo() if own is None else game.rewind(own), UNDO)
