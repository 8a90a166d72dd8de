"""Who says what a turn's outcomes are worth to a player who wants to win."""

from functools import lru_cache

import numpy as np

from dicebox.games.decathlon.coach import tables
from dicebox.games.decathlon.coach.models import Keys, event_of
from dicebox.games.decathlon.rules.events import EVENTS, HONOURS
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
# `python scripts/decathlon_strength.py calibrate` finds.
FINALE_ERRORS = {"points": 0.01, "medals": 0.02}  # in a last event where rivals react
TWO_EVENT_ERROR = 0.09  # elsewhere, in a game of two events

# With more players than these, rivals who react would make hints slow.
MOST_WHO_REACT, MOST_AT_A_BAR = {"points": 32, "medals": 12}, 4


def estimate_error(events: Keys, done: int, scoring: str, players: int) -> float:
    """The shorter the game, the more it matters whether rivals react to each other's marks."""
    if react(events[done:], scoring, players):
        return FINALE_ERRORS[scoring]
    return TWO_EVENT_ERROR * 2 / max(2, len(events))


def duel(event: Event, events: Keys, scoring: str, order: str, field: FieldState) -> Duel:
    """The exact judge of `event`, a form of the first of `events`, for this field's leads."""
    reach = int(np.ptp(field.standing, axis=1).max()) + tables.swing(events[0], scoring)
    curve = tables.curve(events[1:], scoring, order, reach)
    return Duel(event, tables.terms(scoring, order), curve, field)


def react(events: Keys, scoring: str, players: int) -> bool:
    """Whether the estimate lets rivals react to each other's marks, with these events left."""
    most = MOST_AT_A_BAR if isinstance(EVENTS[events[0]], Bar) else MOST_WHO_REACT[scoring]
    return len(events) == 1 and players <= most


@lru_cache(2)
def estimate(events: Keys, scoring: str, players: int) -> Forecast | Finale:
    """The approximate judge of the first of `events`."""
    key, later = events[0], events[1:]
    event, honours = event_of(key), HONOURS if scoring == "medals" else None
    if not react(events, scoring, players):
        outlooks = tables.outlooks(key)
        if honours is None:
            return Totals(event, outlooks, tables.total(later)[1])
        return Medals(event, outlooks, [tables.results(key)[1] for key in later], players, honours)
    if isinstance(EVENTS[key], Bar):
        return Climb(event, honours)
    aims = tables.aims(key)
    return Chase(event, aims) if honours is None else Podium(event, aims, honours)
