"""The server's side of the fork server: asking for a process, talking to it, and ending it."""

import asyncio
import logging
import os
import socket
import subprocess
import sys
from contextlib import suppress
from typing import Any

from dicebox.games.own import door
from dicebox.server.processes.link import next_message, pack

log = logging.getLogger(__name__)

MAX_LOGGED_LINES = 500
MAX_UNREAD_BYTES = 8 << 20
# All that a player's process gets of the host's environment: what Python needs, and the date.
INHERITED = (
    "PYTHONPATH",
    "PYTHONHOME",
    "PYTHONUSERBASE",
    "HOME",
    "LD_LIBRARY_PATH",
    "TMPDIR",
    "TZ",
)
TUNING = {
    "OPENBLAS_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "2",
    "PYTHONCOERCECLOCALE": "0",
}

Stream = tuple[asyncio.StreamReader, asyncio.StreamWriter]


class ChildProcess:
    def __init__(self, label: str, control: Stream, link: Stream, errors: Stream) -> None:
        self._label, self._control, self._link = label, control, link
        self.ended = asyncio.create_task(self._watch(errors))  # gives the exit status

    def send(self, message: object) -> None:
        writer = self._link[1]
        if writer.transport.get_write_buffer_size() > MAX_UNREAD_BYTES:
            self.end()
        elif not writer.is_closing():
            writer.write(pack(message))

    async def receive(self) -> Any:
        return await next_message(self._link[0])

    def end(self) -> None:
        """Have it sent SIGTERM, and SIGKILL if that is not enough."""
        with suppress(OSError):
            self._control[1].write_eof()

    async def close(self) -> None:
        self.end()
        await asyncio.shield(self.ended)
        self._link[1].close()

    async def _watch(self, errors: Stream) -> int:
        copying = asyncio.create_task(self._copy_to_log(errors[0]))
        status = b""
        with suppress(OSError):
            status = await self._control[0].read()
        if status:  # there is none if the fork server itself has died
            await asyncio.wait([copying], timeout=1)
        copying.cancel()
        self._control[1].close()
        errors[1].close()
        return int(status or 1)

    async def _copy_to_log(self, errors: asyncio.StreamReader) -> None:
        with suppress(OSError, ValueError):
            for _ in range(MAX_LOGGED_LINES):
                if not (line := await errors.readline()):
                    return
                log.error("%s: %s", self._label, line.decode(errors="replace").rstrip())
        while await errors.read(1 << 16):
            pass


class ForkClient:
    """Owns the fork server, and starts another if it dies."""

    def __init__(self, program: str) -> None:
        """`program` names a module that calls `serve_jobs`."""
        self._program = program
        self._start()

    def _start(self) -> None:
        self._orders, theirs = socket.socketpair()
        inherited = {name: os.environ[name] for name in INHERITED if name in os.environ}
        python = sys.executable, "-P", "-X", "utf8", "-m"
        with theirs:
            self._fork_server = subprocess.Popen(
                [*python, self._program, str(theirs.fileno()), *door.files.values()],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                env=inherited | TUNING,
                start_new_session=True,  # so that the host's ctrl+c reaches only the server
            )
        self._orders.setblocking(False)

    async def ready(self) -> bool:
        """Wait until the app is loaded. Jobs that come sooner wait their turn."""
        return bool(await asyncio.get_running_loop().sock_recv(self._orders, 1))

    async def spawn(self, label: str, job: object, terminal: int | None = None) -> ChildProcess:
        if self._fork_server.poll() is not None:
            log.error(
                "the fork server ended with status %s; restarting it", self._fork_server.returncode
            )
            self._orders.close()
            self._start()
        ours, theirs = zip(*(socket.socketpair() for _ in range(3)), strict=True)
        files = [end.fileno() for end in theirs] + ([] if terminal is None else [terminal])
        try:
            socket.send_fds(self._orders, [b"."], files)
        finally:
            for end in theirs:
                end.close()
        child = ChildProcess(label, *[await asyncio.open_connection(sock=end) for end in ours])
        child.send(job)
        return child

    def close(self) -> None:
        self._orders.close()
        try:
            self._fork_server.wait(6)
        except subprocess.TimeoutExpired:
            self._fork_server.kill()
            self._fork_server.wait()
