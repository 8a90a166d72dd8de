"""A game as numbers: a fixed list of actions, and a position as one player sees it.

Learners are trained on these layouts, so a change to one needs a new version of its environment.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Generic, NamedTuple

from attrs import field, frozen

from dicebox.core.dice import FACES
from dicebox.core.game import G, Game
from dicebox.core.lineup import Lineup
from dicebox.core.move import Move


class Feature(NamedTuple):
    name: str
    value: int
    high: int
    low: int = 0


@frozen
class Encoding(Generic[G]):
    actions: Callable[[G], Sequence[Move]]
    features: Callable[[G, int], Iterator[Feature]]
    defaults: Mapping[str, Any] = field(factory=dict)

    def standing_for(self, game: G) -> dict[Move, Move]:
        """Each legal move, by its action."""
        return {move: move for move in game.moves}


def from_seat(game: Game, viewer: int) -> Iterator[tuple[str, int]]:
    """Each seat with the prefix of its features: the viewer's first, then round the table."""
    count = len(game.players)
    return ((f"player+{step}", (viewer + step) % count) for step in range(count))


def faces(dice: Sequence[int], most: int) -> Iterator[Feature]:
    return (Feature(f"loose {face}s", dice.count(face), most) for face in FACES)


def roll_off_die(lineup: object, seat: int) -> int:
    return lineup.rolled.get(seat, 0) if isinstance(lineup, Lineup) else 0
