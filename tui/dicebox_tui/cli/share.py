"""`dicebox share`."""

import click

from dicebox import share
from dicebox.core.language import _
from dicebox_tui.cli.options import game_option, one_game, read_save
from dicebox_tui.cli.printing import print_text


@click.command(
    "share",
    short_help=_("Print a save as a one-line share code."),
    help=_("Print a save as a one-line share code. Any command takes a code in place of a FILE."),
)
@click.argument("file")
@game_option
def command(file: str, game: str | None) -> None:
    print_text(share(one_game(read_save(file), game)))
