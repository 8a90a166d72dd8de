"""A simulation cut into batches, each of which any process can play alone."""

from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import Executor, Future
from hashlib import sha256

import numpy as np
from attrs import evolve, frozen

from dicebox.analysis.coach import Playouts
from dicebox.bots import BUILT_IN, MAX_AUTOPLAY_MOVES, Bot
from dicebox.core.errors import SetupError
from dicebox.core.game import Game
from dicebox.kinds import coach_of
from dicebox.progress import listening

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
    kernel_bots: tuple[str, ...] = ()  # empty if the engine must play

    @property
    def batches(self) -> range:
        return range(-(-self.n // self.size))


def plan(game: Game, bots: Sequence[str | Bot], seed: str, n: int) -> Job:
    job = Job(_reseeded(game, ""), tuple(bots), seed, n, ENGINE_BATCH)
    most = MAX_BATCH_SCORES // len(bots)
    if game.over:
        return evolve(job, size=most)
    coach, names = coach_of(game), tuple(bot for bot in bots if isinstance(bot, str))
    # One trial game finds out whether a kernel covers the case, and solves what it needs.
    if len(names) < len(bots) or coach.playouts(job.game, names, 1, _generator(job, -1)) is None:
        return job
    return evolve(job, size=max(1, min(most, coach.batch_size(game, names))), kernel_bots=names)


def run(job: Job, executor: Executor | None) -> Generator[Playouts]:
    """The batches in order. Closing this cancels those that still wait in the executor."""
    if executor is None:
        yield from (play_batch(job, number) for number in job.batches)
        return
    pending: deque[Future[Playouts]] = deque()
    try:
        for number in job.batches:
            pending.append(executor.submit(play_batch, job, number))
            while pending and (len(pending) == MAX_PENDING or number == job.batches[-1]):
                yield pending[0].result()
                pending.popleft()
    finally:
        for future in reversed(pending):
            future.cancel()


def play_batch(job: Job, number: int) -> Playouts:
    first = number * job.size
    count = min(job.size, job.n - first)
    if job.game.over:
        return Playouts(np.tile(job.game.standing, (count, 1)), np.zeros(count, bool))
    if not job.kernel_bots:
        games = (_play_one(job, index) for index in range(first, first + count))
        scores, stalled = zip(*((game.standing, not game.over) for game in games), strict=True)
        return Playouts(np.array(scores), np.array(stalled))
    with listening(None):  # progress is counted in whole batches
        rng = _generator(job, number)
        played = coach_of(job.game).playouts(job.game, job.kernel_bots, count, rng)
    assert played is not None
    return played if isinstance(played, Playouts) else Playouts(played, np.zeros(count, bool))


def _play_one(job: Job, index: int) -> Game:
    game = _reseeded(job.game, _digest(job, index).hex())
    bots = [BUILT_IN[bot] if isinstance(bot, str) else bot for bot in job.bots]
    for _ in range(MAX_AUTOPLAY_MOVES):
        if game.seat is None or game.endless:
            return game
        game = game.play(bots[game.seat](game))
    raise SetupError("the bots made {count} moves without ending", count=MAX_AUTOPLAY_MOVES)


def _reseeded(game: Game, seed: str) -> Game:
    return evolve(game, setup=evolve(game.setup, seed=seed))


def _digest(job: Job, number: int) -> bytes:
    return sha256(f"simulate:{number}:{job.seed}".encode()).digest()


def _generator(job: Job, number: int) -> np.random.Generator:
    return np.random.default_rng(int.from_bytes(_digest(job, number)))
