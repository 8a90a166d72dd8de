"""What whole events are worth: read from the shipped files if they have them, or else solved."""

from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np

from dicebox.core.work import report
from dicebox.games.decathlon.coach import store
from dicebox.games.decathlon.coach.models import Keys, event_of, solo_of
from dicebox.games.decathlon.rules.events import EVENTS, HONOURS
from dicebox.games.decathlon.rules.heights import Bar
from dicebox_kernels.decathlon import duel, finale, solo
from dicebox_kernels.decathlon.arrays import Floats, Ints

ALL: Keys = tuple(EVENTS)

_curves: dict[tuple[Keys, str, str], Floats] = {}  # a few kilobytes for each subset of the events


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


def solo_tables() -> dict[str, Floats]:
    """All that the file of solo tables holds, solved afresh."""
    attempts = [key for key in ALL if not isinstance(EVENTS[key], Bar)]
    aimed = {f"aims/{key}": finale.solve_aims(event_of(key)) for key in attempts}
    return {key: solve_solo(key) for key in ALL} | aimed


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


def aims(key: str) -> Floats:
    """The marks of an attempt by a player who has one to beat, as `finale` has them."""
    table = store.read(store.SOLO, f"aims/{key}")
    return finale.solve_aims(event_of(key)) if table is None else table


@lru_cache(64)
def mean(events: Keys) -> float:
    return sum(float((points * chances).sum()) for points, chances in map(results, events))


def total(events: Iterable[str]) -> tuple[int, Floats]:
    """The lowest total of some events, and the chance of each total from there upwards."""
    return solo.total(map(results, events))


def terms(scoring: str, order: str) -> duel.Terms:
    return duel.Terms(HONOURS if scoring == "medals" else None, order == "seats")


def swing(key: str, scoring: str) -> int:
    """The most that one player can gain on another in an event."""
    return max(HONOURS) if scoring == "medals" else int(np.ptp(results(key)[0]))


def curve(events: Keys, scoring: str, order: str, reach: int) -> Floats:
    """The first of two seats' chance to win by their lead, with these events still to come.

    It is right for leads of up to `reach`. A curve that falls short is solved further.
    """
    short = []
    while (found := _known_curve(events, scoring, order)) is None or not duel.covers(found, reach):
        short.append((events, reach, found))
        events, reach = events[1:], reach + swing(events[0], scoring)
    for done, (events, reach, begun) in enumerate(reversed(short)):

        def progress(part: int, whole: int, done: int = done) -> None:
            report(100 * done + 100 * part // whole, 100 * len(short))

        event, played = event_of(events[0]), terms(scoring, order)
        found = duel.curve_before(event, played, found, reach, begun, progress)
        _curves[events, scoring, order] = found
    return found


def _known_curve(events: Keys, scoring: str, order: str) -> Floats | None:
    if not events:
        return duel.FINISH
    if (events, scoring, order) not in _curves:
        stored = store.read(store.CURVES[scoring], curve_name(events, order))
        if stored is None:
            return None
        _curves[events, scoring, order] = unpack(stored, order)
    return _curves[events, scoring, order]
