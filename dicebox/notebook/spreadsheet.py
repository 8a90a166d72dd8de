"""Score sheets as CSV."""

import os

from dicebox.analysis.results.spreadsheet import write_csv
from dicebox.core.game import Game
from dicebox.narration import narrator


def to_csv(game: Game, path: str | os.PathLike[str] | None = None) -> str:
    table = narrator(game.kind).table(game)
    return write_csv([table.columns, *table.rows], path)
