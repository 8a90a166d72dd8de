"""Loading a person's own bot, and the processes that let bots play many games."""

import signal
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context

import click

from dicebox.analysis.blame import bots_fault, users_traceback
from dicebox.analysis.bots import Bot
from dicebox.analysis.own_bots import load_bot
from dicebox.core.checks import whole_number
from dicebox.core.errors import Message
from dicebox.core.language import _
from dicebox_tui.cli.analysis.output import progress_line
from dicebox_tui.cli.printing import print_aside

MAX_JOBS = 61  # the most that a process pool takes on Windows

jobs_option = click.option(
    "--jobs", default=1, metavar="N", help=_("How many processes share the work.")
)


def read_bot(name: str) -> str | Bot:
    with _blaming():
        return load_bot(name)


@contextmanager
def _blaming() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if not bots_fault(error):
            raise
        print_aside(users_traceback(error))
        raise click.exceptions.Exit(1) from None


@contextmanager
def bots_playing(jobs: int) -> Iterator[Executor | None]:
    """Show progress, and the traceback of a user's bot that fails. It gives an executor or none."""
    with _blaming(), _workers(jobs) as executor, progress_line():
        yield executor


@contextmanager
def _workers(jobs: int) -> Iterator[Executor | None]:
    if whole_number(Message("the number of jobs"), jobs, 1, MAX_JOBS) == 1:
        yield None
        return
    # Ctrl+c reaches the workers too. They leave it to this process, which cancels their work.
    deaf = (signal.SIGINT, signal.SIG_IGN)
    with ProcessPoolExecutor(jobs, get_context("spawn"), signal.signal, deaf) as pool:
        yield pool
