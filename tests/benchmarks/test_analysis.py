"""Galilée's solver and hints, reviews of a crowd, and how `simulate` scales."""

import subprocess
import sys
import time
import timeit
import tracemalloc
from itertools import cycle

import pytest

import dicebox
from dicebox.games.galilee.coach import layout, solving, store
from dicebox.games.galilee.rules.board import DEFAULT_BOARD

pytestmark = pytest.mark.benchmark(timer=time.process_time)

FIRST_HINT = """
import time, dicebox
game = dicebox.new("galilee", ["A", "B"], choose_left=True, order="seats").play("roll", [2, 5])
start = time.process_time()
dicebox.advise(game, "win"), dicebox.chances(game)
print(time.process_time() - start)
"""
GAMES = {
    "decathlon": dicebox.new("decathlon", ["Ada"]),
    "galilee": dicebox.new("galilee", ["Ada", "Bo"]),
    "sixes": dicebox.new("sixes", ["Kai", "Mo"], foes={"Guard": 3, "Captain": 5}),
}


@pytest.fixture
def in_loops(benchmark):
    """Seconds as a ratio to a plain Python loop of a million steps, timed in this run."""
    loop = min(timeit.repeat("for n in range(10**6): n * n", number=1, timer=time.process_time))

    def ratio(seconds):
        benchmark.extra_info["against a loop of a million steps"] = seconds / loop
        return seconds / loop

    return ratio


def forget():
    solving.chain_of.cache_clear()
    layout.layout_of.cache_clear()


@pytest.mark.parametrize("choose_left", [False, True])
def test_galilee_cold(benchmark, in_loops, choose_left):
    """From the rules to the chances of every position, with no stored table."""
    benchmark.pedantic(
        lambda: store.solved(layout.layout_of(DEFAULT_BOARD), choose_left, "win"),
        setup=forget,
        rounds=3,
    )
    assert in_loops(benchmark.stats["median"]) < 50


def test_galilee_hint(benchmark, in_loops):
    end = dicebox.autoplay(dicebox.new("galilee", ["A", "B"], choose_left=True, seed=1), "casual")
    positions = cycle([end.rewind(moves) for moves in range(len(end.history))])
    dicebox.advise(next(positions), "win")
    benchmark(lambda: dicebox.advise(next(positions), "win"))
    assert in_loops(benchmark.stats["median"]) < 0.125


def test_galilee_first_hint(benchmark, in_loops):
    """In a new process with an empty cache, imports of the coach included."""
    seconds = []

    def launch():
        seconds.append(float(subprocess.check_output([sys.executable, "-c", FIRST_HINT])))

    benchmark.pedantic(launch, rounds=5)
    benchmark.extra_info["worst hint, CPU seconds"] = max(seconds)
    assert in_loops(max(seconds)) < 3.75


@pytest.mark.parametrize("players", [None, ["0"]], ids=["everyone", "one"])
def test_a_review_of_64_players(benchmark, in_loops, players):
    game = dicebox.autoplay(dicebox.new("decathlon", map(str, range(64)), seed=1), "casual")
    benchmark.pedantic(dicebox.review, (game,), {"players": players}, rounds=1)
    assert in_loops(benchmark.stats["median"]) < 400


@pytest.mark.parametrize("kind", GAMES)
def test_simulate_takes_linear_time(benchmark, kind):
    def seconds_a_game(n):
        start = time.process_time()
        dicebox.simulate(GAMES[kind], n, seed=1)
        return (time.process_time() - start) / n

    seconds_a_game(1)
    few = seconds_a_game(1_000_000)
    many = benchmark.pedantic(seconds_a_game, (10_000_000,), rounds=1)
    benchmark.extra_info["CPU seconds a million games, of 1 and of 10"] = (few * 1e6, many * 1e6)
    assert many < 1.3 * few


@pytest.mark.parametrize("kind", GAMES)
def test_simulate_grows_only_by_its_results(benchmark, kind):
    def bytes_beside_the_scores(n):
        tracemalloc.start()
        scores = dicebox.simulate(GAMES[kind], n, seed=1).scores
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak - scores.nbytes

    bytes_beside_the_scores(1)
    few = bytes_beside_the_scores(500_000)
    many = benchmark.pedantic(bytes_beside_the_scores, (5_000_000,), rounds=1)
    benchmark.extra_info["MB beside the scores, at 0.5 and 5 million"] = (few / 1e6, many / 1e6)
    assert many < few + 1e6


def test_results_by_event_cost_only_those_who_read_them(benchmark):
    duel, n = dicebox.new("decathlon", ["Ada", "Bo"]), 100_000

    def simulated(read):
        result = dicebox.simulate(duel, n, seed=1)
        if read:
            result.by_event["discus"]
        return result

    def bytes_kept_a_score(read):
        tracemalloc.start()
        result = simulated(read)
        kept = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
        return kept / result.scores.size

    simulated(True)
    unread = min(
        timeit.repeat(lambda: simulated(False), timer=time.process_time, repeat=3, number=1)
    )
    benchmark.pedantic(simulated, (True,), rounds=3)
    ratio, kept = benchmark.stats["min"] / unread, list(map(bytes_kept_a_score, (False, True)))
    benchmark.extra_info |= {"read, against unread": ratio, "bytes a score, unread and read": kept}
    assert ratio < 2.5 and kept[0] < 8.5 and kept[1] < 18.5
