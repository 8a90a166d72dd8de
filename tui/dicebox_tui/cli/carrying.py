"""`dicebox export` and `dicebox import`."""

import click

from dicebox import SaveError
from dicebox.core.language import _
from dicebox.core.names import printable
from dicebox.disk.files import as_path, home, write_atomically
from dicebox.profile.export import export_of, import_into, is_export
from dicebox.profile.folder import Folder
from dicebox.saves.files import read_file
from dicebox_tui.cli.analysis.output import progress_line
from dicebox_tui.cli.printing import print_aside, print_text, read_input


@click.command(
    "export",
    short_help=_("Write all that you keep to one file."),
    help=_(
        "Write your history, records, streak, puzzles, boards and saves to one file. FILE may be -"
        " for standard output."
    ),
)
@click.argument("file")
def export(file: str) -> None:
    path, shown = as_path(file), printable(file)
    is_taken = file != "-" and path.is_file() and path.stat().st_size
    if is_taken and not read_file(path, _is_replaceable, shown):
        raise SaveError("{path} holds something else: choose another name", path=shown)
    content, said = export_of(Folder(home()))
    if file == "-":
        print_text(content.decode(), end="")
        print_aside(said)
    else:
        write_atomically(path, content)
        print_text(said)


def _is_replaceable(content: bytes) -> bool:
    return content.isascii() and is_export(content)


@click.command(
    "import",
    short_help=_("Add an export to what you keep."),
    help=_("Add an export to what you keep, losing nothing. FILE may be - for standard input."),
)
@click.argument("file")
def import_(file: str) -> None:
    content = read_input() if file == "-" else read_file(as_path(file), bytes, printable(file))
    with progress_line():
        said = import_into(Folder(home()), content)
    print_text(said)
