"""Games cut into batches, each of which any process can play alone."""

import os
import pickle
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from functools import cached_property
from hashlib import sha256
from typing import TypeVar

import numpy as np
from attrs import evolve, frozen
from numpy.typing import NDArray

from dicebox.analysis.bots import MAX_AUTOPLAY_MOVES, Bot, ask, bot_label
from dicebox.analysis.lots import lots_are_held, seeded_lots
from dicebox.analysis.time_limit import TimeLimit
from dicebox.core.errors import SetupError, quote
from dicebox.core.game import Game
from dicebox.core.work import listening
from dicebox.spec.coach import Playouts
from dicebox.spec.registry import coach_of, programme_of

T = TypeVar("T")
R = TypeVar("R")

MAX_BATCH_SCORES = 200_000
ENGINE_BATCH = 20
MAX_PENDING = 128


@frozen(eq=False)
class Job:
    """`n` games in batches of `size`. A batch's dice depend only on the seed and on its number."""

    game: Game
    bots: tuple[str | Bot, ...]
    seed: str
    n: int
    size: int
    limit: TimeLimit
    kernel_bots: tuple[str, ...] = ()  # empty if the engine must play

    @property
    def batches(self) -> range:
        return range(-(-self.n // self.size))


def plan(game: Game, bots: Sequence[str | Bot], seed: str, n: int, limit: TimeLimit) -> Job:
    job = Job(game.reseed(0), tuple(bots), seed, n, ENGINE_BATCH, limit)
    most = MAX_BATCH_SCORES // len(bots)
    if game.over:
        return evolve(job, size=most)
    coach, names = coach_of(game), tuple(bot for bot in bots if isinstance(bot, str))
    # One trial game finds out whether a kernel covers the case, and solves what it needs.
    if len(names) < len(bots) or coach.playouts(job.game, names, 1, _generator(job, -1)) is None:
        return job
    return evolve(job, size=max(1, min(most, coach.batch_size(game, names))), kernel_bots=names)


def check_executor(executor: Executor | None, bots: Iterable[str | Bot]) -> None:
    """Refuse what is no executor, and any bot that would break a pool of processes."""
    if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
        raise SetupError("expected an executor, not {value}", value=quote(executor))
    if not isinstance(executor, ProcessPoolExecutor):
        return
    for bot in (bot for bot in bots if callable(bot)):
        try:
            # A notebook's function pickles well. Only a worker can tell whether it finds it.
            executor.submit(_unpickle, pickle.dumps(bot)).result()
        except (pickle.PickleError, AttributeError, ImportError, TypeError) as error:
            raise SetupError(
                "the bot {name} cannot go to another process: define it at the top of a module"
                " (a .py file, not a notebook), and import it",
                name=quote(bot_label(bot)),
            ) from error


def _unpickle(data: bytes) -> None:
    pickle.loads(data)


def in_order(work: Callable[[T], R], items: Iterable[T], executor: Executor | None) -> Generator[R]:
    """The result for each item. Closing this cancels the work that still waits in the executor."""
    # Inside a bot's own move, an executor's threads would wait for ever for the generators.
    if executor is None or (lots_are_held.get() and not isinstance(executor, ProcessPoolExecutor)):
        yield from map(work, items)
        return
    pending: deque[Future[R]] = deque()
    try:
        for item in items:
            pending.append(executor.submit(_sent, work, item, os.getpid()))
            if len(pending) == MAX_PENDING:
                yield _oldest(pending)
        while pending:
            yield _oldest(pending)
    finally:
        for future in reversed(pending):
            future.cancel()


def _oldest(pending: deque[Future[R]]) -> R:
    pending[0].result()  # it stays in the queue while we wait, so that ctrl+c cancels it too
    return pending.popleft().result()


def _sent(work: Callable[[T], R], item: T, sender: int) -> R:
    """The work, in a worker. An error that could not travel back would break the whole pool."""
    try:
        return work(item)
    except Exception as error:
        if os.getpid() == sender or _travels(error):
            raise
        stand_in = RuntimeError(f"{type(error).__name__}: {error}")
        stand_in.__notes__ = getattr(error, "__notes__", [])
        raise stand_in from error


def _travels(error: Exception) -> bool:
    try:
        _unpickle(pickle.dumps(error))
    except Exception:
        return False
    return True


@contextmanager
def supervised(bots: Sequence[str | Bot], seed: str, limit: TimeLimit) -> Iterator[list[str | Bot]]:
    """The bots for one batch. A person's own draw lots that `seed` repeats, and are timed."""
    if not any(map(callable, bots)):
        yield list(bots)
        return
    with seeded_lots(seed), limit.watching() as watchdog:
        yield list(map(watchdog.timed, bots))


def play_batch(job: Job, number: int) -> Playouts:
    first = number * job.size
    count = min(job.size, job.n - first)
    if job.game.over:
        scores, won = (np.tile(row, (count, 1)) for row in (job.game.standing, _won(job.game)))
        return Playouts(scores, np.zeros(count, bool), won=won)
    if not job.kernel_bots:
        with supervised(job.bots, f"{number}:{job.seed}", job.limit) as bots:
            games = [_play_one(job, bots, index) for index in range(first, first + count)]
        ends = zip(*((game.standing, not game.over, _won(game)) for game in games), strict=True)
        scores, stalled, won = map(np.array, ends)
        return Playouts(scores, stalled, _gains(job, games), won)
    with listening(None):  # progress is counted in whole batches
        rng = _generator(job, number)
        played = coach_of(job.game).playouts(job.game, job.kernel_bots, count, rng)
    assert played is not None
    return played if isinstance(played, Playouts) else Playouts(played, np.zeros(count, bool))


def _won(game: Game) -> list[bool]:
    return [name in game.winners for name in game.players]


def _gains(job: Job, games: Sequence[Game]) -> NDArray[np.signedinteger] | None:
    if (programme := programme_of(job.game.kind)) is None:
        return None
    gains = np.array([programme.gains(game) for game in games], np.int16)
    return _narrow(gains[:, len(programme.gains(job.game)) :].swapaxes(0, 1))


def _narrow(gains: NDArray[np.int16]) -> NDArray[np.signedinteger]:
    """A byte each where they fit, as the standard events' do."""
    small = gains.astype(np.int8, order="C")
    return small if (small == gains).all() else gains


class EventGains(Mapping[str, NDArray[np.int64]]):
    """What each event added to each score of a job.

    A kernel's games are played again when this is first read, so that until then it costs nothing.
    The engine is too slow for that, and a function may not repeat itself: its gains are `noted`.
    """

    def __init__(self, job: Job, noted: Sequence[NDArray[np.signedinteger]]) -> None:
        self._job = evolve(job, bots=())  # a result must pickle, even if a bot does not
        if noted:
            self._gains = np.concatenate(noted, axis=1)
        programme = programme_of(job.game.kind)
        self._events = programme.events(job.game) if programme else ()
        self._finished = programme.gains(job.game) if programme else []

    @cached_property
    def _gains(self) -> NDArray[np.signedinteger]:
        job, programme = self._job, programme_of(self._job.game.kind)
        assert programme is not None
        left = len(self._events) - len(self._finished)
        gains: NDArray[np.signedinteger] = np.empty((left, job.n, len(job.game.players)), np.int8)
        for number in job.batches:
            games = slice(number * job.size, (number + 1) * job.size)
            part = np.empty_like(gains[:, games], np.int16)
            programme.play_out_gains(job.game, job.kernel_bots, _generator(job, number), part)
            gains = gains.astype(np.result_type(gains, _narrow(part)), copy=False)
            gains[:, games] = part
        return gains

    def __getitem__(self, event: str) -> NDArray[np.int64]:
        if event not in self:
            raise KeyError(event)
        if (number := self._events.index(event)) < len(self._finished):
            return np.tile(np.array(self._finished[number], np.int64), (self._job.n, 1))
        gains: NDArray[np.int64] = self._gains[number - len(self._finished)].astype(np.int64)
        return gains

    def __contains__(self, event: object) -> bool:
        return event in self._events

    def __iter__(self) -> Iterator[str]:
        return iter(self._events)

    def __len__(self) -> int:
        return len(self._events)

    def __repr__(self) -> str:
        return f"<Gains by event: {', '.join(self) or 'none'}>"


def _play_one(job: Job, bots: Sequence[str | Bot], index: int) -> Game:
    game = job.game.reseed(_digest(job, index).hex())
    for _ in range(MAX_AUTOPLAY_MOVES):
        if game.seat is None or game.endless:
            return game
        game = game.play(ask(bots[game.seat], game))
    raise SetupError("the bots made {count} moves without ending", count=MAX_AUTOPLAY_MOVES)


def _digest(job: Job, number: int) -> bytes:
    return sha256(f"simulate:{number}:{job.seed}".encode()).digest()


def _generator(job: Job, number: int) -> np.random.Generator:
    return np.random.default_rng(int.from_bytes(_digest(job, number)))
