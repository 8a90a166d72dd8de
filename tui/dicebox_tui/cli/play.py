"""`dicebox play`, and `dicebox` alone."""

from datetime import date
from typing import Any

import click

from dicebox import Session
from dicebox.core.language import _
from dicebox.saves.files import as_session
from dicebox_tui.cli.options import game_options, games_from, given_options

plain_option = click.option(
    "--plain", is_flag=True, help=_("Play in lines of words, for screen readers and pipes.")
)


def open_and_exit(
    incoming: Session | None, language: str | None, day: date | None = None, *, plain: bool = False
) -> None:
    from dicebox_tui.launch import play_here

    raise click.exceptions.Exit(play_here(incoming, language, day, plain=plain))


@click.command(
    "play",
    short_help=_("Open the app on a new game or on a save."),
    help=_("Open the app on a new game (decathlon, galilee, sixes) or on a save."),
)
@click.argument("kind_or_file", required=False)
@plain_option
@game_options
@click.pass_obj
def command(language: str | None, /, kind_or_file: str | None, plain: bool, **flags: Any) -> None:
    if kind_or_file is not None:
        open_and_exit(as_session(games_from(kind_or_file, **flags)), language, plain=plain)
    if plain and not given_options(flags):
        open_and_exit(None, language, plain=True)
    raise click.MissingParameter(param=command.params[0])
