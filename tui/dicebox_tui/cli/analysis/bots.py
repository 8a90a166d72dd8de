"""Bots of one's own on the command line, and the processes that play them."""

import signal
import sys
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path

import click

from dicebox import Game, Move, SetupError
from dicebox.analysis.blame import bots_fault, users_traceback
from dicebox.analysis.bots import Bot
from dicebox.core.checks import whole_number
from dicebox.core.errors import Message, quote
from dicebox.core.language import _
from dicebox_tui.cli.analysis.output import progress_line
from dicebox_tui.cli.printing import print_aside

MAX_JOBS = 61  # the most that a process pool takes on Windows

jobs_option = click.option(
    "--jobs", default=1, metavar="N", help=_("How many processes share the work.")
)


class ImportedBot:
    """A bot that goes to other processes by its name, so that even a lambda can."""

    def __init__(self, name: str) -> None:
        self.__name__ = name

    def __call__(self, game: Game) -> Move | str:
        return _imported(self.__name__)(game)


def read_bot(name: str) -> str | Bot:
    """A built-in bot's name, or the function that `module:function` or `file.py:function` names."""
    if ":" not in name:
        if "." in name:
            raise SetupError("name a bot of yours as module:function or file.py:function")
        return name
    try:
        _imported(name)
    except _NotFound as error:
        raise SetupError(error.args[0]) from None
    except Exception as error:
        print_aside(users_traceback(error))
        raise click.exceptions.Exit(1) from None
    return ImportedBot(name)


class _NotFound(Exception):
    pass


@cache
def _imported(name: str) -> Bot:
    where, _colon, function = name.rpartition(":")
    path = Path(where).expanduser() if where.endswith(".py") else None
    folder, module = (path.parent, path.stem) if path else (Path(), where)
    missing = _NotFound(Message("cannot find the module {name}", name=quote(where)))
    if not module or module.startswith(".") or (path and not path.is_file()):
        raise missing
    sys.path.insert(0, str(folder.absolute()))  # as Python does for a script
    try:
        loaded = import_module(module)
    except ModuleNotFoundError as error:
        if f"{module}.".startswith(f"{error.name}."):
            raise missing from None
        raise
    bot: Bot | None = getattr(loaded, function, None)
    if not callable(bot):
        file = getattr(loaded, "__file__", None) or where
        raise _NotFound(Message("{file} has no function {name}", file=file, name=quote(function)))
    return bot


@contextmanager
def bots_playing(jobs: int) -> Iterator[Executor | None]:
    """Show progress, and the traceback of a user's bot that fails. It gives an executor or none."""
    try:
        with _workers(jobs) as executor, progress_line():
            yield executor
    except Exception as error:
        if not bots_fault(error):
            raise
        print_aside(users_traceback(error))
        raise click.exceptions.Exit(1) from None


@contextmanager
def _workers(jobs: int) -> Iterator[Executor | None]:
    if whole_number(Message("the number of jobs"), jobs, 1, MAX_JOBS) == 1:
        yield None
        return
    # Ctrl+c reaches the workers too. They leave it to this process, which cancels their work.
    deaf = (signal.SIGINT, signal.SIG_IGN)
    with ProcessPoolExecutor(jobs, get_context("spawn"), signal.signal, deaf) as pool:
        yield pool
