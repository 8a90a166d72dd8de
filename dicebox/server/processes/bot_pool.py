"""Bots that need a solver think in processes of their own, so that the referee never waits.

Each question is first tried briefly. One that turns out to need a long solve queues for other
places than the quick ones, of which a player holds one at most. A solve of house rules holds it
for a turn, and then goes to the back of the queue. Of the quick places, a player holds one for
each kind of game.
"""

import asyncio
import logging
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import TypeVar, cast
from weakref import WeakValueDictionary

from attrs import evolve

from dicebox.analysis.bots import ask
from dicebox.core.errors import DiceboxError
from dicebox.core.game import Game
from dicebox.core.history import History
from dicebox.core.language import current_language
from dicebox.server.processes.fork_client import ChildProcess, ForkClient
from dicebox.server.processes.jobs import BotJob, BotQuestion, Errand, ErrandDone, NeedsTime
from dicebox.tables.views import without_seed

log = logging.getLogger(__name__)

T = TypeVar("T")

QUICK_BOTS = ("random", "casual")
QUICK_PLACES, SLOW_PLACES = 3, 2
PATIENCE_SECONDS = 180


class BotPool:
    def __init__(self, forks: ForkClient, job: BotJob) -> None:
        self._forks, self._job = forks, job
        self._idle: list[ChildProcess] = []
        self._quick, self._slow = asyncio.Semaphore(QUICK_PLACES), asyncio.Semaphore(SLOW_PLACES)
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    async def choose(self, bot: str, game: Game, player: str) -> str:
        """The bot's move, on `player`'s share of the processes. Cancelling it ends its solve."""
        if bot in QUICK_BOTS or len(game.moves) == 1:
            return str(ask(bot, game))
        position = evolve(without_seed(game), history=History(game.position, dice=game.dice))
        question = BotQuestion(bot, position)
        move = await self._briefly(question, player)
        if isinstance(move, NeedsTime):
            move = await self._at_length(question, player)
        if isinstance(move, str):
            return move
        log.error("the %s bot gave no move; the casual bot made it", bot)
        return str(ask("casual", game))

    async def work_out(self, work: Callable[[], T], player: str) -> T:
        """What `work` returns, in the current language. Both must be fit to pickle."""
        errand = Errand(work, current_language())
        async with self._lock("errand", player):
            async with self._quick:
                done = await self._ask(errand)
            if isinstance(done, NeedsTime):
                done = await self._in_turns(errand, player)
        if not isinstance(done, ErrandDone):
            raise DiceboxError("the server could not work that out")
        if done.refusal:
            raise DiceboxError(done.refusal)
        return cast(T, done.result)

    def _lock(self, *key: Hashable) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())

    async def _briefly(self, question: BotQuestion, player: str) -> object:
        async with self._lock(question.game.kind, player), self._quick:
            return await self._ask(question)

    async def _at_length(self, question: BotQuestion, player: str) -> object:
        same_set_up = self._lock(question.bot, question.game.options)
        waited = same_set_up.locked()
        async with same_set_up:
            if waited and isinstance(move := await self._briefly(question, player), str):
                return move  # another table has had this board solved
            return await self._in_turns(question, player)

    async def _in_turns(self, question: BotQuestion | Errand, player: str) -> object:
        while True:
            async with self._lock("slow", player), self._slow:
                answer = await self._ask(evolve(question, patient=True))
            if not isinstance(answer, NeedsTime):
                return answer

    async def _ask(self, question: BotQuestion | Errand) -> object:
        """The answer, `NeedsTime`, or `None` if the process failed."""
        while self._idle and self._idle[-1].ended.done():
            await self._idle.pop().close()
        child = answer = None
        try:
            with suppress(TimeoutError, OSError):
                async with asyncio.timeout(PATIENCE_SECONDS):
                    child = self._idle.pop() if self._idle else await self._start()
                    child.send(question)
                    answer = await child.receive()
        finally:
            if child and answer:
                self._idle.append(child)
            elif child:
                await child.close()
        return answer

    async def _start(self) -> ChildProcess:
        return await self._forks.spawn("bots", self._job)

    async def close(self) -> None:
        while self._idle:
            await self._idle.pop().close()
