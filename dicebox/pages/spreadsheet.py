"""Tables as CSV: text for scripts, and files that a spreadsheet opens well."""

import csv
import io
import os
import re
import sys
from collections.abc import Iterable

from dicebox.core.language import current_language
from dicebox.disk.files import as_path, write_atomically

Cell = str | int | float | None
Rows = Iterable[Iterable[Cell]]

DECIMAL_MARKS = {"en": ".", "fr": ","}
ENCODING = "utf-8-sig"  # Excel reads UTF-8 only after a byte order mark
# A spreadsheet set to the other separator would start a cell in the middle of a name.
_FORMULA = re.compile(r'(^|[,;])(?=[\s"]*[-=+@－＝＋＠])')


def write_csv(rows: Rows, path: str | os.PathLike[str] | None = None) -> str:
    """Text that follows the current language or, with a `path`, a file that follows the locale."""
    if path is None:
        return _text(rows, DECIMAL_MARKS[current_language()])
    content = spreadsheet_file(rows)
    write_atomically(as_path(path), content)
    return content.decode(ENCODING)


def spreadsheet_file(rows: Rows) -> bytes:
    return _text(rows, _locale_mark() or DECIMAL_MARKS[current_language()]).encode(ENCODING)


def _text(rows: Rows, decimal_mark: str) -> str:
    def inert(cell: Cell) -> Cell:
        if isinstance(cell, float):
            return str(cell).replace(".", decimal_mark)
        return _FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell

    text = io.StringIO()
    # Where the comma is the decimal mark, Excel splits on semicolons.
    writer = csv.writer(text, delimiter=";" if decimal_mark == "," else ",")
    writer.writerows(map(inert, row) for row in rows)
    return text.getvalue()


def _locale_mark() -> str | None:
    """By the locale's name alone: an SSH client's need not be installed here."""
    from babel import UnknownLocaleError
    from babel.numbers import get_decimal_symbol

    names = filter(None, map(os.environ.get, ("LC_ALL", "LC_NUMERIC", "LANG")))
    name = re.split("[.@]", next(names, "") or _windows_region())[0]
    try:
        return None if name in ("", "C", "POSIX") else get_decimal_symbol(name)
    except (ValueError, UnknownLocaleError):
        return None


def _windows_region() -> str:
    """The locale of Windows' regional formats, since it sets no `LANG`."""
    if sys.platform == "win32":
        import ctypes
        from locale import windows_locale

        return windows_locale.get(ctypes.windll.kernel32.GetUserDefaultLCID(), "")
    return ""
