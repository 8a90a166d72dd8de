"""Best solo play, as pages that a person can follow: `derive` solves, and `page` tells."""

from functools import cache

from dicebox.core.checks import one_of
from dicebox.core.errors import Message
from dicebox.games.decathlon.rules.events import EVENTS
from dicebox.games.decathlon.strategy.page import Guideline, Strategy

__all__ = ["Guideline", "Strategy", "strategy"]


def strategy(event: str) -> Strategy:
    """How to score the most in one event of the Decathlon, as rules that a person can follow.

    >>> page = strategy("discus")
    >>> round(page.best, 2), round(page.cost, 2)
    (22.32, 0.18)
    """
    return _derived(one_of(Message("event"), event, EVENTS))


@cache
def _derived(key: str) -> Strategy:
    from dicebox.games.decathlon.strategy.derive import derive

    return derive(key)
