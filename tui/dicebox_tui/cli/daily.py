"""`dicebox daily`."""

import click

from dicebox.core.language import _
from dicebox.training.daily_game import check_playable
from dicebox_tui.cli.play import open_and_exit, plain_option


@click.command("daily", help=_("Play today's Decathlon, the same for everyone."))
@click.option("--date", metavar="2026-03-14", help=_("Play an earlier day's."))
@plain_option
@click.pass_obj
def command(language: str | None, date: str | None, plain: bool) -> None:
    open_and_exit(None, language, check_playable(date), plain=plain)
