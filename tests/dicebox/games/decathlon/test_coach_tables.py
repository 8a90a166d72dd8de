from itertools import combinations
from random import Random

import numpy as np
import pytest

from dicebox.core.lineup import ORDERS
from dicebox.core.work import listening
from dicebox.games.decathlon.coach import curves, store, tables
from dicebox.games.decathlon.coach.models import contents, event_of, solo_of
from dicebox.games.decathlon.coach.tables import ALL
from dicebox.games.decathlon.rules.events import EVENTS, SCORINGS
from dicebox.games.decathlon.rules.heights import Bar
from dicebox.games.decathlon.rules.shapes import Run
from dicebox_kernels.decathlon import duel
from dicebox_kernels.decathlon.finale import solve_aims

SHAPES = contents(ALL)
SUBSETS = [events for size in range(1, 10) for events in combinations(SHAPES[1:], size)]


def stored(events, scoring, order):
    if not events:
        return duel.FINISH
    table = store.read(store.CURVES[scoring], curves.curve_name(events, order))
    return curves.unpack(table, order)


@pytest.fixture
def duels(tmp_path, monkeypatch):
    """A private file of curves, with one that is plainly wrong."""
    monkeypatch.setitem(store.CURVES, "points", tmp_path / "duels.table")
    curves.forget()
    store.write(store.CURVES["points"], {curves.curve_name(SHAPES[-1:], "seats"): np.full(3, 0.25)})
    yield store.CURVES["points"]
    curves.forget()


@pytest.mark.parametrize("key", ALL)
def test_shipped_distributions_are_the_solvers(key):
    assert abs(store.read(store.SOLO, key) - tables.solve_solo(key)).max() < 1e-13
    for shipped, solved in zip(tables.outlooks(key), solo_of(key).outlooks, strict=True):
        assert abs(shipped - solved).max() < 1e-13


@pytest.mark.parametrize("key", [key for key in ALL if not isinstance(EVENTS[key], Bar)])
def test_shipped_aims_are_the_solvers(key):
    assert abs(store.read(store.SOLO, f"aims/{key}") - solve_aims(event_of(key))).max() < 1e-6


@pytest.mark.parametrize("scoring", SCORINGS)
def test_shipped_curves_of_the_whole_game_are_the_solvers_for_any_lead(scoring):
    curve, terms = duel.FINISH, curves.terms(scoring, "roll")
    for first in range(9, 0, -1):
        curve = duel.curve_before(event_of(SHAPES[first]), terms, curve, 2000)
        assert stored(SHAPES[first:], scoring, "roll") == pytest.approx(curve, abs=1e-10)
        assert duel.covers(curve, 2000)


@pytest.mark.parametrize(("scoring", "most"), [("points", 30), ("medals", 4)])
def test_other_shipped_curves_follow_from_the_next_one(scoring, most):
    sample = Random(0)
    cases = [(events, order) for order in ORDERS for events in sample.sample(SUBSETS, 12)]
    for events, order in cases + [(SHAPES[first:], "seats") for first in range(1, 10)]:
        leads, terms = np.array([sample.randint(1, most)]), curves.terms(scoring, order)
        for side in (np.asarray, duel.mirror):
            after = side(stored(events[1:], scoring, order))
            solved = duel.solve(event_of(events[0]).by_dice, terms, after, leads)
            shipped = duel.at(side(stored(events, scoring, order)), leads)
            assert shipped == pytest.approx(solved[0][0, 0], abs=1e-9)


@pytest.mark.parametrize("scoring", SCORINGS)
@pytest.mark.parametrize("order", ORDERS)
def test_every_subset_has_a_curve(scoring, order):
    names = [curves.curve_name(events, order) for events in SUBSETS]
    assert [name for name in names if store.read(store.CURVES[scoring], name) is None] == []


@pytest.mark.parametrize("order", ORDERS)
def test_a_curve_is_solved_further_for_a_lead_beyond_its_end(order):
    events = contents(["long-jump", "shot-put", "pole-vault", "1500m"])
    shipped, leads = stored(events, "points", order), np.array([-95, -89, 3, 89, 95])
    assert not duel.covers(shipped, 95)
    after, terms = curves.curve(events[1:], "points", order, 200), curves.terms("points", order)
    event = event_of(events[0]).by_dice
    behind = 1 - duel.solve(event, terms, duel.mirror(after), -leads[:2])[0][0, 0]
    ahead = duel.solve(event, terms, after, leads[2:])[0][0, 0]
    grown = duel.at(curves.curve(events, "points", order, 95), leads)
    assert grown == pytest.approx([*behind, *ahead], abs=1e-10)
    assert abs(grown - duel.at(shipped, leads)).max() > 1e-6


def level_chance():
    return float(duel.at(curves.curve(SHAPES[-1:], "points", "seats", 1), 0))


def test_a_sound_file_is_used(duels):
    assert level_chance() == 0.25


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-20], lambda data: data[:70] + b"\0\0\0" + data[73:]],
    ids=["empty", "cut", "overwritten"],
)
def test_a_damaged_file_is_not_trusted(duels, damage):
    duels.write_bytes(damage(duels.read_bytes()))
    assert level_chance() == pytest.approx(0.4489437, abs=1e-7)


def test_no_flipped_byte_gives_a_wrong_table(duels):
    sound = duels.read_bytes()
    for place in range(len(sound)):
        duels.write_bytes(sound[:place] + bytes([sound[place] ^ 0x55]) + sound[place + 1 :])
        store._reader.cache_clear()
        table = store.read(duels, curves.curve_name(SHAPES[-1:], "seats"))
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
        curves.curve(contents(["hurdles", "1500m"]), "points", "seats", 100)
    assert shares == sorted(shares) and shares[0] == 0 and 0.5 < shares[-1] < 1
    assert level_chance() == pytest.approx(0.4489437, abs=1e-7)
