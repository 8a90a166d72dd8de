"""The Decathlon's solvers, hints and playouts. Cold work runs in a fresh process each round."""

import json
import subprocess
import sys
import time
from importlib import import_module
from statistics import median

import pytest

import dicebox
from dicebox.decathlon.rules.events import EVENTS

COLD = """
import json, time, psutil, dicebox
{imports}
{setup}
before, start = psutil.Process().memory_info().rss, time.perf_counter()
{work}
seconds = time.perf_counter() - start
with open("/proc/self/status") as status:
    peak = next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) * 1024
print(json.dumps(dict(seconds=seconds, peak_mb=peak / 1e6, added_mb=(peak - before) / 1e6)))
"""
COACH = """
from dicebox.decathlon import coach
from dicebox.decathlon.coach import models, store, tables
"""

needs_proc = pytest.mark.skipif(sys.platform != "linux", reason="reads peak memory from /proc")


def cold(benchmark, work, setup="", rounds=3, imports=COACH):
    """The table times the whole process; `extra_info` has the work alone, and its memory."""
    runs = []

    def run():
        code = COLD.format(imports=imports, setup=setup, work=work)
        runs.append(json.loads(subprocess.check_output([sys.executable, "-c", code])))

    benchmark.pedantic(run, rounds=rounds)
    figures = {name: round(median(run[name] for run in runs), 3) for name in runs[0]}
    benchmark.extra_info.update(figures)
    print(figures)


@needs_proc
def test_ten_solo_events_cold(benchmark):
    """Target: 0.1 s."""
    cold(benchmark, "[models.solo_of(key).mean for key in tables.ALL]")


@needs_proc
def test_ten_solo_distributions_cold(benchmark):
    cold(benchmark, "[models.solo_of(key).distribution for key in tables.ALL]")


@needs_proc
def test_two_player_game_cold_without_tables(benchmark):
    """Target: 2.5 s, under 500 MB."""
    setup = "store.read = lambda path, name: None"
    game = "dicebox.new('decathlon', ['A', 'B']).play('roll', [6]).play('roll', [1])"
    cold(benchmark, f"dicebox.chances({game})", setup)


@needs_proc
@pytest.mark.parametrize(("players", "scoring"), [(1, "points"), (2, "points"), (4, "medals")])
def test_first_hint(benchmark, players, scoring):
    """Target: 150 ms. The long jump is the slowest event; NumPy is already imported."""
    setup = (
        f"game = dicebox.new('decathlon', list('ABCD')[:{players}], scoring={scoring!r}, "
        f"order='seats', events={list(EVENTS)[1:]}).play('roll', [1, 2, 3, 4, 5])"
    )
    cold(benchmark, "dicebox.advise(game, coach.natural_goal(game))", setup)


@needs_proc
def test_first_hint_with_the_import_of_numpy(benchmark):
    """Target: 150 ms."""
    setup = "game = dicebox.new('decathlon', ['A', 'B'], order='seats').play('roll')"
    cold(benchmark, "dicebox.advise(game, 'win')", setup, rounds=5, imports="")


@needs_proc
def test_memory_of_a_two_player_game_with_hints_and_chances(benchmark):
    setup = "game = dicebox.new('decathlon', ['A', 'B'], seed=1)"
    play = "dicebox.chances(game); game = game.play(dicebox.advise(game, 'win')[0].move)"
    cold(benchmark, f"while not game.over: {play}", setup, rounds=1)


@pytest.mark.parametrize("scoring", ["points", "medals"])
@pytest.mark.parametrize("players", [2, 4])
def test_hints_through_a_game(benchmark, players, scoring):
    """Target: 5 ms typically, and 150 ms at worst."""
    times = []
    import_module("dicebox.decathlon.coach")  # its cost is measured above

    def play():
        game = dicebox.new("decathlon", list("ABCD")[:players], scoring=scoring, seed=1)
        while not game.over:
            start = time.perf_counter()
            advice = dicebox.advise(game, "win")
            times.append(1000 * (time.perf_counter() - start))
            game = game.play(advice[0].move)

    benchmark.pedantic(play, rounds=1)
    benchmark.extra_info.update(median_ms=round(median(times), 2), worst_ms=round(max(times), 1))
    print(benchmark.extra_info)


@needs_proc
def test_a_million_solo_experts(benchmark):
    """Target: 5 s, under 500 MB, and 100 times the games a second of `autoplay`."""
    cold(benchmark, "dicebox.simulate(dicebox.new('decathlon', ['A']), 10**6, seed=1)", rounds=1)


def test_one_solo_expert_by_autoplay(benchmark):
    benchmark(dicebox.autoplay, dicebox.new("decathlon", ["A"], seed=1), "expert")


@needs_proc
@pytest.mark.parametrize("scoring", ["points", "medals"])
def test_ten_thousand_games_with_a_champion(benchmark, scoring):
    """Target: 2 minutes."""
    setup = f"game = dicebox.new('decathlon', list('ABCD'), scoring={scoring!r}, bots='expert')"
    bots = {"A": "champion", **dict.fromkeys("BCD", "expert")}
    cold(benchmark, f"dicebox.simulate(game, 10_000, {bots}, seed=1)", setup, rounds=1)
