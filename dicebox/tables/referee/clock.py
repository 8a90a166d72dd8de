"""The limits on turns, timed by a clock that runs only while the server does."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from time import monotonic

from dicebox.core.errors import DiceboxError
from dicebox.tables.referee.table import SharedTable

log = logging.getLogger(__name__)

NOTE_SECONDS = 5  # what a crash can add to a turn; and the wait after a failed write


class TurnClock:
    def __init__(self, tables: Mapping[str, SharedTable], stored: int) -> None:
        """The `tables` are those in use, which one with a running limit always is."""
        self._tables = tables
        self._start = max([stored, *(table.turn.clock for table in tables.values())]) - monotonic()

    def now(self) -> float:
        """The seconds for which this data has been served."""
        return self._start + monotonic()

    def left(self, table: SharedTable) -> float | None:
        """The seconds until a bot takes the turn, if a person is to move under a limit."""
        if not (table.turn_limit and table.awaited):
            return None
        return max(0, table.turn.clock + table.turn_limit - self.now())

    def running(self) -> dict[str, float]:
        lefts = ((code, self.left(table)) for code, table in self._tables.items())
        return {code: left for code, left in lefts if left is not None}

    async def run(self, call_time: Callable[[], Awaitable[None]]) -> None:
        """Call when a limit runs out, and now and then while one runs.

        No limit is shorter than a sleep, so a turn that begins during one is never called late.
        """
        while True:
            await asyncio.sleep(min([NOTE_SECONDS, *self.running().values()]))
            try:
                if self.running():
                    await call_time()
            except DiceboxError as error:
                log.warning("the limits on turns are held up: %s", error)
                await asyncio.sleep(NOTE_SECONDS)
