"""The coach of a game of one's own, on Pig."""

import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from statistics import median
from threading import stack_size

import pytest

import dicebox
from dicebox.games.own.coach import estimates, store
from tests.conftest import PIG

HINT = f"""
import json, runpy, time, dicebox
runpy.run_path({str(PIG)!r})
began = time.perf_counter()
game = dicebox.new("pig", ["Ada", "Bo"])
value, seconds = dicebox.advise(game)[0].value, time.perf_counter() - began
with open("/proc/self/status") as status:
    peak = next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))
print(json.dumps([value, seconds, peak / 1024]))
"""


def openspiels_pig(goal):
    """The first player's chance. Its walk over the states is recursive, and goes deep."""
    import pyspiel
    from open_spiel.python.algorithms.value_iteration import value_iteration

    game = pyspiel.load_game("pig", {"winscore": goal, "horizon": 10**6})
    depth, size = sys.getrecursionlimit(), stack_size(2**29)
    sys.setrecursionlimit(10**6)
    try:
        with ThreadPoolExecutor(1) as pool:
            values = pool.submit(value_iteration, game, -1, 1e-9, cyclic_game=True).result()
    finally:
        sys.setrecursionlimit(depth)
        stack_size(size)
    return (1 + values[str(game.new_initial_state())]) / 2


def test_pig_to_30_against_openspiel(benchmark, with_pig, home, monkeypatch):
    """Each round explores, solves and stores afresh. The two solvers take turns."""
    pytest.importorskip("open_spiel.python.algorithms.value_iteration")
    game, rounds, theirs = dicebox.new("pig", ["Ada", "Bo"], goal=30), count(), []

    def their_turn():
        store.forget()
        monkeypatch.setenv("DICEBOX_HOME", str(home / str(next(rounds))))
        began = time.perf_counter()
        theirs.append((openspiels_pig(30), time.perf_counter() - began))

    chances = benchmark.pedantic(lambda: dicebox.chances(game), setup=their_turn, rounds=3)
    seconds = median(seconds for _value, seconds in theirs)
    ratio = seconds / benchmark.stats["median"]
    benchmark.extra_info.update(openspiel_seconds=round(seconds, 2), ratio=round(ratio, 1))
    assert chances["Ada"] == pytest.approx(theirs[0][0], abs=1e-7) and ratio >= 10


@pytest.mark.skipif(sys.platform != "linux", reason="it reads the peak of memory from /proc")
def test_pig_to_100_and_its_next_hint(benchmark):
    def hint():
        return json.loads(subprocess.check_output([sys.executable, "-c", HINT]))

    value, seconds, peak = benchmark.pedantic(hint, rounds=1)
    again, next_seconds, _peak = hint()
    benchmark.extra_info.update(
        seconds=round(seconds, 1), peak_mb=round(peak), next_hint_seconds=round(next_seconds, 2)
    )
    assert again == value == pytest.approx(0.5305927, abs=5e-8)
    assert peak <= 600 and next_seconds < seconds / 10


def test_an_estimated_hint_for_three(benchmark, with_pig):
    game = dicebox.new("pig", ["Ada", "Bo", "Cy"]).play("roll", [5])
    forget = estimates.estimated.cache_clear
    advice = benchmark.pedantic(lambda: dicebox.advise(game), setup=forget, rounds=5)
    benchmark.extra_info.update(error=round(advice.error, 3))
