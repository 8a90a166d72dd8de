"""Long work, done off the screen's thread."""

import asyncio
from collections.abc import Awaitable, Callable
from contextvars import copy_context
from typing import Any, TypeVar

from attrs import Factory, define
from textual.app import App

from dicebox import DiceboxError
from dicebox.core.work import listening

T = TypeVar("T")

PATIENCE = 0.25  # seconds before work is worth a progress line


class Stopped(Exception):
    """The person stopped the work."""


@define
class _Job:
    work: Callable[[], Any]
    done: Callable[[Any], object]
    failed: Callable[[DiceboxError | Stopped], object]
    saying: str = ""
    share: float | None = None
    slow: bool = False
    stopped: bool = False
    over: asyncio.Event = Factory(asyncio.Event)

    def run(self) -> Any:
        """A refusal is returned: raised after the app has quit, asyncio would print it."""
        try:
            with listening(self._advance):
                return self.work()
        except (DiceboxError, Stopped) as error:
            return error

    def _advance(self, done: int, total: int) -> None:
        if self.stopped:
            raise Stopped
        self.share = done / total if total else self.share


class BackgroundWork:
    """Runs one job at a time for each topic. Of those that queue behind it, only the last runs."""

    def __init__(
        self,
        app: App[Any],
        on_progress: Callable[[], object],
        hold_keys: Callable[[Awaitable[object]], object],
    ) -> None:
        self._app = app
        self._on_progress, self._hold_keys = on_progress, hold_keys
        self._running: dict[str, _Job] = {}
        self._queued: dict[str, _Job] = {}

    @property
    def busy(self) -> bool:
        return any(job.slow and not job.stopped for job in self._running.values())

    @property
    def share_done(self) -> float | None:
        return next((job.share for job in self._running.values() if job.slow), None)

    @property
    def saying(self) -> str:
        """What the slow work is, if it is not the working out of odds."""
        return next((job.saying for job in self._running.values() if job.slow and job.saying), "")

    def start(
        self,
        topic: str,
        work: Callable[[], T],
        done: Callable[[T], object],
        failed: Callable[[DiceboxError | Stopped], object],
        *,
        awaited: bool = False,
        saying: str = "",
    ) -> None:
        """Work that a key asked for is `awaited`: the keys typed after it wait for a while."""
        job = _Job(work, done, failed, saying)
        if awaited:
            self._hold_keys(job.over.wait())
        if topic in self._queued:
            self._queued[topic].over.set()
        if topic in self._running:
            self._queued[topic] = job
        else:
            self._running[topic] = job
            self._app.run_worker(self._work_through(topic), group=topic)

    def stop(self, only: str | None = None) -> None:
        """Stop all the work, or `only` that of one topic."""
        for topic, job in self._running.items():
            if only in (None, topic):
                job.stopped = True
                if topic in self._queued:
                    self._queued.pop(topic).over.set()

    async def _work_through(self, topic: str) -> None:
        try:
            await self._finish(self._running[topic])
            while topic in self._queued:
                self._running[topic] = self._queued.pop(topic)
                await self._finish(self._running[topic])
        finally:
            self._running.pop(topic).stopped = True

    async def _finish(self, job: _Job) -> None:
        future = asyncio.get_running_loop().run_in_executor(None, copy_context().run, job.run)
        while not (await asyncio.wait([future], timeout=PATIENCE))[0]:
            job.slow = True
            self._on_progress()
        was_slow, job.slow = job.slow, False
        result = future.result()
        if job.stopped:
            job.failed(Stopped())
        elif isinstance(result, DiceboxError):
            job.failed(result)
        else:
            job.done(result)
        job.over.set()
        if was_slow:
            self._on_progress()
