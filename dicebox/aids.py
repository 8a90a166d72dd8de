"""Hints and undo as the app and the widget give them, each leaving a tag on the game."""

from collections.abc import Collection

from attrs import evolve

from dicebox.core.game import Game

HINTS, UNDO = "hints", "undo"


def tagged(game: Game, tag: str) -> Game:
    return evolve(game, tags=game.tags | {tag})


def last_own_move(game: Game, bots: Collection[str]) -> int | None:
    """The index of the last move that a person made. Undo goes back to just before it."""
    if len(bots) == len(game.players):
        return None
    backwards = zip(range(len(game.history) - 1, -1, -1), reversed(game.history), strict=True)
    return next((index for index, record in backwards if record.player not in bots), None)
