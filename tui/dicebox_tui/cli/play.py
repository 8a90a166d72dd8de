"""`dicebox play`, and `dicebox` alone."""

from typing import Any

import click

from dicebox import Session
from dicebox.core.language import _
from dicebox.saves.files import as_session
from dicebox_tui.cli.options import game_options, games_from


def open_and_exit(incoming: Session | None, language: str | None, tab: str | None = None) -> None:
    from dicebox_tui.launch import open_app

    raise click.exceptions.Exit(open_app(incoming, language, tab).return_code or 0)


@click.command(
    "play",
    short_help=_("Open the app on a new game or on a save."),
    help=_("Open the app on a new game (decathlon, galilee, sixes) or on a save."),
)
@click.argument("kind_or_file")
@game_options
@click.pass_obj
def command(language: str | None, /, kind_or_file: str, **flags: Any) -> None:
    open_and_exit(as_session(games_from(kind_or_file, **flags)), language)
