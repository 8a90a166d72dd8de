"""`--output`, which sends a command's CSV to a file."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from dicebox import SetupError
from dicebox.core.language import _
from dicebox_tui.cli.printing import print_text


def output_option(command: Callable[..., None]) -> Callable[..., None]:
    """The command gets `csv_file`, and with a file its `form` is "csv"."""

    @click.option(
        "--output", "csv_file", metavar="FILE", help=_("Write the CSV to a file, ready for Excel.")
    )
    @wraps(command)
    def checked(form: str | None, csv_file: str | None, **others: Any) -> None:
        if csv_file is not None and form not in (None, "csv"):
            raise SetupError("{flag} does not go with {topic}", flag="--output", topic=f"--{form}")
        command(form=form if csv_file is None else "csv", csv_file=csv_file, **others)

    return checked


def send_csv(to_csv: Callable[[str | None], str], csv_file: str | None) -> None:
    text = to_csv(csv_file)
    if csv_file is None:
        print_text(text, end="")
