"""The ten events. The engine, the solvers and the views all take their numbers from here."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from dicebox.core.checks import listed, one_of
from dicebox.core.errors import Message, SetupError
from dicebox.games.decathlon.rules.heights import Bar
from dicebox.games.decathlon.rules.shapes import Leap, Push, Run, Shape, Throw

EVENTS: Mapping[str, Shape | Bar] = MappingProxyType(
    {
        "100m": Run(sets=2, size=4),
        "long-jump": Leap(dice=5, limit=8),
        "shot-put": Push(dice=8),
        "high-jump": Bar(fewest=5, dice=5),
        "400m": Run(sets=4, size=2),
        "hurdles": Run(sets=1, size=5, six=6),
        "discus": Throw(dice=5, faces=(2, 4, 6)),
        "pole-vault": Bar(fewest=1, dice=8, foul=1),
        "javelin": Throw(dice=6, faces=(1, 3, 5)),
        "1500m": Run(sets=8, size=1),
    }
)
EVENT_NAMES = {
    "100m": Message("100 metres"),
    "long-jump": Message("Long jump"),
    "shot-put": Message("Shot put"),
    "high-jump": Message("High jump"),
    "400m": Message("400 metres"),
    "hurdles": Message("110 metre hurdles"),
    "discus": Message("Discus"),
    "pole-vault": Message("Pole vault"),
    "javelin": Message("Javelin"),
    "1500m": Message("1500 metres"),
}

HONOURS = (3, 2, 1)  # gold, silver, bronze
SCORINGS = {"points": Message("points"), "medals": Message("Championship: medals")}
MAX_EVENTS = 100  # as they are given, with any repeats


def check_events(given: object) -> tuple[str, ...]:
    """The events chosen, in their order of play."""
    keys = listed(Message("events"), given, MAX_EVENTS)
    chosen = {one_of(Message("event"), key, EVENTS) for key in keys}
    if not chosen:
        raise SetupError("choose at least one event")
    return tuple(key for key in EVENTS if key in chosen)


def awards(results: Sequence[int | None], scoring: str) -> tuple[int, ...]:
    """What an event's results add to the standings.

    >>> awards([27, 27, 25, 20], "medals")
    (3, 3, 1, 0)
    """
    if scoring == "points":
        return tuple([result or 0 for result in results])
    podium = sorted((result for result in results if result is not None), reverse=True)
    honours: dict[int | None, int] = {}
    for result, medal in zip(podium, HONOURS, strict=False):
        honours.setdefault(result, medal)
    return tuple(honours.get(result, 0) for result in results)
