"""The events as the kernels see them, built from the rules' own numbers."""

from functools import cache

from dicebox.games.decathlon.rules.events import EVENTS
from dicebox.games.decathlon.rules.heights import Bar
from dicebox.games.decathlon.rules.shapes import Leap, Push, Run, Shape, Throw
from dicebox_kernels.decathlon import shapes
from dicebox_kernels.decathlon.event import Event
from dicebox_kernels.decathlon.solo import Solo

Keys = tuple[str, ...]


def build(shape: Shape | Bar) -> Event:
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


@cache
def event_of(key: str) -> Event:
    return build(EVENTS[key])


@cache
def solo_of(key: str) -> Solo:
    return Solo(event_of(key))
