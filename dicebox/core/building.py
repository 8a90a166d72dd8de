"""Making frozen attrs values in a third of the time, for the few that every move rebuilds."""

from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar, cast

from attrs import NOTHING, fields

P = ParamSpec("P")
T = TypeVar("T")


def builder(cls: Callable[P, T]) -> Callable[P, T]:
    """A function that does what calling `cls` does, for a class with no converters or factories.

    A frozen class's own `__init__` goes the long way round its `__setattr__` for each field. This
    fills in an unfrozen twin, and then freezes that by changing its class.

    >>> from dicebox.core.lineup import Lineup
    >>> builder(Lineup)((1, 0))
    Lineup(order=(1, 0), waiting=(), rolls=())
    """
    frozen = cast(type[Any], cls)
    thawed = {"__setattr__": object.__setattr__, "__delattr__": object.__delattr__}
    twin = type(
        frozen.__name__, (frozen,), {"__slots__": (), "__init__": object.__init__, **thawed}
    )
    names = [field.name for field in fields(frozen)]
    lines = [f"def build({', '.join(names)}):", "value = twin()"]
    lines += [f"value.{name} = {name}" for name in names]
    lines += ["value.__class__ = frozen", "return value"]
    scope: dict[str, Any] = {"twin": twin, "frozen": frozen}
    exec("\n    ".join(lines), scope)
    build = scope["build"]
    build.__defaults__ = tuple(f.default for f in fields(frozen) if f.default is not NOTHING)
    return cast(Callable[P, T], build)
