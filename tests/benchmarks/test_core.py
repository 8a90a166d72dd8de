"""The engine's speed, beside OpenSpiel's C++ `pig` in the same run."""

import random
import timeit
from statistics import median

import pyspiel
import pytest

import dicebox

MOVES = 10_000


def decathlon_moves():
    choose, game = random.Random(1).choice, None
    for move in range(MOVES):
        if game is None or game.over:
            game = dicebox.new("decathlon", ["Ada", "Bo"], seed=move)
        game = game.play(choose(game.moves))


def pig_moves():
    """Pig's die is fair, so a bare choice among the legal actions plays its chance moves too."""
    chance, pig, state = random.Random(1), pyspiel.load_game("pig"), None
    for _ in range(MOVES):
        if state is None or state.is_terminal():
            state = pig.new_initial_state()
        state = state.child(chance.choice(state.legal_actions()))


def test_moves_against_openspiel(benchmark):
    """The rounds alternate, so that a change in the machine's speed touches both alike."""
    pig_seconds = []

    def time_pig():
        pig_seconds.append(timeit.timeit(pig_moves, "gc.enable()", number=1))

    benchmark.pedantic(decathlon_moves, setup=time_pig, rounds=60)
    ours, pig = MOVES / benchmark.stats["median"], MOVES / median(pig_seconds)
    benchmark.extra_info.update(ours=round(ours), pig=round(pig), ratio=round(ours / pig, 3))
    assert ours / pig >= 0.24


def scene(moves, game=None):
    game = game or dicebox.new("sixes", ["Kai", "Mo"], seed=1)
    for _ in range(moves):
        game = game.play(game.moves[0])
    return game


@pytest.mark.parametrize("before", [0, 100_000])
def test_a_thousand_moves_after(benchmark, before):
    assert len(benchmark(scene, 1000, scene(before)).history) == before + 1000


def test_saving_a_long_scene(benchmark):
    assert benchmark.pedantic(dicebox.dumps, [scene(100_000)], rounds=3).count("\n") > 100_000


def test_loading_a_long_scene(benchmark):
    game = scene(100_000)
    assert benchmark.pedantic(dicebox.loads, [dicebox.dumps(game)], rounds=3) == game
