"""What a scene's move costs with 100 foes, beside the same with 10."""

import time
import tracemalloc
from functools import partial
from statistics import median

import pytest

import dicebox

MOVES = 3_000
WAYS = {
    "hit": lambda game, foe: f"hit {foe}",
    "noted": lambda game, foe: f"hit {foe.upper()}: a note",
    "listed": lambda game, foe: game.moves[0],
    "set": lambda game, foe: f"foe {foe} {len(game.history) % 2}",
}


def fight(foes, way, moves=MOVES):
    """Every die is a six, so that nearly every move spends an effect."""
    names = [f"Foe {number}" for number in range(foes)]
    game = dicebox.new("sixes", ["Kai", "Mo"], seed=1, foes=dict.fromkeys(names, 999))
    for move in range(moves):
        if game.effects:
            game = game.play(WAYS[way](game, names[move % foes]))
        else:
            game = game.play("roll 20", [6] * 20)
    return game


def bytes_held(work):
    tracemalloc.start()
    game = work()
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return held / len(game.history)


def compare(benchmark, few, many):
    """The rounds alternate, so that a change in the machine's speed touches both alike."""
    seconds = {few: [], many: []}

    def timed(work):
        start = time.process_time()
        work()
        seconds[work].append(time.process_time() - start)

    benchmark.pedantic(timed, setup=lambda: timed(few) or ((many,), {}), rounds=9)
    ratio = median(seconds[many]) / median(seconds[few])
    memory = bytes_held(many) / bytes_held(few)
    benchmark.extra_info.update(time_ratio=round(ratio, 2), memory_ratio=round(memory, 2))
    assert ratio < 2 and memory < 2


@pytest.mark.parametrize("way", WAYS)
def test_a_move_with_100_foes(benchmark, way):
    compare(benchmark, partial(fight, 10, way), partial(fight, 100, way))


def test_loading_a_scene_with_100_foes(benchmark):
    few, many = (dicebox.dumps(fight(foes, "hit")) for foes in (10, 100))
    compare(benchmark, partial(dicebox.loads, few), partial(dicebox.loads, many))
