"""How long work says where it is, and how a front end stops it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[int, int], object]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def report(done: int, total: int) -> None:
    """Tell whoever listens in this thread that `done` steps of `total` are behind."""
    if listener := _listener.get():
        listener(done, total)


@contextmanager
def listening(listener: Listener | None) -> Iterator[None]:
    """Call `listener(done, total)` during the work inside. It may raise to cancel that work.

    One call may hold several pieces of work, so `done` can fall back and `total` can change.

    >>> with listening(print):
    ...     report(1, 4)
    1 4
    """
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def stage(place: int, count: int) -> Iterator[None]:
    """Report the work inside as one of `count` equal parts, so that a bar only goes forward.

    >>> with listening(print), stage(1, 2):
    ...     report(1, 4)
    5 8
    """
    outer = _listener.get()
    with listening(outer and (lambda done, total: outer(place * total + done, count * total))):
        yield
