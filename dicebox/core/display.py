"""The hooks by which Python and Jupyter ask a value to show itself.

The rules hold no display code. `dicebox/__init__.py` says who draws, loaded on first use.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol

if TYPE_CHECKING:
    from os import PathLike

    from pandas import DataFrame


class Display(Protocol):
    def as_text(self, game: Any) -> str: ...

    def as_csv(self, game: Any, path: "str | PathLike[str] | None") -> str: ...

    def as_html(self, value: object) -> str: ...

    def as_frame(self, value: object) -> "DataFrame": ...


_load: Callable[[], Display]


def display_with(load: Callable[[], Display]) -> None:
    global _load
    _load = load


def display() -> Display:
    return _load()


class Drawable:
    """Draws itself in a notebook."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        return display().as_html(self)


class Tabular:
    """Converts to pandas."""

    __slots__ = ()

    def to_frame(self) -> "DataFrame":
        """This value as a pandas table.

        >>> import dicebox
        >>> game = dicebox.new("decathlon", ["Ada"]).play("roll")
        >>> list(game.history.to_frame()["move"])
        ['roll']
        """
        return display().as_frame(self)
