"""The hooks by which Python and Jupyter ask a value to show itself.

This is the one place where the ground floor reaches up. It does so by name and only when asked, so
the rules hold no display code and `import dicebox` loads none.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pandas import DataFrame


def view(module: str) -> Any:
    return import_module(f"dicebox.{module}")


class Drawable:
    """Draws itself in a notebook."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        html: str = view("notebook.html").render(self)
        return html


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
        frame: DataFrame = view("notebook.frames").to_frame(self)
        return frame
