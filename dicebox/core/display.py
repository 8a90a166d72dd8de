"""The hooks by which Python and Jupyter ask a value to show itself.

This is the one place where the ground floor reaches up. It does so only when asked, so the rules
hold no display code and `import dicebox` loads none.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from os import PathLike

    from pandas import DataFrame

    from dicebox.core.game import Game


def as_text(game: "Game") -> str:
    from dicebox.narration import narrator

    return narrator(game.kind).sheet(game)


def as_csv(game: "Game", path: "str | PathLike[str] | None") -> str:
    from dicebox.notebook.spreadsheet import to_csv

    return to_csv(game, path)


class Drawable:
    """Draws itself in a notebook."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        from dicebox.notebook.html import render

        return render(self)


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
        from dicebox.notebook.frames import to_frame

        return to_frame(self)
