"""`Decathlon-v1` as numbers: its sixteen actions, and what a learner sees at each decision.

Learners are trained on this layout, so a change to it needs a new version of the environment.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from attrs import frozen
from gymnasium import spaces
from numpy.typing import NDArray

from dicebox.core.checks import as_integer
from dicebox.core.dice import Dice
from dicebox.core.errors import IllegalMove, quote
from dicebox.core.game import Game, check_kind
from dicebox.core.move import Move
from dicebox.games.decathlon.coach.models import event_of
from dicebox.games.decathlon.coach.places import midway_of, moment_of
from dicebox.games.decathlon.rules.events import EVENTS
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.games.decathlon.rules.heights import Bar
from dicebox.games.decathlon.rules.position import Contest
from dicebox.games.decathlon.rules.shapes import Leap, Push, Run, Shape, keeps
from dicebox_kernels.decathlon.arrays import Ints
from dicebox_kernels.decathlon.course import course_of
from dicebox_kernels.decathlon.plan import Plan, Stage
from dicebox_kernels.decathlon.shapes import PAUSE, RUN_UP, RUN_UP_PAUSE

Sight = NDArray[np.float32]

KEEPS = tuple(f"keep {count}" for count in range(1, 7))
ACTIONS = ("roll", "stop", *KEEPS, *(f"roll {count}" for count in range(1, 9)))
BOUNDS = {
    "event": (0, len(EVENTS)),
    "attempt": (0, 3),
    "bar": (0, 48),
    "best": (0, 48),
    "running up": (0, 1),
    "dice": (0, 8),
    "rethrows": (0, 5),
    "total": (-48, 48),
    "set": (-24, 30),
    **dict.fromkeys(KEEPS, (0, 30)),
}
FEATURES = tuple(BOUNDS)


def observation_space() -> spaces.Space[Any]:
    lows, highs = np.array(list(BOUNDS.values()), np.float32).T
    return spaces.Box(lows, highs)


def _sight(features: dict[str, int]) -> Sight:
    return np.array([features.get(name, 0) for name in FEATURES], np.float32)


class Menu(NamedTuple):
    """What some spots offer, a row each. The sights lack what `turn_sight` adds."""

    moves: Ints  # by action, the index in `game.moves`
    masks: NDArray[np.int8]
    sights: Sight


ENDED = Menu(
    np.zeros(len(ACTIONS), np.intp),
    np.eye(len(ACTIONS), dtype=np.int8)[0],
    _sight({"event": len(EVENTS)}),
)


def turn_sight(key: str, turn: int, card: int) -> Sight:
    shape, event = EVENTS[key], event_of(key)
    where = {"bar": shape.heights[turn]} if isinstance(shape, Bar) else {"attempt": turn + 1}
    best = event.points[event.result[card]]
    return _sight({"event": list(EVENTS).index(key), "best": best, **where})


@cache
def menu_of(key: str, plan: Plan) -> Menu:
    menus = []
    for stage, layer in plan.layers.items():
        if not layer.throws:
            continue
        offers = [_offer(EVENTS[key], stage, throw.faces) for throw in layer.throws]
        moves = [[offered[_stand_in(a, tuple(offered))] for a in ACTIONS] for offered, _ in offers]
        masks = [[action in offered for action in ACTIONS] for offered, _ in offers]
        sights = [_sight(features) for _, features in offers]
        tables = np.array(moves), np.array(masks, np.int8), np.array(sights)
        menu = Menu(*(np.tile(table, (len(layer.nodes), 1)) for table in tables))
        menu.sights[:, FEATURES.index("total")] += np.repeat(layer.totals, len(offers))
        menus.append(menu)
    return Menu(*map(np.vstack, zip(*menus, strict=True)))


def _offer(shape: Shape | Bar, stage: Stage, faces: Dice) -> tuple[dict[str, int], dict[str, int]]:
    """The move of each distinct action, and the features of the stage and the throw."""
    if isinstance(shape, Bar):
        counts = range(shape.fewest, shape.dice + 1)
        names = [f"roll {n}" for n in counts] if len(counts) > 1 else ["roll"]
        names += ["stop"] * (stage.spare == shape.tries)
        offered = _in_order(*names) if stage.name == PAUSE else _in_order("roll")
        return offered, {"attempt": 1 + shape.tries - stage.spare}
    if isinstance(shape, Run):
        seen = {"dice": stage.left * shape.size, "rethrows": stage.spare, "set": shape.worth(faces)}
        return _in_order("stop", "roll") if stage.spare else _in_order("stop"), seen
    seen, room = {"dice": stage.left}, None
    if isinstance(shape, Leap) and stage.name in (RUN_UP, RUN_UP_PAUSE):
        room = stage.spare
        seen |= {"running up": 1, "total": shape.limit - room}
    if stage.name in (PAUSE, RUN_UP_PAUSE):
        return _in_order("roll", "stop"), seen
    moves = [] if isinstance(shape, Push) else [move.faces for move in keeps(faces, room)]
    offered = {}
    for count, name in enumerate(KEEPS[: len(faces)], 1):
        best = faces[-count:] if room is None else faces[:count]
        if best in moves:
            offered[name], seen[name] = moves.index(best), sum(best)
    return offered or _in_order("roll"), seen


def _in_order(*actions: str) -> dict[str, int]:
    return {action: move for move, action in enumerate(actions)}


@cache
def _stand_in(action: str, offered: tuple[str, ...]) -> str:
    """The action itself if it is on offer, or else the nearest to it in spirit."""
    if action in offered:
        return action
    rolls = action.startswith("roll")
    alike = [other for other in offered if other.startswith("roll") == rolls]
    return alike[-1] if alike else offered[0 if rolls else -1]


def decision(game: Decathlon) -> Menu | Move:
    """What a game under way offers its mover, or the move that plays itself."""
    if len(game.moves) == 1:
        return game.moves[0]
    contest, moment = game.position.current, moment_of(game)
    assert isinstance(contest, Contest)
    key = game.options.events[len(game.position.done)]
    node, throw = midway_of(contest, moment.plan)
    spot = course_of(moment.plan).first_spot[node] + throw
    moves, mask, sight = (table[spot] for table in menu_of(key, moment.plan))
    if mask.sum() == 1:  # the other moves keep as many dice, and worse ones
        return game.moves[int(moves[0])]
    return Menu(moves, mask, sight + turn_sight(key, moment.turn, moment.card))


def check_action(action: object) -> int:
    number = as_integer(action)
    if number is None or not 0 <= number < len(ACTIONS):
        raise IllegalMove(
            "an action is a whole number from 0 to {most}, not {value}",
            most=len(ACTIONS) - 1,
            value=quote(action),
        )
    return number


@frozen
class PolicyBot:
    policy: Callable[[Sight], Any]

    @property
    def __name__(self) -> str:
        return str(getattr(self.policy, "__name__", type(self.policy).__name__))

    def __call__(self, game: Game) -> Move:
        offer = decision(check_kind(game, Decathlon))
        if isinstance(offer, Move):
            return offer
        return game.moves[int(offer.moves[check_action(self.policy(offer.sights))])]
