"""Shipped tables, and the cache of other boards."""

import os
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from filelock import FileLock

import dicebox
from dicebox.core.work import listening
from dicebox.disk import cache
from dicebox.games.galilee.coach import store
from dicebox.games.galilee.coach.layout import layout_of
from dicebox.games.galilee.rules import trip
from dicebox.games.galilee.rules.board import DEFAULT_BOARD

BOARD = ("O..#..~.", ".~..O...")


@pytest.fixture
def solvings(monkeypatch):
    store.forget()
    calls, solved = [], store.solved
    monkeypatch.setattr(store, "solved", lambda *case: calls.append(case) or solved(*case))
    yield calls
    store.forget()


def chance(board=BOARD):
    store.forget()
    return dicebox.chances(dicebox.new("galilee", ["A", "B"], board=board, order="seats"))["A"]


def counts(digits):
    return np.frombuffer(digits, np.uint8).reshape(4, -1).T.copy().view(">u4").astype(int)


@pytest.mark.parametrize("choose_left", [False, True])
@pytest.mark.parametrize("goal", ["win", "points"])
def test_the_shipped_tables_are_what_the_solver_finds(choose_left, goal, solvings):
    shipped = store.table_of(layout_of(DEFAULT_BOARD), choose_left, goal)
    assert not solvings, "stale: run scripts/galilee_tables.py"
    fresh = store.solved(layout_of(DEFAULT_BOARD), choose_left, goal)[: len(shipped.digits)]
    assert np.abs(counts(fresh) - counts(shipped.digits)).max() <= 1
    assert shipped.error == 0


def test_a_hint_on_the_default_board_loads_no_numpy():
    script = (
        "import sys, dicebox;"
        "game = dicebox.new('galilee', 'A B'.split(), choose_left=True);"
        "dicebox.review(dicebox.autoplay(game, 'expert'));"
        "dicebox.advise(dicebox.new('sixes', ['A'], foes={'F': 1}));"
        "sys.exit('numpy' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_damaged_shipped_table_is_solved_again(solvings, monkeypatch, tmp_path):
    right = chance(DEFAULT_BOARD)
    damaged = store.shipped_path(False, "win").read_bytes()[:-1]
    monkeypatch.setattr(store, "SHIPPED", tmp_path)
    store.shipped_path(False, "win").write_bytes(damaged)
    assert chance(DEFAULT_BOARD) == pytest.approx(right, abs=2e-8)
    assert len(solvings) == 1


def test_another_board_is_solved_once(solvings):
    assert chance() == chance()
    assert len(solvings) == 1


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-5],
        lambda data: data[:50] + bytes([data[50] ^ 1]) + data[51:],
        lambda data: cache.seal(b"another board", {cache.SOLE: b"\0" * 2056}),
        lambda data: bytes(32) + zlib.compress(b"\0" * 2056),  # as releases up to 1.2 wrote
    ],
)
def test_a_damaged_file_is_rebuilt(damage, solvings, home):
    right = chance()
    (path,) = (home / "cache").iterdir()
    whole = path.read_bytes()
    path.write_bytes(damage(whole))
    assert chance() == right
    assert (len(solvings), path.read_bytes()) == (2, whole)


def test_a_change_of_rules_makes_tables_stale(monkeypatch):
    before = store.fingerprint(layout_of(DEFAULT_BOARD), False, "win")
    for name in ("SQUARE_POINTS", "CAPTURE_POINTS", "SWAMP_COST"):
        with monkeypatch.context() as patch:
            patch.setattr(trip, name, getattr(trip, name) * 2)
            assert store.fingerprint(layout_of(DEFAULT_BOARD), False, "win") != before


def test_a_folder_that_cannot_be_written_is_no_error(solvings, home):
    home.write_text("a file, where the folder should be")
    assert chance() == chance()
    assert len(solvings) == 2


def test_the_cache_drops_the_least_recently_used(monkeypatch, home):
    monkeypatch.setattr(cache, "MAX_CACHE_BYTES", 2 * len(cache.seal(b"a", {cache.SOLE: b"1234"})))
    cache.keep(b"a", b"1234")
    cache.keep(b"b", b"1234")
    for path in (home / "cache").iterdir():
        os.utime(path, (0, 0))
    assert cache.fetch(b"a") == b"1234"
    cache.keep(b"c", b"1234")
    assert [cache.fetch(key) for key in (b"a", b"b", b"c")] == [b"1234", None, b"1234"]


def test_threads_share_one_solving(solvings):
    with ThreadPoolExecutor(4) as pool:
        tables = list(pool.map(lambda _: store.table_of(layout_of(BOARD), False, "win"), range(4)))
    assert len(solvings) == len(set(map(id, tables))) == 1


def test_a_process_waits_for_the_one_that_is_solving(solvings, home):
    right, (path,) = chance(), (home / "cache").iterdir()
    table, other, waits = path.read_bytes(), FileLock(path.with_suffix(".lock")), []
    path.unlink()
    other.acquire()

    def finish_meanwhile(done, total):
        waits.append(done)
        if len(waits) == 2:
            path.write_bytes(table)
            other.release()

    with listening(finish_meanwhile):
        assert chance() == right
    assert (len(solvings), len(waits)) == (1, 2)


def test_a_cancelled_solving_leaves_nothing_behind(solvings, home):
    def cancel(done, total):
        if done > total / 2:
            raise KeyboardInterrupt

    with listening(cancel), pytest.raises(KeyboardInterrupt):
        chance()
    assert not [path for path in home.rglob("*") if path.is_file()]
    assert 0 < chance() < 1
