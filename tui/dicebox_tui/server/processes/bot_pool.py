"""Bots that need a solver think in processes of their own, so that the referee never waits."""

import asyncio
import logging
from contextlib import suppress

from attrs import evolve

from dicebox import Game
from dicebox.bots import BUILT_IN, casual
from dicebox.core.history import History
from dicebox_tui.server.processes.fork_client import ChildProcess, ForkClient
from dicebox_tui.server.protocol import BotJob
from dicebox_tui.server.views import without_seed

log = logging.getLogger(__name__)

QUICK_BOTS = ("random", "casual")
MOST_AT_ONCE = 4
PATIENCE_SECONDS = 180


class BotPool:
    def __init__(self, forks: ForkClient, job: BotJob) -> None:
        self._forks, self._job = forks, job
        self._idle: list[ChildProcess] = []
        self._places = asyncio.Semaphore(MOST_AT_ONCE)

    async def choose(self, bot: str, game: Game) -> str:
        if bot in QUICK_BOTS or len(game.moves) == 1:
            return str(BUILT_IN[bot](game))
        position = evolve(without_seed(game), history=History(game.position, dice=game.dice))
        async with self._places:
            with suppress(TimeoutError, OSError):
                async with asyncio.timeout(PATIENCE_SECONDS):
                    if move := await self._ask(bot, position):
                        return move
        log.error("the %s bot gave no move; the casual bot made it", bot)
        return str(casual(game))

    async def _ask(self, bot: str, position: Game) -> str:
        while self._idle and self._idle[-1].ended.done():
            await self._idle.pop().close()
        child = self._idle.pop() if self._idle else await self._forks.spawn("bots", self._job)
        move = ""
        try:
            child.send((bot, position))
            move = str(await child.receive() or "")
        finally:
            if move:
                self._idle.append(child)
            else:
                await child.close()
        return move

    async def close(self) -> None:
        while self._idle:
            await self._idle.pop().close()
