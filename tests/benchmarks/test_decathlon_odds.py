"""The Decathlon's solvers, hints and playouts. Cold work runs in a fresh process each round.

Times are the working thread's CPU times, which leaves out OpenBLAS's threads spinning idle after
NumPy loads, unless they are called wall times. Each limit is a number of baselines: a fixed loop of
small NumPy calls, which is what the solvers are made of, timed just before and after the work.
"""

import json
import os
import subprocess
import sys
import time
import timeit
from importlib import import_module
from itertools import count
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
import pytest

import dicebox
from dicebox.games.decathlon.rules.events import EVENTS
from dicebox.games.decathlon.rules.house import KEYS, MOST_ADDED
from tests.dicebox.games.decathlon.house_rules import LARGEST

COLD = """
import json, time, psutil, dicebox
{imports}
{setup}
before, start = psutil.Process().memory_info().rss, time.{clock}()
{work}
seconds = time.{clock}() - start
with open("/proc/self/status") as status:
    peak = next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) * 1024
print(json.dumps(dict(seconds=seconds, peak_mb=peak / 1e6, added_mb=(peak - before) / 1e6)))
"""
COACH = """
from dicebox.games.decathlon import coach
from dicebox.games.decathlon.coach import models, store, tables
"""
FIRST_THROW = "game = dicebox.new('decathlon', ['A', 'B'], order='seats').play('roll')"
FORMER_DUEL = 27  # baselines
# Near the most work that two players are given exact odds for.
LONGEST_EXACT = {"events": {f"more-{n}": {"like": "long-jump", "dice": 7} for n in range(4)}}

needs_proc = pytest.mark.skipif(sys.platform != "linux", reason="reads peak memory from /proc")


def baseline():
    row = np.ones(1024)
    loops = timeit.repeat(lambda: np.maximum(row, 0.5) + row, timer=time.thread_time, number=25_000)
    return median(loops)


def once(work, setup="", imports=COACH, clock="thread_time"):
    """In a fresh process, with an empty cache."""
    code = COLD.format(imports=imports, setup=setup, work=work, clock=clock)
    with TemporaryDirectory() as home:
        environment = os.environ | {"DICEBOX_HOME": home}
        return json.loads(subprocess.check_output([sys.executable, "-c", code], env=environment))


def cold(benchmark, work, setup="", rounds=3, imports=COACH, clock="thread_time"):
    """The table times the whole process; `extra_info` has the work alone, and its memory."""
    runs, before = [], baseline()
    benchmark.pedantic(lambda: runs.append(once(work, setup, imports, clock)), rounds=rounds)
    figures = {name: round(median(run[name] for run in runs), 3) for name in runs[0]}
    figures["baselines"] = round(figures["seconds"] / median([before, baseline()]), 2)
    benchmark.extra_info.update(figures)
    return figures


@needs_proc
def test_ten_solo_events_cold(benchmark):
    assert cold(benchmark, "[models.solo_of(key).mean for key in tables.ALL]")["baselines"] < 2


@needs_proc
def test_ten_solo_distributions_cold(benchmark):
    work = "[models.solo_of(key).distribution for key in tables.ALL]"
    assert cold(benchmark, work, rounds=9)["baselines"] < 3.5


@needs_proc
def test_two_player_game_cold_without_tables(benchmark):
    """In wall time. The target is 0.6 of what the solver took before there were house rules."""
    setup = "store.read, chances = (lambda path, name: None), dicebox.chances"
    game = "dicebox.new('decathlon', ['A', 'B']).play('roll', [6]).play('roll', [1])"
    figures = cold(benchmark, f"chances({game})", setup, rounds=9, clock="perf_counter")
    assert figures["baselines"] < 0.6 * FORMER_DUEL and figures["peak_mb"] < 500


def first_hint():
    return once("dicebox.advise(game, 'win')", FIRST_THROW, imports="")["seconds"]


@needs_proc
@pytest.mark.parametrize("key", EVENTS)
def test_the_editors_slowest_answer_to_one_change(benchmark, key):
    """Of each number at its highest, and the finest rise. The editor has loaded the coach."""
    changes = {name: numbers[-1] for name, numbers in KEYS[type(EVENTS[key])].items()}
    changes |= {"faces": [1, 2, 3, 4, 5, 6], "fewest": 1, "first": 1, "rise": 1}
    imports, answers = COACH + "from dicebox.games.decathlon.rules.house import read_rules", {}

    def answer_each():
        for name in KEYS[type(EVENTS[key])]:
            rules = {"events": {key: {name: changes[name]}}}
            setup = f"event = read_rules({rules}).event({key!r})"
            runs = [once("coach.event_distribution(event)", setup, imports) for _ in range(3)]
            answers[name] = median(run["seconds"] for run in runs)

    benchmark.pedantic(answer_each, rounds=1)
    slowest, hint = max(answers, key=answers.get), median(first_hint() for _ in range(3))
    benchmark.extra_info.update({slowest: round(answers[slowest], 3), "hint": round(hint, 3)})
    assert answers[slowest] < hint


def largest_rules():
    """Every event as large as it can be, and no two alike, so that none serves for another."""
    runs = [LARGEST["run"] | {"six": six} for six in range(-12, -4)]
    leaps = [LARGEST["leap"] | {"limit": limit} for limit in range(48, 32, -1)]
    events = dict(zip(["100m", "400m", "hurdles", "1500m"], runs, strict=False))
    events |= {"long-jump": leaps[0], "shot-put": LARGEST["push"], "discus": LARGEST["throw"]}
    events |= {"javelin": LARGEST["throw"] | {"faces": [1, 2, 3, 4, 6]}}
    events |= {"pole-vault": LARGEST["bar"], "high-jump": LARGEST["bar"] | {"dice": 8, "fewest": 1}}
    events = {key: table | {"like": key} for key, table in events.items()}
    added = [*runs[4:], *leaps[1:], LARGEST["throw"] | {"faces": [2, 3, 4, 5, 6]}]
    assert len(added) == MOST_ADDED
    return {"events": events | {f"more-{number}": table for number, table in enumerate(added)}}


