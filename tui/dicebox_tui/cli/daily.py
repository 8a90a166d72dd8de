"""`dicebox daily`."""

import click

from dicebox.core.language import _
from dicebox_tui.cli.play import open_and_exit


@click.command("daily", help=_("Play today's Decathlon, the same for everyone."))
@click.pass_obj
def command(language: str | None) -> None:
    open_and_exit(None, language, "training")
