"""Two players, points scoring, solved exactly. A shared win counts a half.

Between events, the game is a curve: the first seat's chance by their lead, with a level game in the
middle of the array and the end values holding beyond it.
"""

import numpy as np

from dicebox_kernels.decathlon.arrays import Floats, Ints, Progress
from dicebox_kernels.decathlon.backward import turn_values
from dicebox_kernels.decathlon.event import Event, FieldState

FINISH: Floats = np.array([0, 0.5, 1])  # the curve after the last event
CERTAIN = 1e-10  # a curve ends where it comes this close to a sure win
LEADS_AT_ONCE = 32


def at(curve: Floats, leads: Ints | int) -> Floats:
    return np.asarray(curve.take(leads + len(curve) // 2, mode="clip"))


def mirror(curve: Floats) -> Floats:
    """The same curve, as the second seat sees it."""
    return 1 - curve[::-1]


def solve(event: Event, curve: Floats, leads: Ints) -> list[Floats]:
    """The chance of the player to move, before each player's each turn and at the end.

    Each table goes by the mover's card, the other's card and the lead. `leads` and `curve` are
    those of whoever plays first.
    """
    points = event.points[event.result]
    ahead = points[:, None] + leads
    tables = [at(curve, ahead[:, None] - points[:, None])]

    # In the very last turn, the first player's lead and result matter only through their sum.
    sums = np.arange(ahead.min(), ahead.max() + 1)
    last = turn_values(event.turns[-1], 1 - at(curve, sums - points[:, None]))
    tables.insert(0, last[:, ahead - sums[0]])

    for step in reversed(range(2 * len(event.turns) - 1)):
        following = np.subtract(1, tables[0].transpose(1, 0, 2), order="C")
        values = turn_values(event.turns[step // 2], following.reshape(len(following), -1))
        tables.insert(0, values.reshape(len(values), -1, len(leads)))
    return tables


def curve_before(
    event: Event, curve: Floats, reach: int, by_seat: bool, progress: Progress | None = None
) -> Floats:
    """The curve before an event, for leads of up to `reach`. The leader plays first.

    Level players go in seat order if `by_seat`, and otherwise roll off.
    """
    views = [curve, mirror(curve)] if by_seat else [curve]
    sides = [np.empty(0)] * len(views)
    for low in range(0, reach + 1, LEADS_AT_ONCE):
        if progress:
            progress(low, reach + 1)
        leads = np.arange(low, min(low + LEADS_AT_ONCE, reach + 1))
        found = [solve(event, view, leads)[0][0, 0] for view in views]
        sides = [np.concatenate(pair) for pair in zip(sides, found, strict=True)]
        if min(side[-4:].min() for side in sides) > 1 - CERTAIN:
            break
    level = sides[0][0] if by_seat else 0.5
    return np.concatenate([1 - sides[-1][:0:-1], [level], sides[0][1:]])


class Duel:
    """One event, solved for the leads of some games."""

    def __init__(self, event: Event, curve: Floats, by_seat: bool, field: FieldState) -> None:
        self.event = event
        self._by_seat = by_seat
        self._solved: dict[int, tuple[Ints, list[Floats]]] = {}
        views, leads = self._views(field)
        for view in set(views.tolist()):
            distinct = np.flatnonzero(np.bincount(leads[views == view]))
            seen = mirror(curve) if view else curve
            self._solved[view] = distinct, solve(event, seen, distinct)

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
