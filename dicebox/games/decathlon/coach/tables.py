"""What whole events are worth to one player: read from a file if one has them, or else solved."""

from collections.abc import Callable, Iterable
from functools import lru_cache

import numpy as np

from dicebox.core.work import announce
from dicebox.games.decathlon.coach import store
from dicebox.games.decathlon.coach.models import content, contents, event_of, solo_of
from dicebox.games.decathlon.coach.sizes import Shapes, is_large
from dicebox.games.decathlon.rules.events import EVENTS, AnyShape
from dicebox.games.decathlon.rules.heights import Bar
from dicebox_kernels.decathlon import finale, solo
from dicebox_kernels.decathlon.arrays import Floats, Ints

ALL = tuple(EVENTS)
STANDARD = {shape: key for key, shape in EVENTS.items()}  # the shipped tables go by these keys


def solve_solo(key: str) -> Floats:
    """An event's results in points, and under them the outlook of each turn's each card."""
    return np.vstack([event_of(key).points, *solo_of(key).outlooks])


def solo_tables() -> dict[str, Floats]:
    """All that the file of solo tables holds, solved afresh."""
    attempts = [key for key in ALL if not isinstance(EVENTS[key], Bar)]
    aimed = {f"aims/{key}": finale.solve_aims(event_of(key)) for key in attempts}
    return {key: solve_solo(key) for key in ALL} | aimed


def _shipped(shape: AnyShape, folder: str = "") -> Floats | None:
    return store.read(store.SOLO, folder + STANDARD[shape]) if shape in STANDARD else None


def _solved(shape: AnyShape, name: str, solve: Callable[[], Floats]) -> Floats:
    """Only a large event is slow enough to be worth a file."""
    if not is_large(shape):
        announce()
        return solve()
    mark = store.mark(name, (shape,))
    if (table := store.fetch(mark)) is None:
        announce()
        store.keep(mark, table := solve())
    return table


def results(event: str | AnyShape) -> tuple[Ints, Floats]:
    """An event's results in points, and their chances under best solo play."""
    return _results(content(event))


@lru_cache(256)
def _results(shape: AnyShape) -> tuple[Ints, Floats]:
    def solve() -> Floats:
        return np.vstack([event_of(shape).points, solo_of(shape).distribution])

    if (table := _shipped(shape)) is None:
        table = _solved(shape, "results", solve)
    return table[0].astype(int), table[1].copy()


def outlooks(event: str | AnyShape) -> list[Floats]:
    """The chance of each result under best solo play, by turn and card."""
    if (table := _shipped(content(event))) is None:
        return solo_of(event).outlooks
    cards = [len(turn.after) for turn in event_of(event).turns]
    return np.split(table[1:], np.cumsum(cards))


def aims(shape: AnyShape) -> Floats:
    """The marks of an attempt by a player who has one to beat, as `finale` has them."""
    if (table := _shipped(shape, "aims/")) is None:
        table = _solved(shape, "aims", lambda: finale.solve_aims(event_of(shape)))
    return table


def mean(events: Iterable[str | AnyShape]) -> float:
    return _mean(contents(events))


@lru_cache(64)
def _mean(events: Shapes) -> float:
    return sum(float((points * chances).sum()) for points, chances in map(results, events))


def total(events: Iterable[str | AnyShape]) -> tuple[int, Floats]:
    """The lowest total of some events, and the chance of each total from there upwards."""
    return solo.total(map(results, events))
