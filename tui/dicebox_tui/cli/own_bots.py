"""Loading a person's own bot from the command line, and showing its errors as theirs."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from dicebox.analysis.blame import bots_fault, users_traceback
from dicebox.analysis.bots import Bot
from dicebox.analysis.own_bots import load_bot
from dicebox_tui.cli.printing import print_aside


def read_bot(name: str) -> str | Bot:
    with blaming():
        return load_bot(name)


@contextmanager
def blaming() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if not bots_fault(error):
            raise
        print_aside(users_traceback(error))
        raise click.exceptions.Exit(1) from None
