"""Two players, solved exactly, for points or for honours. A shared win counts a half.

Between events, the game is a curve: the first seat's chance by their lead, with a level game in the
middle of the array. A whole curve runs from a sure loss to a sure win, which hold beyond its ends.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from dicebox_kernels.decathlon.arrays import Floats, Ints, Progress, part_of
from dicebox_kernels.decathlon.backward import (
    VALUES_AT_ONCE,
    margin_values,
    node_values,
    turn_values,
)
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


def solve(
    event: Event, terms: Terms, curve: Floats, leads: Ints, progress: Progress | None = None
) -> list[Floats]:
    """The chance of the player to move, before each player's each turn.

    Each table goes by the mover's card, the other's card and the lead. `leads` and `curve` are
    those of whoever plays first.
    """
    return [*_backwards(event, terms, curve, leads, progress)][::-1]


def _backwards(
    event: Event, terms: Terms, curve: Floats, leads: Ints, progress: Progress | None
) -> Iterator[Floats]:
    steps = 2 * len(event.turns)
    if terms.honours is None and not event.turns[0].plans.lean.can_foul and steps == 2:
        yield from _run(event, curve, leads)
        return
    yield (table := _last_turn(event, terms, curve, leads, part_of(progress, 0, 1, steps)))
    for done, step in enumerate(reversed(range(steps - 1)), 1):
        turn, part = event.turns[step // 2], part_of(progress, done, 1, steps)
        if done == 1 and _goes_by_sums(event, terms, leads):
            values = _last_attempt_of_first(event, table, part)
        else:
            following = np.subtract(1, table.transpose(1, 0, 2), order="C")
            values = turn_values(turn, following.reshape(len(following), -1), part)
        yield (table := values.reshape(len(values), -1, len(leads)))


def _run(event: Event, curve: Floats, leads: Ints) -> Iterator[Floats]:
    """In a run for points only the gap matters, so one plan, begun at each gap, solves them all."""
    plan, gaps = event.turns[0].plans.full, event.points[:, None] + leads
    low, high = int(gaps.min()), int(gaps.max())
    second = plan.begun_at(range(-high, 1 - low))
    by_gap = node_values(second, 1 - at(curve, -second.marks[:, None]))[::-1, 0]
    yield by_gap[gaps - low][None]
    first = plan.begun_at(range(int(leads.min()), int(leads.max()) + 1))
    by_lead = node_values(first, 1 - by_gap.take(first.marks[:, None] - low, mode="clip"))[:, 0]
    yield by_lead[first.start + leads - leads.max()][None, None]


def _last_turn(
    event: Event, terms: Terms, curve: Floats, leads: Ints, progress: Progress | None
) -> Floats:
    turn, cards = event.turns[-1], len(event.result)
    if terms.honours is None:
        # The first player's lead and result matter only through their sum.
        points = event.points[event.result]
        sums, columns = np.unique(points[:, None] + leads, return_inverse=True)
        last = turn_values(turn, 1 - at(curve, sums - points[:, None]), progress)
        return last[:, columns.reshape(cards, -1)]
    swings, tables = terms.swings(event).T[..., None], []
    at_once = max(1, VALUES_AT_ONCE // swings.size)
    for first in range(0, len(leads), at_once):
        some = leads[first : first + at_once]
        following = (1 - at(curve, swings + some)).reshape(cards, -1)
        values = turn_values(turn, following, part_of(progress, first, len(some), len(leads)))
        tables.append(values.reshape(len(values), cards, -1))
    return np.concatenate(tables, axis=2)


def _goes_by_sums(event: Event, terms: Terms, leads: Ints) -> bool:
    """Whether `_last_attempt_of_first` applies, and has enough leads in a row to be the quicker."""
    attempts = len(event.turns) > 1 and not event.out.any()
    in_a_row = len(leads) > event.span // 2 and bool((np.diff(leads) == 1).all())
    return attempts and terms.honours is None and in_a_row


def _last_attempt_of_first(event: Event, last: Floats, progress: Progress | None) -> Floats:
    """What this attempt's margin is worth depends only on the sum of the lead and the best mark."""
    cards, _, leads = last.shape
    sums = event.points[:, None] + np.arange(leads)
    by_sum = np.zeros((cards, event.span + leads))
    by_sum[:, sums] = 1 - last
    margins = np.add.outer(np.arange(event.span + 1), np.arange(by_sum.shape[1]))
    by_margin = by_sum.take(margins, axis=1, mode="clip").transpose(1, 0, 2)
    values = margin_values(event.turns[-1].plans, by_margin.reshape(len(margins), -1), progress)
    by_mark = values.reshape(len(margins), cards, -1)
    return by_mark[event.points[:, None, None], np.arange(cards)[:, None], sums[:, None]]


