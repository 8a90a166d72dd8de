"""Two players, solved exactly, for points or for honours. A shared win counts a half.

Between events, the game is a curve: the first seat's chance by their lead, with a level game in the
middle of the array. A whole curve runs from a sure loss to a sure win, which hold beyond its ends.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dicebox_kernels.decathlon.arrays import Floats, Ints, Progress
from dicebox_kernels.decathlon.backward import turn_values
from dicebox_kernels.decathlon.event import ANY_NUMBER, Event, FieldState
from dicebox_kernels.decathlon.medals import awards

FINISH: Floats = np.array([0, 0.5, 1])  # the curve after the last event
CERTAIN = 1e-10  # a curve ends where it comes this close to a sure win
LEADS_AT_ONCE = 32


class Terms(NamedTuple):
    """What a duel is played for, and who starts when the players are level."""

    honours: Sequence[int] | None = None  # None for points scoring
    by_seat: bool = False  # or else they roll off

    def swings(self, event: Event) -> Ints:
        """What one player gains on the other, by the cards with which they end the event."""
        results = np.array(np.meshgrid(event.result, event.result, indexing="ij"))
        gains = event.points[results] if self.honours is None else awards(results, self.honours)
        swings: Ints = np.subtract(*gains, dtype=int)
        return swings


def at(curve: Floats, leads: Ints | int) -> Floats:
    return np.asarray(curve.take(leads + len(curve) // 2, mode="clip"))


def mirror(curve: Floats) -> Floats:
    """The same curve, as the second seat sees it."""
    return 1 - curve[::-1]


def covers(curve: Floats, reach: int) -> bool:
    """Whether a curve answers for every lead of up to `reach`."""
    return len(curve) // 2 >= reach or bool(max(curve[0], 1 - curve[-1]) < CERTAIN)


def solve(event: Event, terms: Terms, curve: Floats, leads: Ints) -> list[Floats]:
    """The chance of the player to move, before each player's each turn and at the end.

    Each table goes by the mover's card, the other's card and the lead. `leads` and `curve` are
    those of whoever plays first.
    """
    tables = [at(curve, terms.swings(event)[..., None] + leads)]
    steps = 2 * len(event.turns)
    if terms.honours is None:
        # In the very last turn, the first player's lead and result matter only through their sum.
        points = event.points[event.result]
        sums, columns = np.unique(points[:, None] + leads, return_inverse=True)
        last = turn_values(event.turns[-1], 1 - at(curve, sums - points[:, None]))
        tables.insert(0, last[:, columns.reshape(len(points), -1)])
        steps -= 1

    for step in reversed(range(steps)):
        following = np.subtract(1, tables[0].transpose(1, 0, 2), order="C")
        values = turn_values(event.turns[step // 2], following.reshape(len(following), -1))
        tables.insert(0, values.reshape(len(values), -1, len(leads)))
    return tables


def curve_before(
    event: Event,
    terms: Terms,
    curve: Floats,
    reach: int,
    begun: Floats | None = None,
    progress: Progress | None = None,
) -> Floats:
    """The curve before an event, for leads of up to `reach`. The leader plays first.

    `begun` is the same curve for a shorter reach, which need not be solved again.
    """
    event, views = event.by_dice, [curve, mirror(curve)][: 1 + terms.by_seat]
    sides = [np.empty(0)] * len(views)
    if begun is not None:
        sides = [side[len(begun) // 2 :] for side in (begun, mirror(begun))[: len(views)]]
    if covers(curve, len(curve)):  # a whole curve: no lead beyond this one can be lost
        reach = min(reach, len(curve) // 2 + int(terms.swings(event).max()))
    for low in range(len(sides[0]), reach + 1, LEADS_AT_ONCE):
        if progress:
            progress(low, reach + 1)
        leads = np.arange(low, min(low + LEADS_AT_ONCE, reach + 1))
        found = [solve(event, terms, view, leads)[0][0, 0] for view in views]
        sides = [np.concatenate(pair) for pair in zip(sides, found, strict=True)]
        if min(side[-4:].min() for side in sides) > 1 - CERTAIN:
            break
    level = sides[0][0] if terms.by_seat else 0.5
    return np.concatenate([1 - sides[-1][:0:-1], [level], sides[0][1:]])


class Duel:
    """One event, solved for the leads of some games."""

    games_together = ANY_NUMBER

    def __init__(self, event: Event, terms: Terms, curve: Floats, field: FieldState) -> None:
        self.event = event
        self._by_seat = terms.by_seat
        self._solved: dict[int, tuple[Ints, list[Floats]]] = {}
        views, leads = self._views(field)
        for view in set(views.tolist()):
            distinct = np.array(sorted(set(leads[views == view].tolist())))
            seen = mirror(curve) if view else curve
            self._solved[view] = distinct, solve(event, terms, seen, distinct)

    def payoff(self, field: FieldState) -> Floats:
        """The mover's chance after each outcome of their turn, a column a game."""
        mine, theirs = field.cards[:, field.place], field.cards[:, 1 - field.place]
        after = self.event.turns[field.turn].after[mine].T
        payoff = np.empty(after.shape)
        views, leads = self._views(field)
        for view, (solved, tables) in self._solved.items():
            games = views == view
            table = tables[2 * field.turn + field.place + 1]
            columns = np.searchsorted(solved, leads[games])
            payoff[:, games] = 1 - table[theirs[games], after[:, games], columns]
        return payoff

    def _views(self, field: FieldState) -> tuple[Ints, Ints]:
        """For each game, whether to mirror the curve, and the first player's lead."""
        return field.seats[:, 0] * self._by_seat, field.standing[:, 0] - field.standing[:, 1]
