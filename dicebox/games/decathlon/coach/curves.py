"""What a lead is worth to one of two players: from memory, the package, the cache or the solver."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from dicebox.core.work import checkpoint, portion, report
from dicebox.disk.cache import sole_solver
from dicebox.games.decathlon.coach import sizes, store
from dicebox.games.decathlon.coach.models import event_of
from dicebox.games.decathlon.coach.sizes import Shapes
from dicebox.games.decathlon.coach.tables import ALL, STANDARD
from dicebox.games.decathlon.rules.events import HONOURS
from dicebox_kernels.decathlon import duel
from dicebox_kernels.decathlon.arrays import Floats

# The most that exact odds may be foreseen to cost. A slow machine takes four times as long.
MOST_FOR_ONE, MOST_IN_ALL = 20 * sizes.SECOND, 60 * sizes.SECOND


def curve_name(events: Shapes, order: str) -> str:
    """In the shipped files, for a run of standard events."""
    return f"{order}/{''.join(str(ALL.index(STANDARD[shape])) for shape in events)}"


def pack(curve: Floats, order: str) -> Floats:
    """A curve as shipped: to 12 decimals, and only its lower half if the seats are alike."""
    rounded: Floats = np.round(curve * 2**40) / 2**40
    return rounded if order == "seats" else rounded[: len(curve) // 2]


def unpack(stored: Floats, order: str) -> Floats:
    return stored if order == "seats" else np.concatenate([stored, [0.5], duel.mirror(stored)])


def terms(scoring: str, order: str) -> duel.Terms:
    return duel.Terms(HONOURS if scoring == "medals" else None, order == "seats")


@lru_cache(64)
def costs(events: Shapes, scoring: str) -> tuple[int, ...]:
    """Of the whole curve before each event, given the curve before the next."""
    return tuple(
        sizes.duel_cost(shape, scoring, sizes.open_leads(events[first:], scoring))
        for first, shape in enumerate(events)
    )


def within_reach(events: Shapes, scoring: str) -> bool:
    """Whether two players can have exact odds. If so, they have them in every later event too."""
    each = costs(events, scoring)
    return max(each, default=0) <= MOST_FOR_ONE and sum(each) <= MOST_IN_ALL


@dataclass
class _Curve:
    """As much as is known of the curve before some events."""

    events: Shapes
    scoring: str
    order: str
    known: Floats | None = None

    @property
    def mark(self) -> bytes:
        return store.mark(f"{self.scoring}/{self.order}", self.events)

    def covers(self, reach: int) -> bool:
        """Another process may have solved more of it since it was last read."""
        if self.known is None or not duel.covers(self.known, reach):
            kept = store.fetch(self.mark)
            if kept is not None and (self.known is None or len(kept) > len(self.known)):
                self.known = kept
        return self.known is not None and duel.covers(self.known, reach)

    def extend(self, after: Floats, reach: int) -> None:
        """Solve it up to `reach`, and keep each second's work, so that a stop loses little."""
        shape, scoring = self.events[0], self.scoring
        foreseen = min(reach + 1, sizes.open_leads(self.events, scoring))

        def at_once(low: int) -> int:
            """Wide blocks are the quickest, but must not go far past where the win is sure."""
            sure = foreseen if foreseen > reach else foreseen * 4 // 5
            return sizes.leads_at_once(shape, scoring, max(sure - low, duel.LEADS_AT_ONCE // 2))

        def progress(done: int, total: int) -> None:
            report(min(99, 100 * done * (reach + 1) // (total * foreseen)), 100)

        with sole_solver(self.mark, _waiting):
            if self.covers(reach):
                return
            event, played = event_of(shape), terms(scoring, self.order)
            slow, saved = sizes.duel_cost(shape, scoring, foreseen) > sizes.SECOND, self.known
            for longer in duel.grow(event, played, after, reach, self.known, at_once, progress):
                self.known = longer
                if slow:
                    store.keep(self.mark, saved := longer)
            if self.known is not None and self.known is not saved:
                store.keep(self.mark, self.known)


def _waiting() -> None:
    report(0, 1)
    checkpoint()


@lru_cache(256)
def _curve_of(events: Shapes, scoring: str, order: str) -> _Curve:
    if not events:
        return _Curve(events, scoring, order, duel.FINISH)
    shipped = None
    if all(shape in STANDARD for shape in events):
        shipped = store.read(store.CURVES[scoring], curve_name(events, order))
    return _Curve(events, scoring, order, None if shipped is None else unpack(shipped, order))


def forget() -> None:
    """Drop the curves held in memory."""
    _curve_of.cache_clear()


def curve(events: Shapes, scoring: str, order: str, reach: int) -> Floats:
    """The first of two seats' chance to win by their lead, with these events still to come.

    It is right for leads of up to `reach`. A curve that falls short is solved further.
    """
    short = []
    while not (found := _curve_of(events, scoring, order)).covers(reach):
        short.append((found, reach, costs(events, scoring)[0]))
        events, reach = events[1:], reach + sizes.swing(events[0], scoring)
    done, whole = 0, sum(size for _, _, size in short)
    for before, reach, size in reversed(short):
        assert found.known is not None
        with portion(done, size, whole):
            report(0, 1)
            before.extend(found.known, reach)
        found, done = before, done + size
    assert found.known is not None
    return found.known
