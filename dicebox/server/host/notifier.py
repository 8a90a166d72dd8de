"""`--notify`: the host's program, run when something waits for a player who is away."""

import asyncio
import json
import logging
import os
import signal
from collections.abc import Callable, Sequence
from contextlib import suppress
from subprocess import DEVNULL, PIPE

from dicebox.tables.limits import Limits, Rates
from dicebox.tables.referee.calls import Call

log = logging.getLogger(__name__)

AT_ONCE = 4
MOST_WAITING = 100


class Notifier:
    def __init__(
        self, command: Sequence[str], limits: Limits, ways_in: Callable[[Call], dict[str, str]]
    ) -> None:
        """`ways_in` gives the facts that tell the player how to get to the table."""
        self._command, self._seconds, self._ways_in = command, limits.notify_seconds, ways_in
        self._rates = Rates(limits.notifications_per_minute)
        self._running = asyncio.Semaphore(AT_ONCE)
        self._tasks: set[asyncio.Task[None]] = set()

    def notify(self, call: Call) -> None:
        """It returns at once."""
        if len(self._tasks) >= MOST_WAITING or not self._rates[call.player].take():
            log.warning("too many notifications: one for %s is dropped", call.player)
            return
        task = asyncio.create_task(self._run(call.facts() | self._ways_in(call)))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def close(self) -> None:
        """Those under way get a second to finish."""
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=1)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _run(self, facts: dict[str, object]) -> None:
        try:
            async with self._running:
                if status := await self._status_of(json.dumps(facts).encode() + b"\n"):
                    log.warning("--notify ended with status %s", status)
        except TimeoutError:
            log.warning("--notify was stopped after %s s", self._seconds)
        except OSError as error:
            log.warning("--notify could not be run: %s", error)

    async def _status_of(self, facts: bytes) -> int | None:
        program = await asyncio.create_subprocess_exec(
            *self._command, stdin=PIPE, stdout=DEVNULL, start_new_session=True
        )
        try:
            await asyncio.wait_for(program.communicate(facts), self._seconds)
        finally:
            if program.returncode is None:
                with suppress(OSError):
                    os.killpg(program.pid, signal.SIGKILL)  # with whatever it has started
                await program.wait()
        return program.returncode
