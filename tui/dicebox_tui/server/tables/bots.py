"""The bots' turns at tables, at a pace that people can follow."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress

from dicebox import DiceboxError, Game
from dicebox_tui.server.tables.table import SharedTable

log = logging.getLogger(__name__)

Chooser = Callable[[str, Game], Awaitable[str]]


class BotTurns:
    def __init__(
        self,
        tables: Mapping[str, SharedTable],
        choose: Chooser,
        play: Callable[[SharedTable, str], Awaitable[None]],
        pause: float,
    ) -> None:
        self._tables, self._choose, self._play, self._pause = tables, choose, play, pause
        self._running: dict[str, tuple[asyncio.Task[None], asyncio.Event]] = {}

    def wake(self, code: str) -> None:
        if code not in self._running and self._tables[code].bot_to_move:
            hurried = asyncio.Event()
            self._running[code] = asyncio.create_task(self._run(code, hurried)), hurried

    def hurry(self, code: str) -> None:
        if code in self._running:
            self._running[code][1].set()

    async def stop(self) -> None:
        tasks = [task for task, _ in self._running.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _run(self, code: str, hurried: asyncio.Event) -> None:
        try:
            while (table := self._tables.get(code)) and (bot := table.bot_to_move):
                game = table.game
                new_turn = bool(game.history) and game.history[-1].player != game.turn
                move = await self._choose(bot, game)
                with suppress(TimeoutError):
                    async with asyncio.timeout(self._pause * (1 + new_turn)):
                        await hurried.wait()
                await self._play(table, move)
        except DiceboxError as error:
            log.warning("the bots of table %s have stopped: %s", code, error)
        finally:
            del self._running[code]
