"""The Decathlon as numbers, for the environments."""

from collections.abc import Iterator
from itertools import combinations_with_replacement

from dicebox.core.dice import FACES
from dicebox.core.lineup import Lineup, Seats
from dicebox.core.move import ROLL, Move
from dicebox.games.decathlon.rules.events import EVENTS
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.games.decathlon.rules.heights import SKIP, Heights
from dicebox.games.decathlon.rules.rounds import Rounds
from dicebox.games.decathlon.rules.shapes import KEEP, STOP
from dicebox.spec.encoding import Encoding, Feature, faces, from_seat, roll_off_die

MOST_DICE, HIGHEST_MARK, HIGHEST_SCORE = 8, 48, 1400


def _actions(game: Decathlon) -> list[Move]:
    vaults = [Move("roll", number=count) for count in range(1, MOST_DICE + 1)]
    hands = [hand for size in range(1, 6) for hand in combinations_with_replacement(FACES, size)]
    hands += combinations_with_replacement((1, 3, 5), 6)  # only the javelin has six dice to keep
    return [ROLL, KEEP, STOP, SKIP, *vaults, *(Move("keep", hand) for hand in hands)]


def _features(game: Decathlon, viewer: int) -> Iterator[Feature]:
    current, players = game.position.current, len(game.players)
    yield Feature("event", [*EVENTS, None].index(game.event), len(EVENTS))
    yield Feature("rolling off", isinstance(current, Lineup), 1)
    yield Feature("attempt", game.attempt, 3)
    yield Feature("bar", game.bar or 0, HIGHEST_MARK)
    yield Feature("rethrows", game.rethrows or 0, 5)
    yield Feature("kept", len(game.kept), MOST_DICE)
    yield Feature("total", game.total, HIGHEST_MARK, -HIGHEST_MARK)
    yield Feature("run-up", len(game.run_up), MOST_DICE)
    yield from faces(current.attempt.loose if isinstance(current, Rounds) else (), MOST_DICE)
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
        yield Feature(f"{who} roll-off die", roll_off_die(current, seat), max(FACES))


ENCODING = Encoding(_actions, _features)
