"""Tables as CSV that a spreadsheet opens well."""

import csv
import io
import os
import re
from collections.abc import Iterable

from dicebox.core.language import current_language
from dicebox.disk.files import as_path, write_atomically

Cell = str | int | float | None

# Where the comma is the decimal mark, Excel splits on semicolons.
SEPARATORS, DECIMAL_MARKS = {"en": ",", "fr": ";"}, {"en": ".", "fr": ","}
# A spreadsheet set to the other separator would start a cell in the middle of a name.
_FORMULA = re.compile(r'(^|[,;])(?=[\s"]*[-=+@－＝＋＠])')


def write_csv(rows: Iterable[Iterable[Cell]], path: str | os.PathLike[str] | None = None) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=SEPARATORS[current_language()])
    writer.writerows(map(_inert, row) for row in rows)
    if path is not None:
        # Excel reads UTF-8 only after a byte order mark.
        write_atomically(as_path(path), text.getvalue().encode("utf-8-sig"))
    return text.getvalue()


def _inert(cell: Cell) -> Cell:
    if isinstance(cell, float):
        return str(cell).replace(".", DECIMAL_MARKS[current_language()])
    return _FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell
