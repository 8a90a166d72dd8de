"""A file of rules. Only a caller's own argument is read as a path, and never a save or a form."""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any

from dicebox.core.errors import SetupError
from dicebox.core.names import printable
from dicebox.core.toml import MAX_LENGTH, parse_toml
from dicebox.disk.files import as_path, cause_of

Rules = str | PathLike[str] | Mapping[str, Any] | Sequence[str]


def from_file(given: object) -> object:
    """What the TOML file at a path holds. Anything else is given back."""
    if not isinstance(given, str | PathLike):
        return given
    shown = printable(str(given))
    try:
        with as_path(given).open(encoding="utf-8-sig") as file:
            return parse_toml(file.read(MAX_LENGTH + 1))
    except UnicodeDecodeError:
        raise SetupError("{path} is not UTF-8 text: save it as UTF-8", path=shown) from None
    except (OSError, ValueError) as error:
        raise SetupError("cannot read {path}: {cause}", path=shown, cause=cause_of(error)) from None
