"""The fork server's program: what it loads, and what each process that it forks does."""

import asyncio
import fcntl
import os
import resource
import socket
import sys
import termios
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from dicebox import advise, autoplay, chances, rulebook
from dicebox.bots import BUILT_IN
from dicebox.language import LANGUAGES, catalog, set_language
from dicebox_tui.app import DiceboxApp
from dicebox_tui.server.data import DataFolder
from dicebox_tui.server.limits import MB, Limits
from dicebox_tui.server.player.transfer import transfer
from dicebox_tui.server.player.visit import visit
from dicebox_tui.server.processes.fork_server import ForkServer
from dicebox_tui.server.processes.priority import (
    BACKGROUND_NICENESS,
    PLAYER_NICENESS,
    lower_priority,
)
from dicebox_tui.server.protocol import AppJob, BotJob, Link, StepAside, TransferJob, Visitor
from dicebox_tui.storage.folder import Folder
from dicebox_tui.tabs.registry import GAME_TABS


def warm_up() -> None:
    """Load what every connection will need, so that they share it and start at once."""
    import_module("textual.drivers.linux_driver")
    import_module("textual.widgets.markdown")
    for language in LANGUAGES:
        catalog(language)
    rulebook.sections()
    with TemporaryDirectory(prefix="dicebox-") as scratch:
        os.environ["DICEBOX_HOME"] = scratch
        for tab in GAME_TABS.values():
            game = autoplay(tab.first_game("Ada"), "casual")
            for moves in range(0, len(game.history), 5):
                advise(game.rewind(moves), "win" if tab.has_rivals else "points")
            if tab.has_rivals:
                chances(game.rewind(0))
        asyncio.run(_rehearse(DiceboxApp(Folder(Path(scratch)))))


async def _rehearse(app: DiceboxApp) -> None:
    async with app.run_test() as pilot:
        await pilot.press("n", "escape")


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
        case TransferJob(visitor, content):
            _become(visitor, BACKGROUND_NICENESS)
            link.send(transfer(visitor, content, lambda: link.send(StepAside())))
        case BotJob(data, limits):
            _confine(data, limits, BACKGROUND_NICENESS)
            while question := link.receive():
                bot, game = question
                link.send(str(BUILT_IN[bot](game)))
    return 0


def _confine(data: DataFolder, limits: Limits, niceness: int) -> None:
    os.environ["DICEBOX_HOME"] = str(data.path)  # where the coach keeps the boards that it solves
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
    """Textual draws on `sys.__stderr__`. The real one, with any traceback, is the log."""
    fcntl.ioctl(terminal, termios.TIOCSCTTY, 0)
    os.dup2(terminal, 0)
    os.dup2(terminal, 1)
    vars(sys)["__stderr__"] = os.fdopen(terminal, "w", 1 << 16, "utf-8", "replace")


if __name__ == "__main__":
    warm_up()
    ForkServer(socket.socket(fileno=int(sys.argv[1])), lambda files: run_job(*files)).run()