def curve_before(event: Event, terms: Terms, curve: Floats, reach: int) -> Floats:
    """The curve before an event, for leads of up to `reach`. The leader plays first."""
    return [*grow(event, terms, curve, reach)][-1]


def grow(
    event: Event,
    terms: Terms,
    curve: Floats,
    reach: int,
    begun: Floats | None = None,
    at_once: Callable[[int], int] = lambda low: LEADS_AT_ONCE,
    progress: Progress | None = None,
) -> Iterator[Floats]:
    """The curve before an event, longer each time, until it covers `reach`.

    `begun` is the same curve for a shorter reach, which need not be solved again. `at_once`
    says how many leads to solve together, from a given one on.
    """
    event, views = event.by_dice, [curve, mirror(curve)][: 1 + terms.by_seat]
    sides = [np.empty(0)] * len(views)
    if begun is not None:
        sides = [side[len(begun) // 2 :] for side in (begun, mirror(begun))[: len(views)]]
    most = reach
    if covers(curve, len(curve)):  # a whole curve: no lead beyond this one can be lost
        most = min(reach, len(curve) // 2 + int(terms.swings(event).max()))
    while (low := len(sides[0])) <= most:
        leads = np.arange(low, min(low + at_once(low), most + 1))
        if progress:
            progress(low, reach + 1)
        block = part_of(progress, low, len(leads), reach + 1)
        for number, view in enumerate(views):
            tables = _backwards(event, terms, view, leads, part_of(block, number, 1, len(views)))
            found = deque(tables, maxlen=1)  # the others are large, and not needed
            sides[number] = np.concatenate([sides[number], found[0][0, 0]])
        level = sides[0][0] if terms.by_seat else 0.5
        yield np.concatenate([1 - sides[-1][:0:-1], [level], sides[0][1:]])
        if min(side[-4:].min() for side in sides) > 1 - CERTAIN:
            break


class Duel:
    """One event, solved for the leads of some games."""

    games_together = ANY_NUMBER

    def __init__(
        self,
        event: Event,
        terms: Terms,
        curve: Floats,
        field: FieldState,
        progress: Progress | None = None,
    ) -> None:
        self.event = event
        self._by_seat, self._swings = terms.by_seat, terms.swings(event)
        self._solved: dict[int, tuple[Floats, Ints, list[Floats]]] = {}
        views, leads = self._views(field)
        needed = set(views.tolist())
        for done, view in enumerate(needed):
            distinct = np.array(sorted(set(leads[views == view].tolist())))
            seen, part = mirror(curve) if view else curve, part_of(progress, done, 1, len(needed))
            self._solved[view] = seen, distinct, solve(event, terms, seen, distinct, part)

    def payoff(self, field: FieldState) -> Floats:
        """The mover's chance after each outcome of their turn, a column a game."""
        mine, theirs = field.cards[:, field.place], field.cards[:, 1 - field.place]
        after = self.event.turns[field.turn].after[mine].T
        payoff = np.empty(after.shape)
        views, leads = self._views(field)
        step = 2 * field.turn + field.place + 1
        for view, (curve, solved, tables) in self._solved.items():
            games = views == view
            cards = theirs[games], after[:, games]
            if step < len(tables):
                payoff[:, games] = 1 - tables[step][*cards, np.searchsorted(solved, leads[games])]
            else:
                payoff[:, games] = 1 - at(curve, self._swings[cards] + leads[games])
        return payoff

    def _views(self, field: FieldState) -> tuple[Ints, Ints]:
        """For each game, whether to mirror the curve, and the first player's lead."""
        return field.seats[:, 0] * self._by_seat, field.standing[:, 0] - field.standing[:, 1]
