"""Galilée's solver and hints, and how `simulate` scales."""

import subprocess
import sys
import time
import tracemalloc
from itertools import cycle

import pytest

import dicebox
from dicebox.galilee.coach import layout, solving, store
from dicebox.galilee.rules.board import DEFAULT_BOARD

FIRST_HINT = """
import time, dicebox
game = dicebox.new("galilee", ["A", "B"], choose_left=True, order="seats").play("roll", [2, 5])
start = time.perf_counter()
dicebox.advise(game, "win"), dicebox.chances(game)
print(time.perf_counter() - start)
"""
GAMES = {
    "decathlon": dicebox.new("decathlon", ["Ada"]),
    "galilee": dicebox.new("galilee", ["Ada", "Bo"]),
    "sixes": dicebox.new("sixes", ["Kai", "Mo"], foes={"Guard": 3, "Captain": 5}),
}


def forget():
    solving.chain_of.cache_clear()
    layout.layout_of.cache_clear()


@pytest.mark.parametrize("choose_left", [False, True])
def test_galilee_cold(benchmark, choose_left):
    """From the rules to the chances of every position, with no stored table."""
    benchmark.pedantic(
        lambda: store.solved(DEFAULT_BOARD, choose_left, "win"), setup=forget, rounds=3
    )
    assert benchmark.stats["median"] < 2


def test_galilee_hint(benchmark):
    end = dicebox.autoplay(dicebox.new("galilee", ["A", "B"], choose_left=True, seed=1), "casual")
    positions = cycle([end.rewind(moves) for moves in range(len(end.history))])
    dicebox.advise(next(positions), "win")
    benchmark(lambda: dicebox.advise(next(positions), "win"))
    assert benchmark.stats["median"] < 0.005


def test_galilee_first_hint(benchmark):
    """In a new process with an empty cache, imports of the coach included."""
    seconds = []

    def launch():
        seconds.append(float(subprocess.check_output([sys.executable, "-c", FIRST_HINT])))

    benchmark.pedantic(launch, rounds=5)
    benchmark.extra_info["worst hint, seconds"] = max(seconds)
    assert max(seconds) < 0.15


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
