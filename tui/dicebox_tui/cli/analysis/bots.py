"""Loading a person's own bot, and the processes that let bots play many games."""

import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import active_children, get_context
from multiprocessing.connection import wait

import click

from dicebox.analysis.bots import Bot
from dicebox.analysis.own_bots import load_bot
from dicebox.analysis.time_limit import DEFAULT_SECONDS, TimeLimit, check_seconds
from dicebox.core.blame import bots_fault, users_traceback
from dicebox.core.checks import whole_number
from dicebox.core.errors import Message
from dicebox.core.language import _
from dicebox.games.own import door
from dicebox_tui.cli.analysis.output import progress_line
from dicebox_tui.cli.options import F
from dicebox_tui.cli.printing import print_aside

MAX_JOBS = 61  # the most that a process pool takes on Windows
GRACE_SECONDS = 2.0
SAFE_PATH = "PYTHONSAFEPATH"  # without it, a new worker takes a `random.py` here for Python's own

jobs_option = click.option(
    "--jobs", default=1, metavar="N", help=_("How many processes share the work.")
)


def seconds_option(default: float = DEFAULT_SECONDS) -> Callable[[F], F]:
    meaning = _("The time for a bot's move.") + f" [{default:g}]"
    return click.option("--seconds", default=default, metavar="N", help=meaning)


def read_bot(name: str, seconds: float) -> str | Bot:
    with _blaming(), TimeLimit(check_seconds(seconds)).watching() as watchdog:
        return watchdog.run(name, lambda: load_bot(name))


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
    others, safe_path = set(active_children()), os.environ.get(SAFE_PATH, "")
    os.environ[SAFE_PATH] = "1"
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), _start_worker, (safe_path,))
    try:
        yield pool
        pool.shutdown()
    finally:
        os.environ[SAFE_PATH] = safe_path
        pool.shutdown(wait=False, cancel_futures=True)
        if workers := set(active_children()) - others:  # a stuck bot must not hold up the exit
            wait([worker.sentinel for worker in workers], GRACE_SECONDS)
            for worker in workers:
                worker.kill()


def _start_worker(safe_path: str) -> None:
    os.environ[SAFE_PATH] = safe_path
    door.keep_problems()  # the first process has told them
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # ctrl+c is left to the process that started it
