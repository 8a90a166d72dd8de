"""The fork server's program: what it loads, and what each process that it forks does."""

import fcntl
import os
import resource
import socket
import sys
import termios
from contextlib import suppress
from time import monotonic, process_time

from dicebox import DiceboxError
from dicebox.analysis.bots import ask
from dicebox.core.language import set_language, speaking
from dicebox.core.work import listening
from dicebox.saves.pasted import most_moves
from dicebox_tui.internals import draw_on
from dicebox_tui.server.data import DataFolder
from dicebox_tui.server.limits import MB, Limits
from dicebox_tui.server.link import Link
from dicebox_tui.server.player.transfer import transfer
from dicebox_tui.server.player.visit import visit
from dicebox_tui.server.processes.fork_server import ForkServer
from dicebox_tui.server.processes.priority import (
    BACKGROUND_NICENESS,
    PLAYER_NICENESS,
    lower_priority,
)
from dicebox_tui.server.protocol import (
    AppJob,
    BotJob,
    BotQuestion,
    Errand,
    ErrandDone,
    NeedsTime,
    StepAside,
    TransferJob,
    Visitor,
)
from dicebox_tui.server.warm_up import warm_up

BRIEF_CPU_SECONDS = 0.3
BRIEF_SECONDS = 2  # waiting for another process's solve takes time, but no CPU


class _TooLong(Exception):
    pass


def run_job(link_file: int, log: int, terminal: int | None = None) -> int:
    os.dup2(log, 2)
    os.close(log)
    sys.stdout = sys.stderr
    link = Link(socket.socket(fileno=link_file))
    match link.receive():
        case AppJob(visitor):
            assert terminal is not None
            _become(visitor, PLAYER_NICENESS)
            _take_terminal(terminal)
            return visit(visitor, link)
        case TransferJob(visitor) as job:
            _become(visitor, BACKGROUND_NICENESS)
            link.send(transfer(job, lambda: link.send(StepAside())))
        case BotJob(data, limits):
            _confine(data, limits, BACKGROUND_NICENESS)
            while question := link.receive():
                link.send(answer(question))
    return 0


def answer(question: BotQuestion | Errand) -> str | ErrandDone | NeedsTime:
    """Work that is long reports its progress, which is when an impatient question gives up."""
    started, used = monotonic(), process_time()

    def check(_done: int, _total: int) -> None:
        if process_time() - used > BRIEF_CPU_SECONDS or monotonic() - started > BRIEF_SECONDS:
            raise _TooLong

    try:
        with listening(None if question.patient else check):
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


def _take_terminal(terminal: int) -> None:
    """Standard error, with any traceback, stays the log."""
    fcntl.ioctl(terminal, termios.TIOCSCTTY, 0)
    os.dup2(terminal, 0)
    os.dup2(terminal, 1)
    draw_on(os.fdopen(terminal, "w", 1 << 16, "utf-8", "replace"))


if __name__ == "__main__":
    warm_up()
    ForkServer(socket.socket(fileno=int(sys.argv[1])), lambda files: run_job(*files)).run()
