"""Playing a position out many times."""

from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import closing
from functools import partial

import numpy as np
from numpy.typing import NDArray

from dicebox.analysis import batches
from dicebox.analysis.bots import BotsFor, bot_label, seat_bots
from dicebox.analysis.results.simulation import Estimate, Simulation, count_scores
from dicebox.analysis.time_limit import DEFAULT_SECONDS, TimeLimit, check_seconds
from dicebox.core.checks import whole_number
from dicebox.core.errors import Message, SetupError, quote
from dicebox.core.game import G, Game, check_game
from dicebox.core.setup import study_seed
from dicebox.core.work import report
from dicebox.spec.coach import Playouts, SlowCoach
from dicebox.spec.registry import coach_of

MAX_GAMES = 10_000_000
DEFAULT_BOT = "expert"


def simulate(
    game: G,
    n: int,
    bots: BotsFor[G] = None,
    seed: int | str | None = None,
    executor: Executor | None = None,
    *,
    progress: Callable[[int], object] | None = None,
    seconds: float = DEFAULT_SECONDS,
) -> Simulation:
    """Play `n` games (ten million at most) on from this position, on fresh dice.

    `bots` is one bot for all seats, or a mapping by name; a seat left out keeps the game's own
    bot, or else gets "expert" ("casual" in a game of your own that cannot be solved). The same
    `seed` gives the same games, with or without `executor`, any `concurrent.futures.Executor`.
    `progress` is called with the number of games just finished, as a tqdm bar's `update` expects.
    A bot of your own cannot see the dice to come, and is stopped with an error if it takes over
    `seconds` for a move.

    >>> import dicebox
    >>> result = simulate(dicebox.new("decathlon", ["Ada"], events=["discus"]), 50_000, seed=1)
    >>> result.scores.shape, round(result.means["Ada"].value)
    ((50000, 1), 22)
    """
    check_game(game)
    n = whole_number(Message("the number of games"), n, 1, MAX_GAMES)
    seed = study_seed(seed)
    given = seat_bots(game, bots)
    seated = {name: given[name] if name in given else _default_bot(game) for name in game.players}
    if game.endless and not game.over:
        raise SetupError("cannot simulate a game that can never end: {why}", why=game.why_endless)
    if progress is not None and not callable(progress):
        raise SetupError("progress must be a function, not {value}", value=quote(progress))
    batches.check_executor(executor, seated.values())

    job = batches.plan(game, list(seated.values()), seed, n, TimeLimit(check_seconds(seconds)))
    scores = np.empty((n, len(seated)), np.int64)  # narrower ones overflow in a user's sums
    wins, done, stalled = np.zeros(len(seated)), 0, 0
    gains = []
    report(done, n)
    played = batches.in_order(partial(batches.play_batch, job), job.batches, executor)
    with closing(played):
        for batch in played:
            count = len(batch.scores)
            scores[done : done + count] = batch.scores
            wins += _wins(batch)
            gains += [] if batch.gains is None else [batch.gains]
            done, stalled = done + count, stalled + int(batch.stalled.sum())
            report(done, n)
            if progress:
                progress(count)

    together = coach_of(game).natural_goal(game) != "win"
    rivals = () if together or len(game.players) == 1 else game.players
    return Simulation(
        game.players,
        {name: bot_label(bot) for name, bot in seated.items()},
        seed,
        scores,
        {name: _mean(scores[:, seat]) for seat, name in enumerate(game.players)},
        {name: Estimate.of_rate(float(wins[seat]) / n, n) for seat, name in enumerate(rivals)},
        stalled,
        batches.EventGains(job, gains),
    )


def _default_bot(game: Game) -> str:
    coach = coach_of(game)
    return coach.default_bot(game) if isinstance(coach, SlowCoach) else DEFAULT_BOT


def _wins(batch: Playouts) -> NDArray[np.float64]:
    """Each seat's wins, a shared one split evenly."""
    seats = np.ascontiguousarray(batch.scores.T)
    top = seats == seats.max(axis=0) if batch.won is None else batch.won.T
    wins: NDArray[np.float64] = (top * (~batch.stalled / top.sum(axis=0).clip(1))).sum(axis=1)
    return wins


def _mean(column: NDArray[np.signedinteger]) -> Estimate:
    counts, n = count_scores(column), len(column)
    mean = sum(score * times for score, times in counts.items()) / n
    variance = sum((score - mean) ** 2 * times for score, times in counts.items()) / n
    return Estimate.of_mean(mean, variance, n)
