"""What a person keeps, at its largest: 5,000 finished games, 5,000 saves, and a long game."""

import os
import random
import select
import shutil
import sqlite3
import statistics
import time
import timeit
from contextlib import closing

import pytest

import dicebox
from dicebox.profile.autosave import Autosave
from dicebox.profile.finished import keep
from dicebox.profile.folder import Folder
from dicebox.profile.personal_progress import progress_of
from dicebox.tables.limits import KB, Limits
from tests.tui.terminal import DICEBOX, Terminal

MANY, PLAYED = 5000, 50


@pytest.fixture(scope="module")
def full(tmp_path_factory):
    """Fifty graded duels against ten rivals, a hundred times over, and as many saves."""
    folder, chance = Folder(tmp_path_factory.mktemp("full")), random.Random(1)
    for number in range(PLAYED):
        players, seed = ["Ada", f"Rival {number % 10}"], f"{chance.getrandbits(96):024x}"
        game = dicebox.autoplay(
            dicebox.new("decathlon", players, seed=seed, league="Sundays"), "casual"
        )
        keep(folder, game, ["Ada"])
    progress_of(folder, "Ada")
    with closing(sqlite3.connect(folder.path / "history.sqlite")) as database, database:
        database.execute(
            "INSERT OR IGNORE INTO grades SELECT person, game, (SELECT losses FROM grades) "
            "FROM seats"
        )
        for by in range(PLAYED, MANY, PLAYED):
            database.executescript(f"""
                INSERT INTO games SELECT id + {by}, finished, kind, result,
                    hex(randomblob(8)), moves, 0, code FROM games WHERE id <= {PLAYED};
                INSERT INTO seats SELECT person, game + {by}, name, kind, total, rivals
                    FROM seats WHERE game <= {PLAYED};
                INSERT INTO grades SELECT person, game + {by}, losses
                    FROM grades WHERE game <= {PLAYED};
            """)
    (folder.path / "saves").mkdir()
    dicebox.save(game, folder.path / "saves" / "0.json")
    for number in range(1, MANY):
        os.link(folder.path / "saves" / "0.json", folder.path / "saves" / f"{number}.json")
    return folder.path


def test_the_history_fits_a_players_quota(benchmark, full, home):
    home.mkdir()
    shutil.copy(full / "history.sqlite", home)
    assert len(benchmark(dicebox.archive)) == MANY
    benchmark.extra_info["bytes"] = size = (home / "history.sqlite").stat().st_size
    assert size < 0.9 * Limits().player_kb * KB


def test_the_standings_open_as_quickly_as_the_history(benchmark, full):
    """In the app, from Enter in the palette to the paint, each in turn."""
    with Terminal(*DICEBOX, "play", "galilee", DICEBOX_HOME=str(full)) as terminal:
        terminal.expect("Galil")
        times = {b"history of": [], b"leagues": []}

        def both():
            for typed, taken in times.items():
                terminal.send(b"." + typed), settle(terminal)
                taken.append(time_to(terminal, b"\r", b"Rival "))
                terminal.send(b"q"), settle(terminal)

        benchmark.pedantic(both, rounds=15)
    history, standings = map(statistics.median, times.values())
    benchmark.extra_info.update(
        ms=round(1000 * standings),
        ratio=round(standings / history, 2),
        first_ratio=round(times[b"leagues"][0] / times[b"history of"][0], 2),  # it counts them
    )
    assert standings < 1.1 * history


def settle(terminal):
    while terminal.read(0.25):
        pass


def time_to(terminal, key, sign=b""):
    """From a key until the paint that holds `sign`, or until the first paint."""
    output, start = b"", time.perf_counter()
    terminal.send(key)
    while not output or sign not in output:
        assert select.select([terminal.master], [], [], 10)[0], "nothing was painted"
        output += os.read(terminal.master, 1 << 16)
    return time.perf_counter() - start


@pytest.mark.parametrize(
    ("typed", "sign", "most"),
    [
        (b"history of", b"Rival ", 15),
        (b"progress and", b"Weakest", 10),
        (b"open", b"Rival ", 20),  # it asks the disk for the date of each of the saves
    ],
)
def test_opening_against_an_ordinary_key(benchmark, full, typed, sign, most):
    play = (*DICEBOX, "play", "decathlon", "--players", "Ada,Bo", "--seed", "0")
    for old in full.glob("session.*"):
        old.unlink()
    with Terminal(*play, DICEBOX_HOME=str(full)) as terminal:
        terminal.expect("Ada")
        keys, times = [], []

        def prepare():
            for key in (b"\r", b"u") * 2:  # a throw, and taking it back
                settle(terminal)
                keys.append(time_to(terminal, key))
            terminal.send(b"." + typed)
            settle(terminal)

        benchmark.pedantic(
            lambda: times.append(time_to(terminal, b"\r", sign)),
            setup=prepare,
            teardown=lambda: terminal.send(b"q"),
            rounds=9,
        )
    key, opening = statistics.median(keys), statistics.median(times)
    benchmark.extra_info.update(
        key_ms=round(1000 * key, 1),
        ratio=round(opening / key, 1),
        first_ratio=round(times[0] / key, 1),
    )
    assert opening < most * key


def test_saving_a_move_costs_the_same_in_a_long_game(benchmark, tmp_path):
    def cost(moves):
        game = dicebox.new("sixes", ["Kai"], seed=1)
        for _ in range(moves):
            game = game.play(game.moves[0])
        autosave = Autosave(Folder(tmp_path / str(moves)))
        autosave.save(dicebox.Session([game]))
        times = []
        for _ in range(300):
            game = game.play(game.moves[0])
            start = time.perf_counter()
            autosave.save(dicebox.Session([game]))
            times.append(time.perf_counter() - start)
        return statistics.median(times)

    short, long = cost(10), benchmark.pedantic(cost, [20_000])
    benchmark.extra_info.update(short_ms=round(1000 * short, 2), ratio=round(long / short, 2))
    assert long < 1.5 * short


def test_duplicate_dice_cost_the_same_for_each_move_in_a_crowd(benchmark):
    def through_a_code(players):
        names = [f"P{seat}" for seat in range(players)]
        game = dicebox.autoplay(dicebox.new("decathlon", names, seed=1, duplicate=True), "casual")
        return lambda: dicebox.loads(dicebox.share(game)), len(game.history)

    (few, few_moves), (many, many_moves) = through_a_code(4), through_a_code(40)
    # Ten small games to a round, so that a busy machine interrupts both sides alike.
    baseline = min(timeit.repeat(few, "gc.enable()", number=10, repeat=5)) / (10 * few_moves)
    benchmark.pedantic(many, rounds=5)
    ratio = benchmark.stats["min"] / many_moves / baseline
    benchmark.extra_info.update(ratio=round(ratio, 2))
    assert ratio < 1.5
