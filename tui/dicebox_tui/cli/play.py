"""`dicebox play`, and `dicebox` alone."""

from datetime import date
from typing import Any

import click

from dicebox import Session
from dicebox.core.language import _
from dicebox.saves.files import as_session
from dicebox.spec.registry import KINDS
from dicebox_tui.cli.options import game_options, games_and_bots, given_options, read_bots

plain_option = click.option(
    "--plain", is_flag=True, help=_("Play in lines of words, for screen readers and pipes.")
)


def open_and_exit(
    incoming: Session | None, language: str | None, day: date | None = None, **how: Any
) -> None:
    from dicebox_tui.launch import play_here

    raise click.exceptions.Exit(play_here(incoming, language, day, **how))


@click.command(
    "play",
    short_help=_("Open the app on a new game or on a save."),
    help=_("Open the app on a new game ({kinds}) or on a save.", kinds=", ".join(KINDS)),
)
@click.argument("kind_or_file", required=False)
@plain_option
@game_options
@click.pass_obj
def command(language: str | None, /, kind_or_file: str | None, plain: bool, **flags: Any) -> None:
    if kind_or_file is not None:
        games, bots = games_and_bots(kind_or_file, **flags)
        open_and_exit(as_session(games), language, plain=plain, bots=bots)
    typed = flags.pop("bots")
    if (plain or typed) and not given_options(flags):
        open_and_exit(None, language, plain=plain, bots=read_bots(typed))
    raise click.MissingParameter(param=command.params[0])
