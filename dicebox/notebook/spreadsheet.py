"""Score sheets as CSV."""

import csv
import io
import os
import re

from dicebox.core.game import Game
from dicebox.language import current_language
from dicebox.narration import narrator
from dicebox.saves.disk import as_path, write_atomically
from dicebox.text import Value

# Where the comma is the decimal mark, Excel splits on semicolons.
SEPARATORS = {"en": ",", "fr": ";"}
# A spreadsheet set to the other separator would start a cell in the middle of a name.
_FORMULA = re.compile(r'(^|[,;])(?=[\s"]*[-=+@－＝＋＠])')


def to_csv(game: Game, path: str | os.PathLike[str] | None = None) -> str:
    table, text = narrator(game.kind).table(game), io.StringIO()
    writer = csv.writer(text, delimiter=SEPARATORS[current_language()])
    writer.writerows(map(_inert, row) for row in (table.columns, *table.rows))
    if path is not None:
        # Excel reads UTF-8 only after a byte order mark.
        write_atomically(as_path(path), text.getvalue().encode("utf-8-sig"))
    return text.getvalue()


def _inert(cell: Value) -> Value:
    return _FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell
