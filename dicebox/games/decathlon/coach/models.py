"""The events as the kernels see them, built from the rules' own numbers."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

from dicebox.games.decathlon.coach.sizes import Shapes, is_large
from dicebox.games.decathlon.rules.events import AnyShape, shape_of
from dicebox.games.decathlon.rules.heights import Bar
from dicebox.games.decathlon.rules.shapes import Leap, Push, Run, Throw
from dicebox_kernels.decathlon import shapes
from dicebox_kernels.decathlon.event import Event
from dicebox_kernels.decathlon.solo import Solo

T = TypeVar("T")

SMALL_KEPT, LARGE_KEPT = 40, 2  # a whole programme beside the standard one, if they are small


def content(event: str | AnyShape) -> AnyShape:
    """All that the coach goes by: one key can mean another event in another game."""
    return shape_of(event) if isinstance(event, str) else event


def contents(events: Iterable[str | AnyShape]) -> Shapes:
    return tuple(map(content, events))


def by_shape(make: Callable[[AnyShape], T]) -> Callable[[str | AnyShape], T]:
    """Remember what is made for an event, in bounded memory."""
    small, large = lru_cache(SMALL_KEPT)(make), lru_cache(LARGE_KEPT)(make)

    def made(event: str | AnyShape) -> T:
        shape = content(event)
        return large(shape) if is_large(shape) else small(shape)

    return made


def build(shape: AnyShape) -> Event:
    match shape:
        case Run():
            return shapes.run(shape.sets, shape.size, shape.rethrows, shape.worth)
        case Push():
            return shapes.push(shape.attempts, shape.dice, shape.foul)
        case Throw():
            return shapes.throw(shape.attempts, shape.dice, shape.faces)
        case Leap():
            return shapes.leap(shape.attempts, shape.dice, shape.limit)
        case Bar():
            dice = range(shape.fewest, shape.dice + 1)
            return shapes.bar(shape.heights, dice, shape.tries, shape.foul)


class _Model:
    """An event and its solution are forgotten together, since they share its plans."""

    def __init__(self, shape: AnyShape) -> None:
        self.event = build(shape)
        self.solo: Solo | None = None


_model_of = by_shape(_Model)


def event_of(event: str | AnyShape) -> Event:
    return _model_of(event).event


def solo_of(event: str | AnyShape) -> Solo:
    if (model := _model_of(event)).solo is None:
        model.solo = Solo(model.event)
    return model.solo
