"""How games and results show themselves: the answer to the hooks in `core/display.py`."""

from os import PathLike
from typing import TYPE_CHECKING

from dicebox.core.game import Game
from dicebox.pages.spreadsheet import write_csv
from dicebox.spec.registry import narrator

if TYPE_CHECKING:
    from pandas import DataFrame


def as_text(game: Game) -> str:
    return narrator(game.kind).sheet(game)


def as_csv(game: Game, path: str | PathLike[str] | None) -> str:
    table = narrator(game.kind).table(game)
    return write_csv([table.columns, *table.rows], path)


def as_html(value: object) -> str:
    from dicebox.notebook.html import render

    return render(value)


def as_frame(value: object) -> "DataFrame":
    from dicebox.notebook.frames import to_frame

    return to_frame(value)
