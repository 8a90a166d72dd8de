"""A scene as numbers, for the environments."""

from collections.abc import Iterator

from dicebox.core.move import ROLL, Move
from dicebox.games.sixes.rules.game import PASS, Sixes
from dicebox.spec.encoding import Encoding, Feature, from_seat


def _actions(game: Sixes) -> list[Move]:
    aimed = [Move("hit", name=name) for name in game.foes]
    aimed += [Move("help", name=name) for name in game.players]
    return [ROLL, PASS, Move("tactic"), Move("reposition"), Move("narrate"), *aimed]


def _features(game: Sixes, viewer: int) -> Iterator[Feature]:
    full, left = dict(game.options.foes), game.foes
    yield Feature("effects", game.effects, max(p.six_sided for p in game.position.party.pools))
    yield from (Feature(f"{name} hits", left[name], hits) for name, hits in full.items())
    for who, seat in from_seat(game, viewer):
        yield Feature(f"{who} score", game.standing[seat], sum(full.values()))


ENCODING = Encoding(_actions, _features, {"foes": {"Guard": 1, "Captain": 3}})
