"""Who says what a turn's outcomes are worth to a player who wants to win."""

from functools import lru_cache

import numpy as np

from dicebox.core.work import portion, report
from dicebox.games.decathlon.coach import curves, sizes, tables
from dicebox.games.decathlon.coach.models import event_of
from dicebox.games.decathlon.coach.sizes import Shapes
from dicebox.games.decathlon.rules.events import HONOURS
from dicebox.games.decathlon.rules.heights import Bar
from dicebox_kernels.decathlon.chase import Chase
from dicebox_kernels.decathlon.climb import Climb
from dicebox_kernels.decathlon.duel import Duel
from dicebox_kernels.decathlon.event import Event, FieldState
from dicebox_kernels.decathlon.finale import Finale
from dicebox_kernels.decathlon.forecast import Forecast
from dicebox_kernels.decathlon.medals import Medals
from dicebox_kernels.decathlon.podium import Podium
from dicebox_kernels.decathlon.totals import Totals

# The estimates' root-mean-square error against playouts among champions: about the largest that
# `python scripts/decathlon_strength.py calibrate` finds, and above what its `duels` finds.
FINALE_ERRORS = {"points": 0.01, "medals": 0.02}  # in a last event where rivals react
TWO_EVENT_ERROR = 0.09  # elsewhere, in a game of two events
MEDAL_DUEL_ERROR = 0.11  # for two players, with two events left

# With more players than these, rivals who react would make hints slow.
MOST_WHO_REACT, MOST_AT_A_BAR = {"points": 32, "medals": 12}, 4
WIDEST_TO_REACT = 100  # points between an event's results; `Podium` holds a result in a byte


def is_exact(events: Shapes, scoring: str, players: int) -> bool:
    """Whether the chances to win are, with these events left."""
    return players == 1 or (players == 2 and curves.within_reach(events, scoring))


def estimate_error(events: Shapes, done: int, scoring: str, players: int) -> float:
    """The shorter the game, the more it matters whether rivals react to each other's marks."""
    if react(events[done:], scoring, players):
        return FINALE_ERRORS[scoring]
    counted = max(2, len(events) - done if players == 2 else len(events))
    if players == 2 and scoring == "medals":  # an honour is much, however many events are left
        return MEDAL_DUEL_ERROR * 2 / min(4, counted)
    return TWO_EVENT_ERROR * 2 / counted


def duel(event: Event, events: Shapes, scoring: str, order: str, field: FieldState) -> Duel:
    """The exact judge of `event`, a form of the first of `events`, for this field's leads."""
    reach = int(np.ptp(field.standing, axis=1).max()) + sizes.swing(events[0], scoring)
    later, own = sum(curves.costs(events[1:], scoring)), sizes.duel_cost(events[0], scoring, 1)
    with portion(0, later, later + own):
        curve = curves.curve(events[1:], scoring, order, reach)
    with portion(later, own, later + own):
        return Duel(event, curves.terms(scoring, order), curve, field, report)


def react(events: Shapes, scoring: str, players: int) -> bool:
    """Whether the estimate lets rivals react to each other's marks, with these events left."""
    most = MOST_AT_A_BAR if isinstance(events[0], Bar) else MOST_WHO_REACT[scoring]
    return len(events) == 1 and players <= most and sizes.span(events[0]) <= WIDEST_TO_REACT


@lru_cache(2)
def estimate(events: Shapes, scoring: str, players: int) -> Forecast | Finale:
    """The approximate judge of the first of `events`."""
    shape, later = events[0], events[1:]
    event, honours = event_of(shape), HONOURS if scoring == "medals" else None
    if not react(events, scoring, players):
        outlooks = tables.outlooks(shape)
        if honours is None:
            return Totals(event, outlooks, tables.total(later)[1])
        return Medals(event, outlooks, [tables.results(one)[1] for one in later], players, honours)
    if isinstance(shape, Bar):
        return Climb(event, honours)
    aims = tables.aims(shape)
    return Chase(event, aims) if honours is None else Podium(event, aims, honours)
