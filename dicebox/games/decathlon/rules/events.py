"""The events. The engine, the solvers and the views all take their numbers from here."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, Self

from dicebox.core.checks import listed, one_of
from dicebox.core.errors import Message, SetupError, verbatim
from dicebox.games.decathlon.rules.heights import Bar
from dicebox.games.decathlon.rules.shapes import Leap, Push, Run, Shape, Throw

AnyShape = Shape | Bar

EVENTS: Mapping[str, AnyShape] = MappingProxyType(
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


class HouseEvent(str):
    """The key of an event that house rules change or add, which carries what they say of it.

    It equals its plain text, so a cache must go by its `shape`.
    """

    shape: AnyShape
    like: str  # the one of the ten that it is, or is played like
    own_title: str  # empty for one of the ten that keeps its name

    def __new__(cls, key: str, shape: AnyShape, like: str, title: str) -> Self:
        event = super().__new__(cls, key)
        event.shape, event.like, event.own_title = shape, like, title
        return event

    def __getnewargs__(self) -> tuple[Any, ...]:
        return str.__str__(self), self.shape, self.like, self.own_title

    def __str__(self) -> str:
        return self


def shape_of(event: str) -> AnyShape:
    return event.shape if isinstance(event, HouseEvent) else EVENTS[event]


def model_of(event: str) -> str:
    """The one of the ten that an event is, or is played like."""
    return event.like if isinstance(event, HouseEvent) else event


def is_standard(event: str) -> bool:
    """Whether it is one of the ten, with its own numbers."""
    return EVENTS.get(event) == shape_of(event)


def title_of(event: str) -> Message:
    if isinstance(event, HouseEvent) and event.own_title:
        return verbatim(event.own_title)
    return EVENT_NAMES[event]


def check_events(given: object, programme: Sequence[str] = tuple(EVENTS)) -> tuple[str, ...]:
    """The events chosen, in their order of play."""
    keys = listed(Message("events"), given, MAX_EVENTS)
    chosen = {one_of(Message("event"), key, programme) for key in keys}
    if not chosen:
        raise SetupError("choose at least one event")
    return tuple(key for key in programme if key in chosen)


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
