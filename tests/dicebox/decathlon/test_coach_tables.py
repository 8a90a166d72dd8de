from itertools import combinations
from random import Random

import numpy as np
import pytest

from dicebox.core.lineup import ORDERS
from dicebox.decathlon.coach import store, tables
from dicebox.decathlon.coach.models import event_of, solo_of
from dicebox.decathlon.coach.tables import ALL
from dicebox.decathlon.rules.shapes import Run
from dicebox.progress import listening
from dicebox_kernels.decathlon import duel

SUBSETS = [events for size in range(1, 10) for events in combinations(ALL[1:], size)]


def stored(events, order):
    if not events:
        return duel.FINISH
    return tables.unpack(store.read(store.DUELS, tables.curve_name(events, order)), order)


@pytest.fixture
def duels(tmp_path, monkeypatch):
    """A private file of curves, with one that is plainly wrong."""
    monkeypatch.setattr(store, "DUELS", tmp_path / "duels.npz")
    monkeypatch.setattr(tables, "_curves", {})
    store.write(store.DUELS, {tables.curve_name(("1500m",), "seats"): np.full(3, 0.25)})
    return store.DUELS


@pytest.mark.parametrize("key", ALL)
def test_shipped_distributions_are_the_solvers(key):
    assert abs(store.read(store.SOLO, key) - tables.solve_solo(key)).max() < 1e-13
    for shipped, solved in zip(tables.outlooks(key), solo_of(key).outlooks, strict=True):
        assert abs(shipped - solved).max() < 1e-13


def test_shipped_curves_of_the_whole_game_are_the_solvers():
    curve = duel.FINISH
    for first in range(9, 0, -1):
        curve = tables.solve_curve(ALL[first], curve, "roll")
        assert stored(ALL[first:], "roll") == pytest.approx(curve, abs=1e-10)


def test_other_shipped_curves_follow_from_the_next_one():
    sample = Random(0)
    cases = [(events, order) for order in ORDERS for events in sample.sample(SUBSETS, 12)]
    for events, order in cases + [(ALL[first:], "seats") for first in range(1, 10)]:
        leads = np.array([sample.randint(1, 30)])
        for side in (np.asarray, duel.mirror):
            solved = duel.solve(event_of(events[0]), side(stored(events[1:], order)), leads)
            shipped = duel.at(side(stored(events, order)), leads)
            assert shipped == pytest.approx(solved[0][0, 0], abs=1e-9)


@pytest.mark.parametrize("order", ORDERS)
def test_every_subset_has_a_curve(order):
    with np.load(store.DUELS) as shipped:
        assert {tables.curve_name(events, order) for events in SUBSETS} <= set(shipped)


def level_chance():
    return float(duel.at(tables.curve(("1500m",), "seats"), 0))


def test_a_sound_file_is_used(duels):
    assert level_chance() == 0.25


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-90], lambda data: data[:70] + b"\0\0\0" + data[73:]],
    ids=["empty", "cut", "overwritten"],
)
def test_a_damaged_file_is_not_trusted(duels, damage):
    duels.write_bytes(damage(duels.read_bytes()))
    assert level_chance() == pytest.approx(0.4489437, abs=1e-7)


def test_no_flipped_byte_gives_a_wrong_table(duels):
    sound = duels.read_bytes()
    for place in range(len(sound)):
        duels.write_bytes(sound[:place] + bytes([sound[place] ^ 0x55]) + sound[place + 1 :])
        table = store.read(duels, tables.curve_name(("1500m",), "seats"))
        assert table is None or table.tolist() == [0.25] * 3


def test_a_file_for_other_rules_is_not_trusted(duels, monkeypatch):
    tables.mean(ALL)  # the solo tables are not at issue
    monkeypatch.setattr(store, "EVENTS", {**store.EVENTS, "1500m": Run(8, 1, rethrows=4)})
    assert level_chance() == pytest.approx(0.4489437, abs=1e-7)


def test_a_long_solve_reports_progress_and_can_be_stopped(duels):
    def stop(done, total):
        raise KeyboardInterrupt

    duels.unlink()
    with listening(stop), pytest.raises(KeyboardInterrupt):
        level_chance()
    shares = []
    with listening(lambda done, total: shares.append(done / total)):
        tables.curve(("hurdles", "1500m"), "seats")
    assert shares == sorted(shares) and shares[0] == 0 and 0.5 < shares[-1] < 1
    assert level_chance() == pytest.approx(0.4489437, abs=1e-7)