@needs_proc
@pytest.mark.parametrize(
    ("players", "rules"),
    [
        pytest.param(1, largest_rules(), id="solo"),
        pytest.param(2, largest_rules(), id="two, estimated"),
        pytest.param(2, LONGEST_EXACT, id="two, exact"),
    ],
)
def test_the_first_hint_under_the_largest_rules(benchmark, players, rules):
    names = ["A", "B"][:players]
    setup = f"game = dicebox.new('decathlon', {names}, order='seats', house_rules={rules})"
    work = "dicebox.advise(game.play('roll'), coach.natural_goal(game))"
    assert cold(benchmark, work, setup, rounds=1, clock="perf_counter")["peak_mb"] < 500


@needs_proc
def test_a_whole_game_under_the_largest_rules(benchmark):
    setup = f"game = dicebox.new('decathlon', ['A', 'B'], seed=1, house_rules={largest_rules()})"
    work = "dicebox.autoplay(game, 'champion')"
    assert cold(benchmark, work, setup, rounds=1, clock="perf_counter")["peak_mb"] < 500


@needs_proc
@pytest.mark.parametrize(
    ("players", "scoring"), [(1, "points"), (2, "points"), (2, "medals"), (4, "medals")]
)
def test_first_hint(benchmark, players, scoring):
    """The long jump is the slowest event; NumPy is already imported."""
    setup = (
        f"game = dicebox.new('decathlon', list('ABCD')[:{players}], scoring={scoring!r}, "
        f"order='seats', events={list(EVENTS)[1:]}).play('roll', [1, 2, 3, 4, 5])"
    )
    assert cold(benchmark, "dicebox.advise(game, coach.natural_goal(game))", setup)["baselines"] < 3


@needs_proc
def test_first_hint_with_the_import_of_numpy(benchmark):
    figures = cold(benchmark, "dicebox.advise(game, 'win')", FIRST_THROW, rounds=5, imports="")
    assert figures["baselines"] < 4.5


@needs_proc
def test_memory_of_a_two_player_game_with_hints_and_chances(benchmark):
    setup = "game = dicebox.new('decathlon', ['A', 'B'], seed=1)"
    play = "dicebox.chances(game); game = game.play(dicebox.advise(game, 'win')[0].move)"
    assert cold(benchmark, f"while not game.over: {play}", setup, rounds=1)["peak_mb"] < 80


@pytest.mark.parametrize("scoring", ["points", "medals"])
@pytest.mark.parametrize(
    ("players", "last"), [(2, "1500m"), (4, "1500m"), (4, "pole-vault"), (12, "javelin")]
)
def test_hints_through_a_game(benchmark, players, last, scoring):
    """The last event is where rivals react, and these are the most who do in each kind."""
    names, events = list("ABCDEFGHIJKL")[:players], list(EVENTS)[: list(EVENTS).index(last) + 1]
    times = []
    import_module("dicebox.games.decathlon.coach")  # its cost is measured above

    def play():
        game = dicebox.new("decathlon", names, events=events, scoring=scoring, seed=1)
        while not game.over:
            start = time.thread_time()
            advice = dicebox.advise(game, "win")
            times.append(1000 * (time.thread_time() - start))
            game = game.play(advice[0].move)

    before = baseline()
    benchmark.pedantic(play, rounds=1)
    baseline_ms = 1000 * median([before, baseline()])
    benchmark.extra_info.update(median_ms=round(median(times), 2), worst_ms=round(max(times), 1))
    benchmark.extra_info["baseline_ms"] = round(baseline_ms, 1)
    assert median(times) < 0.1 * baseline_ms and max(times) < 3 * baseline_ms


@needs_proc
def test_a_million_solo_experts(benchmark):
    work = "dicebox.simulate(dicebox.new('decathlon', ['A']), 10**6, seed=1)"
    figures = cold(benchmark, work, rounds=1)
    games = (dicebox.new("decathlon", ["A"], seed=seed) for seed in count())
    one = median(
        timeit.repeat(
            lambda: dicebox.autoplay(next(games), "expert"),
            number=1,
            repeat=99,
            timer=time.thread_time,
        )
    )
    benchmark.extra_info["times autoplay"] = gain = round(10**6 * one / figures["seconds"])
    assert figures["baselines"] < 100 and figures["peak_mb"] < 500 and gain > 100


@needs_proc
@pytest.mark.parametrize("scoring", ["points", "medals"])
def test_ten_thousand_games_with_a_champion(benchmark, scoring):
    setup = f"game = dicebox.new('decathlon', list('ABCD'), scoring={scoring!r}, bots='expert')"
    bots = {"A": "champion", **dict.fromkeys("BCD", "expert")}
    work = f"dicebox.simulate(game, 10_000, {bots}, seed=1)"
    assert cold(benchmark, work, setup, rounds=1)["baselines"] < 1000


@needs_proc
def test_the_slowest_strategy_page(benchmark):
    imports = COACH + "from dicebox.games.decathlon.strategy import strategy"
    assert cold(benchmark, "strategy('long-jump')", imports=imports)["baselines"] < 20
