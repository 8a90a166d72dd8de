"""Each game as numbers: a fixed list of actions, and a position as one player sees it.

Learners are trained on these layouts, so a change to one needs a new version of its environment.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations_with_replacement
from typing import Any, Generic, NamedTuple

from attrs import field, frozen

from dicebox.core.dice import FACES
from dicebox.core.game import G, Game
from dicebox.core.lineup import Lineup, Seats
from dicebox.core.move import ROLL, Move
from dicebox.games.decathlon.rules.events import EVENTS
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.games.decathlon.rules.heights import SKIP, Heights
from dicebox.games.decathlon.rules.rounds import Rounds
from dicebox.games.decathlon.rules.shapes import KEEP, STOP
from dicebox.games.galilee.rules.game import Galilee
from dicebox.games.galilee.rules.trip import CAPTURE_POINTS, GOAL, SQUARE_POINTS
from dicebox.games.sixes.rules.game import PASS, Sixes

MOST_DICE, HIGHEST_MARK, HIGHEST_SCORE = 8, 48, 1400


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


def _faces(dice: Sequence[int], most: int) -> Iterator[Feature]:
    return (Feature(f"loose {face}s", dice.count(face), most) for face in FACES)


def _roll_off_die(lineup: object, seat: int) -> int:
    return lineup.rolled.get(seat, 0) if isinstance(lineup, Lineup) else 0


def _decathlon_actions(game: Decathlon) -> list[Move]:
    vaults = [Move("roll", number=count) for count in range(1, MOST_DICE + 1)]
    hands = [hand for size in range(1, 6) for hand in combinations_with_replacement(FACES, size)]
    hands += combinations_with_replacement((1, 3, 5), 6)  # only the javelin has six dice to keep
    return [ROLL, KEEP, STOP, SKIP, *vaults, *(Move("keep", hand) for hand in hands)]


def _decathlon_features(game: Decathlon, viewer: int) -> Iterator[Feature]:
    current, players = game.position.current, len(game.players)
    yield Feature("event", [*EVENTS, None].index(game.event), len(EVENTS))
    yield Feature("rolling off", isinstance(current, Lineup), 1)
    yield Feature("attempt", game.attempt, 3)
    yield Feature("bar", game.bar or 0, HIGHEST_MARK)
    yield Feature("rethrows", game.rethrows or 0, 5)
    yield Feature("kept", len(game.kept), MOST_DICE)
    yield Feature("total", game.total, HIGHEST_MARK, -HIGHEST_MARK)
    yield Feature("run-up", len(game.run_up), MOST_DICE)
    yield from _faces(current.attempt.loose if isinstance(current, Rounds) else (), MOST_DICE)
    groups: list[Seats] = [(game.players.index(name),) for name in game.lineup]
    if isinstance(current, Lineup):
        groups[len(current.order) :] = current.waiting
    places = {seat: place for place, group in enumerate(groups) for seat in group}
    marks = list(game.marks.values())
    for who, seat in from_seat(game, viewer):
        yield Feature(f"{who} score", game.standing[seat], HIGHEST_SCORE, -HIGHEST_SCORE)
        yield Feature(f"{who} has a mark", marks[seat] is not None, 1)
        yield Feature(f"{who} mark", marks[seat] or 0, HIGHEST_MARK, -HIGHEST_MARK)
        yield Feature(f"{who} is out", isinstance(current, Heights) and current.is_out(seat), 1)
        yield Feature(f"{who} place", places.get(seat, 0), players)
        yield Feature(f"{who} roll-off die", _roll_off_die(current, seat), max(FACES))


def _galilee_actions(game: Galilee) -> list[Move]:
    return [ROLL, *(Move("left", (face,)) for face in FACES)]


def _galilee_features(game: Galilee, viewer: int) -> Iterator[Feature]:
    at = game.position
    yield Feature("rolling off", not at.lineup.settled, 1)
    yield from _faces(at.loose, 2)
    for who, seat in from_seat(game, viewer):
        yield Feature(f"{who} score", at.standing[seat], GOAL + SQUARE_POINTS + CAPTURE_POINTS)
        yield Feature(f"{who} ring", at.pawns[seat][0], 1)
        yield Feature(f"{who} cell", at.pawns[seat][1], len(game.options.board[0]) - 1)
        yield Feature(f"{who} roll-off die", _roll_off_die(at.lineup, seat), max(FACES))


def _sixes_actions(game: Sixes) -> list[Move]:
    aimed = [Move("hit", name=name) for name in game.foes]
    aimed += [Move("help", name=name) for name in game.players]
    return [ROLL, PASS, Move("tactic"), Move("reposition"), Move("narrate"), *aimed]


def _sixes_features(game: Sixes, viewer: int) -> Iterator[Feature]:
    full, left = dict(game.options.foes), game.foes
    yield Feature("effects", game.effects, max(p.six_sided for p in game.position.party.pools))
    yield from (Feature(f"{name} hits", left[name], hits) for name, hits in full.items())
    for who, seat in from_seat(game, viewer):
        yield Feature(f"{who} score", game.standing[seat], sum(full.values()))


ENCODINGS: Mapping[str, Encoding[Any]] = {
    Decathlon.kind: Encoding(_decathlon_actions, _decathlon_features),
    Galilee.kind: Encoding(_galilee_actions, _galilee_features),
    Sixes.kind: Encoding(_sixes_actions, _sixes_features, {"foes": {"Guard": 1, "Captain": 3}}),
}
