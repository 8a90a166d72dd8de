"""Any game in words, through the narrator of its kind."""

from collections.abc import Iterator

from dicebox.core.game import Game
from dicebox.kinds import spec_of
from dicebox.text import Narrator, told


def narrator(kind: str) -> Narrator[Game]:
    return spec_of(kind).narrator()


def log(game: Game, last: int | None = None) -> Iterator[str]:
    """The moves in words, oldest first: all of them, or the `last` few."""
    return told(game, narrator(game.kind).tell, last)


def tell_last(game: Game) -> str:
    """The last move in words, or nothing before the first."""
    return "".join(log(game, 1))
