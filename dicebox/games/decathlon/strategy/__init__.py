"""Best solo play, as pages that a person can follow: `derive` solves, and `page` tells."""

from functools import lru_cache

from dicebox.disk.rules_file import Rules, from_file
from dicebox.games.decathlon.rules.events import AnyShape, shape_of, title_of
from dicebox.games.decathlon.rules.house import read_rules
from dicebox.games.decathlon.strategy.page import Guideline, Strategy

__all__ = ["Guideline", "Strategy", "strategy", "strategy_of"]


def strategy(event: str, *, house_rules: Rules | None = None) -> Strategy:
    """How to score the most in one event of the Decathlon, as rules that a person can follow.

    >>> page = strategy("discus")
    >>> round(page.best, 2), round(page.cost, 2)
    (22.32, 0.18)
    """
    return strategy_of(read_rules(from_file(house_rules)).event(event))


def strategy_of(event: str) -> Strategy:
    """For an event as a game or its rules give it."""
    return _derived(event, shape_of(event), repr(title_of(event).values))


@lru_cache(64)
def _derived(event: str, _shape: AnyShape, _title: str) -> Strategy:
    from dicebox.games.decathlon.strategy.derive import derive

    return derive(event)
