"""What whole events are worth: read from the shipped files if they have them, or else solved."""

from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np

from dicebox.decathlon.coach import store
from dicebox.decathlon.coach.models import Keys, event_of, solo_of
from dicebox.decathlon.rules.events import EVENTS
from dicebox.progress import report
from dicebox_kernels.decathlon import duel, solo
from dicebox_kernels.decathlon.arrays import Floats, Ints, Progress

ALL: Keys = tuple(EVENTS)

_curves: dict[tuple[Keys, str], Floats] = {}  # a few kilobytes for each subset of the events


def curve_name(events: Keys, order: str) -> str:
    return f"{order}/{''.join(str(ALL.index(key)) for key in events)}"


def pack(curve: Floats, order: str) -> Floats:
    """A curve as stored: to 12 decimals, and only its lower half if the seats are alike."""
    rounded: Floats = np.round(curve * 2**40) / 2**40
    return rounded if order == "seats" else rounded[: len(curve) // 2]


def unpack(stored: Floats, order: str) -> Floats:
    return stored if order == "seats" else np.concatenate([stored, [0.5], duel.mirror(stored)])


def solve_solo(key: str) -> Floats:
    """An event's results in points, and under them the outlook of each turn's each card."""
    return np.vstack([event_of(key).points, *solo_of(key).outlooks])


def _solo_table(key: str) -> Floats:
    table = store.read(store.SOLO, key)
    return solve_solo(key) if table is None else table


@cache
def results(key: str) -> tuple[Ints, Floats]:
    """An event's results in points, and their chances under best solo play."""
    table = _solo_table(key)
    return table[0].astype(int), table[1].copy()


def outlooks(key: str) -> list[Floats]:
    """The chance of each result under best solo play, by turn and card."""
    cards = [len(turn.after) for turn in event_of(key).turns]
    return np.split(_solo_table(key)[1:], np.cumsum(cards))


@lru_cache(64)
def mean(events: Keys) -> float:
    return sum(float((points * chances).sum()) for points, chances in map(results, events))


def total(events: Iterable[str]) -> tuple[int, Floats]:
    """The lowest total of some events, and the chance of each total from there upwards."""
    return solo.total(map(results, events))


def curve(events: Keys, order: str) -> Floats:
    """The first of two seats' chance to win by their lead, with these events still to come."""
    unknown = 0
    while (found := _known_curve(events[unknown:], order)) is None:
        unknown += 1
    for done, first in enumerate(reversed(range(unknown))):

        def progress(part: int, whole: int, done: int = done) -> None:
            report(100 * done + 100 * part // whole, 100 * unknown)

        found = _curves[events[first:], order] = solve_curve(events[first], found, order, progress)
    return found


def solve_curve(key: str, after: Floats, order: str, progress: Progress | None = None) -> Floats:
    """The curve before an event, from the one after it, for any lead that earlier events allow."""
    reach = sum(
        int(points.max() - points.min()) for points, _ in map(results, ALL[: ALL.index(key)])
    )
    return duel.curve_before(event_of(key), after, reach, order == "seats", progress)


def _known_curve(events: Keys, order: str) -> Floats | None:
    if not events:
        return duel.FINISH
    if (events, order) not in _curves:
        stored = store.read(store.DUELS, curve_name(events, order))
        if stored is None:
            return None
        _curves[events, order] = unpack(stored, order)
    return _curves[events, order]
