"""Who says what a turn's outcomes are worth to a player who wants to win."""

from functools import lru_cache

from dicebox.decathlon.coach import tables
from dicebox.decathlon.coach.models import Keys, event_of
from dicebox.decathlon.rules.events import HONOURS
from dicebox_kernels.decathlon.duel import Duel
from dicebox_kernels.decathlon.event import FieldState
from dicebox_kernels.decathlon.forecast import Forecast
from dicebox_kernels.decathlon.medals import Medals
from dicebox_kernels.decathlon.totals import Totals

# The estimates' root-mean-square error against playouts among champions: the largest that
# `python scripts/decathlon_strength.py calibrate` finds in whole Decathlons, and in a single event.
WHOLE_GAME_ERRORS = {"points": 0.013, "medals": 0.026}
ONE_EVENT_ERROR = 0.13


def is_exact(players: int, scoring: str) -> bool:
    return players == 2 and scoring == "points"


def estimate_error(events: int, scoring: str) -> float:
    """The shorter the game, the more it matters that rivals react to each other's marks."""
    return max(WHOLE_GAME_ERRORS[scoring], ONE_EVENT_ERROR / events)


def duel(events: Keys, order: str, field: FieldState) -> Duel:
    """The exact judge of the first of `events`, for the leads in this field."""
    return Duel(event_of(events[0]), tables.curve(events[1:], order), order == "seats", field)


@lru_cache(2)
def estimate(events: Keys, scoring: str, players: int) -> Forecast:
    """The approximate judge of the first of `events`."""
    event, outlooks, later = event_of(events[0]), tables.outlooks(events[0]), events[1:]
    if scoring == "points":
        return Totals(event, outlooks, tables.total(later)[1])
    return Medals(event, outlooks, [tables.results(key)[1] for key in later], players, HONOURS)
