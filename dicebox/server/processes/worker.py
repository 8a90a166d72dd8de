"""What each process that the fork server forks does."""

import fcntl
import os
import resource
import socket
import sys
import termios
from collections.abc import Callable
from contextlib import suppress
from time import monotonic, process_time
from typing import TextIO

from dicebox.analysis.bots import ask
from dicebox.core.errors import DiceboxError
from dicebox.core.language import set_language, speaking
from dicebox.core.work import listening, sharing
from dicebox.saves.pasted import most_moves
from dicebox.server.processes.fork_server import ForkServer
from dicebox.server.processes.jobs import (
    AppJob,
    BotJob,
    BotQuestion,
    Errand,
    ErrandDone,
    NeedsTime,
    TransferJob,
    Visitor,
)
from dicebox.server.processes.link import Link
from dicebox.server.processes.priority import (
    BACKGROUND_NICENESS,
    PLAYER_NICENESS,
    lower_priority,
)
from dicebox.server.processes.transfer import transfer
from dicebox.tables.folders import DataFolder
from dicebox.tables.limits import MB, Limits
from dicebox.tables.protocol import StepAside

BRIEF_CPU_SECONDS = 0.3
BRIEF_SECONDS = 2  # waiting for another process's solve takes time, but no CPU
TURN_SECONDS = 1  # of a long solve that can stop and go on


Attend = Callable[[Visitor, Link, TextIO], int]


class _TooLong(Exception):
    pass


def serve_jobs(attend: Attend) -> None:
    """The fork server's program. `attend` plays on a visitor's terminal, and gives a status."""
    ForkServer(socket.socket(fileno=int(sys.argv[1])), lambda files: _run(attend, *files)).run()


def _run(attend: Attend, link_file: int, log: int, terminal: int | None = None) -> int:
    os.dup2(log, 2)
    os.close(log)
    sys.stdout = sys.stderr
    link = Link(socket.socket(fileno=link_file))
    match link.receive():
        case AppJob(visitor):
            assert terminal is not None
            _become(visitor, PLAYER_NICENESS)
            fcntl.ioctl(terminal, termios.TIOCSCTTY, 0)
            os.dup2(terminal, 0)  # standard error, with any traceback, stays the log
            os.dup2(terminal, 1)
            return attend(visitor, link, os.fdopen(terminal, "w", 1 << 16, "utf-8", "replace"))
        case TransferJob(visitor) as job:
            _become(visitor, BACKGROUND_NICENESS)
            link.send(transfer(job, lambda: link.send(StepAside())))
        case BotJob(data, limits):
            _confine(data, limits, BACKGROUND_NICENESS)
            while question := link.receive():
                link.send(answer(question))
    return 0


def answer(question: BotQuestion | Errand) -> str | ErrandDone | NeedsTime:
    """Work that is long reports its progress, which is when an impatient question gives up.

    A patient one gives way once it has had its turn, at a point where that loses nothing.
    """
    started, used = monotonic(), process_time()

    def check(_done: int, _total: int) -> None:
        if process_time() - used > BRIEF_CPU_SECONDS or monotonic() - started > BRIEF_SECONDS:
            raise _TooLong

    def give_way() -> None:
        if monotonic() - started > TURN_SECONDS:
            raise _TooLong

    try:
        with sharing(give_way) if question.patient else listening(check):
            if isinstance(question, Errand):
                return _run_errand(question)
            return str(ask(question.bot, question.game))
    except _TooLong:
        return NeedsTime()


def _run_errand(errand: Errand) -> ErrandDone:
    try:
        with speaking(errand.language):
            return ErrandDone(errand.work())
    except DiceboxError as error:
        return ErrandDone(refusal=error.reason)


def _confine(data: DataFolder, limits: Limits, niceness: int) -> None:
    os.environ["DICEBOX_HOME"] = str(data.path)  # where the coach keeps the boards that it solves
    most_moves.set(limits.code_moves)
    os.umask(0o077)
    os.setsid()
    lower_priority(niceness)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError, OSError):  # the host's own limit is lower
        resource.setrlimit(resource.RLIMIT_DATA, (limits.process_mb * MB,) * 2)


def _become(visitor: Visitor, niceness: int) -> None:
    _confine(visitor.data, visitor.limits, niceness)
    os.environ.update(visitor.environment)
    set_language(None)
