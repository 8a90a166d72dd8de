"""Where a board's table comes from: memory, the package, the cache, or else the solver."""

import struct
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from threading import Lock
from weakref import WeakValueDictionary

from dicebox.core.work import announce
from dicebox.disk import cache
from dicebox.games.galilee.coach.layout import ROUTES, THROWS, Layout, layout_of, offered
from dicebox.games.galilee.coach.values import STEP, BoardValues, payoff
from dicebox.games.galilee.rules.board import DEFAULT_BOARD
from dicebox.games.galilee.rules.trip import GOAL, travel
from dicebox.spec.coach import Goal

VERSION = 2  # of the solver and of a table's bytes
SHIPPED = Path(__file__).parent / "tables"
SAMPLED_PLACINGS = 40
WAIT_SECONDS = 0.1

_ERROR = struct.Struct(">d")
_solving: "WeakValueDictionary[object, Lock]" = WeakValueDictionary()
_registry = Lock()


def table_of(layout: Layout, choose_left: bool, goal: Goal) -> BoardValues:
    """Threads that want the same table share one solving, and those that want another go ahead."""
    with _registry:
        turn = _solving.setdefault((layout, choose_left, goal), Lock())
    while not turn.acquire(timeout=WAIT_SECONDS):
        announce()  # so that a thread that waits can be cancelled too
    try:
        return _load(layout, choose_left, goal)
    finally:
        turn.release()


def forget() -> None:
    """Drop the tables held in memory."""
    _load.cache_clear()


def shipped_path(choose_left: bool, goal: Goal) -> Path:
    return SHIPPED / f"{'house' if choose_left else 'plain'}-{goal}{cache.SUFFIX}"


def fingerprint(layout: Layout, choose_left: bool, goal: Goal) -> bytes:
    """What a table was made for. It samples the rules at work, so that a change to them shows."""
    board, placings = layout.board, layout.placings
    stride = len(placings) // SAMPLED_PLACINGS | 1
    trips = [travel(board, *pawns, *dice) for pawns in placings[::stride] for dice in ROUTES]
    rules = (
        [(trip.end, trip.capture, *map(trip.score_after, layout.levels[:3])) for trip in trips],
        [offered(dice, choose_left) for dice in THROWS],
        [payoff(goal, 1, rival, stalled) for rival in range(3) for stalled in (False, True)],
    )
    shape = (layout.length, layout.period, layout.levels, *["uneven"] * layout.uneven)
    return sha256(repr((VERSION, GOAL, STEP[goal], board, shape, rules)).encode()).digest()


def solved(layout: Layout, choose_left: bool, goal: Goal) -> bytes:
    """A table's content, fresh from the solver."""
    from dicebox.games.galilee.coach.solving import solve

    wins = table_of(layout, True, "win") if choose_left and goal == "points" else None
    digits, error = solve(layout, choose_left, goal, wins)
    return digits + _ERROR.pack(error)


@lru_cache(maxsize=4)
def _load(layout: Layout, choose_left: bool, goal: Goal) -> BoardValues:
    mark, content = fingerprint(layout, choose_left, goal), None
    if layout == layout_of(DEFAULT_BOARD):
        content = cache.reader(shipped_path(choose_left, goal), mark)(cache.SOLE)
    content = content or cache.fetch(mark)
    if content is None:
        announce()
        with cache.sole_solver(mark, announce):
            content = cache.fetch(mark)
            if content is None:
                content = solved(layout, choose_left, goal)
                cache.keep(mark, content)
    size = len(content) - _ERROR.size
    return BoardValues(layout, goal, content[:size], *_ERROR.unpack(content[size:]))
