"""The bots' turns at tables, at a pace that people can follow."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress

from dicebox.core.errors import DiceboxError, Message
from dicebox.core.game import Game
from dicebox.tables.referee.table import SharedTable

log = logging.getLogger(__name__)

RETRY_SECONDS = 5
THINKING_SECONDS = 2  # before a table is told that its bot is at work
Chooser = Callable[[str, Game, str], Awaitable[str]]  # a bot, a game, and whose table it is


class BotTurns:
    def __init__(
        self,
        tables: Mapping[str, SharedTable],
        choose: Chooser,
        play: Callable[[SharedTable, str], Awaitable[None]],
        stalled: Callable[[str, Message], object],
        thinking: Callable[[str, bool], object],
        pause: float,
    ) -> None:
        self._tables, self._choose, self._play, self._pause = tables, choose, play, pause
        self._stalled, self._thinking = stalled, thinking
        self._running: dict[str, tuple[asyncio.Task[None], asyncio.Event]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def follow(self, code: str) -> None:
        """Start a table's bots, or stop their thinking if nobody wants their move any more."""
        wanted = code in self._tables and self._tables[code].bot_to_move
        if wanted and code not in self._running:
            hurried = asyncio.Event()
            task = asyncio.create_task(self._run(code, hurried))
            self._running[code] = task, hurried
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        elif not wanted and code in self._running:
            self._running.pop(code)[0].cancel()

    def hurry(self, code: str) -> None:
        if code in self._running:
            self._running[code][1].set()

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _think(self, code: str, choice: Awaitable[str]) -> str:
        slow = asyncio.get_running_loop().call_later(THINKING_SECONDS, self._thinking, code, True)
        try:
            return await choice
        finally:
            slow.cancel()
            self._thinking(code, False)

    async def _run(self, code: str, hurried: asyncio.Event) -> None:
        """Until `follow` cancels it. A move that cannot be stored is tried again."""
        failing = False
        while (table := self._tables.get(code)) and (bot := table.bot_to_move):
            game = table.game
            new_turn = bool(game.history) and game.history[-1].player != game.turn
            move = await self._think(code, self._choose(bot, game, table.creator))
            await _wait(hurried, RETRY_SECONDS if failing else self._pause * (1 + new_turn))
            try:
                await self._play(table, move)
                failing = False
            except DiceboxError as error:
                if not failing:
                    log.warning("the bots of table %s are held up: %s", code, error)
                failing = True
                hurried.clear()
                self._stalled(code, error.message)


async def _wait(event: asyncio.Event, seconds: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
