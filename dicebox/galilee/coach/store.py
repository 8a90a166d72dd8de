"""Where a board's table comes from: memory, the package, the cache, or else the solver."""

import struct
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from threading import Lock
from weakref import WeakValueDictionary

from attrs import astuple

from dicebox.analysis import cache
from dicebox.analysis.coach import Goal
from dicebox.galilee.coach.layout import ROUTES, THROWS, layout_of, offered
from dicebox.galilee.coach.table import DIGITS, STEP, Table, payoff
from dicebox.galilee.rules.board import DEFAULT_BOARD, Board
from dicebox.galilee.rules.trip import GOAL, travel
from dicebox.progress import announce

VERSION = 1  # of the solver and of a table's bytes
SHIPPED = Path(__file__).parent / "tables"
SAMPLED_PLACINGS = 40

_ERROR = struct.Struct(">d")
_solving: "WeakValueDictionary[object, Lock]" = WeakValueDictionary()
_registry = Lock()


def table_of(board: Board, choose_left: bool, goal: Goal) -> Table:
    """Threads that want the same table share one solving, and those that want another go ahead."""
    with _registry:
        turn = _solving.setdefault((board, choose_left, goal), Lock())
    while not turn.acquire(timeout=0.1):
        announce()  # so that a thread that waits can be cancelled too
    try:
        return _load(board, choose_left, goal)
    finally:
        turn.release()


def forget() -> None:
    """Drop the tables held in memory."""
    _load.cache_clear()


def shipped_path(choose_left: bool, goal: Goal) -> Path:
    return SHIPPED / f"{'house' if choose_left else 'plain'}-{goal}{cache.SUFFIX}"


def fingerprint(board: Board, choose_left: bool, goal: Goal) -> bytes:
    """What a table was made for. It samples the rules at work, so that a change to them shows."""
    layout = layout_of(board)
    placings = layout.placings
    stride = len(placings) // SAMPLED_PLACINGS | 1
    trips = [travel(board, *pawns, *dice) for pawns in placings[::stride] for dice in ROUTES]
    rules = (
        [(trip.end, trip.capture, *map(trip.score_after, layout.levels[:3])) for trip in trips],
        [offered(dice, choose_left) for dice in THROWS],
        [payoff(goal, 1, rival, stalled) for rival in range(3) for stalled in (False, True)],
    )
    return sha256(
        repr((VERSION, GOAL, STEP[goal], board, astuple(layout), rules)).encode()
    ).digest()


def solved(board: Board, choose_left: bool, goal: Goal) -> bytes:
    """A table's content, fresh from the solver."""
    from dicebox.galilee.coach.solving import solve

    wins = table_of(board, True, "win") if choose_left and goal == "points" else None
    digits, error = solve(board, choose_left, goal, wins)
    return digits + _ERROR.pack(error)


@lru_cache(maxsize=4)
def _load(board: Board, choose_left: bool, goal: Goal) -> Table:
    announce()
    layout, mark = layout_of(board), fingerprint(board, choose_left, goal)
    size = DIGITS * len(layout.placings) * len(layout.levels) ** 2
    content = None
    if board == DEFAULT_BOARD:
        content = cache.read_sealed(shipped_path(choose_left, goal), mark, size + _ERROR.size)
    content = content or cache.fetch(mark, size + _ERROR.size)
    if content is None:
        content = solved(board, choose_left, goal)
        cache.keep(mark, content)
    return Table(layout, goal, content[:size], *_ERROR.unpack(content[size:]))
