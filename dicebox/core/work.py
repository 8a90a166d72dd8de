"""How long work says where it is, and how a front end stops it."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
Listener = Callable[[int, int], object]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)
_sharer: ContextVar[Callable[[], object] | None] = ContextVar("sharer", default=None)


def report(done: int, total: int) -> None:
    """Tell whoever listens in this thread that `done` steps of `total` are behind."""
    if listener := _listener.get():
        listener(done, total)


def announce() -> None:
    """Report work of unknown length, so that a listener has the chance to stop it."""
    report(0, 0)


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


def stage(place: int, count: int) -> AbstractContextManager[None]:
    """Report the work inside as one of `count` equal parts, so that a bar only goes forward.

    >>> with listening(print), stage(1, 2):
    ...     report(1, 4)
    5 8
    """
    return portion(place, 1, count)


@contextmanager
def portion(first: int, size: int, whole: int) -> Iterator[None]:
    """Report the work inside as `size` parts of `whole`, which follow `first` parts."""
    outer = _listener.get()
    with listening(outer and (lambda done, of: outer(first * of + size * done, whole * of))):
        yield


def checkpoint() -> None:
    """Say that the work so far is kept: stopped here and begun again, it would lose nothing."""
    if give_way := _sharer.get():
        give_way()


@contextmanager
def sharing(give_way: Callable[[], object]) -> Iterator[None]:
    """Call `give_way` at each checkpoint of the work inside. It may raise to end this turn."""
    token = _sharer.set(give_way)
    try:
        yield
    finally:
        _sharer.reset(token)


class _NotReady(Exception):
    pass


def if_ready(work: Callable[[], T]) -> T | None:
    """The result of `work` if it needs no solving, and else `None` as soon as it says so.

    >>> if_ready(lambda: 6), if_ready(lambda: announce() or 6)
    (6, None)
    """

    def give_up(_done: int, _total: int) -> None:
        raise _NotReady

    with suppress(_NotReady), listening(give_up):
        return work()
    return None
