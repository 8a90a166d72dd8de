"""The coach under house rules: against the engine, at the limits, and while a person waits."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from itertools import product
from random import Random

import numpy as np
import pytest

import dicebox
from dicebox.core.work import if_ready, listening, sharing
from dicebox.games.decathlon import coach
from dicebox.games.decathlon.coach import curves, models, sizes, tables, winning
from dicebox.games.decathlon.rules.events import EVENTS, SCORINGS, awards
from dicebox.games.decathlon.rules.house import read_rules
from dicebox.games.decathlon.strategy.derive import derive
from dicebox_kernels.decathlon import duel
from tests.dicebox.games.decathlon.coaching import new, played, positions
from tests.dicebox.games.decathlon.house_rules import LARGEST, MODELS, event, game_of, random_event
from tests.kernels.decathlon.searching import opening, search

ONE_DIE = {"like": "1500m", "sets": 1, "rethrows": 1, "six": 6}
HEAVY = {"like": "long-jump", "dice": 8}
SMALLEST = [
    {"like": "100m", "sets": 1, "dice": 1, "rethrows": 0, "six": 0},
    {"like": "shot-put", "dice": 1, "foul": 6, "attempts": 1},
    {"like": "discus", "dice": 1, "faces": [6], "attempts": 1},
    {"like": "discus", "dice": 2, "faces": [1, 2, 3, 4, 5, 6], "attempts": 1},
    {"like": "long-jump", "dice": 3, "limit": 1},
    {"like": "long-jump", "dice": 1, "limit": 48, "attempts": 1},
    {"like": "high-jump", "dice": 1, "first": 1, "rise": 48, "tries": 1},
    {"like": "pole-vault", "dice": 2, "foul": 6, "first": 10, "rise": 1},
]


class Stop(Exception):
    pass


@pytest.fixture(autouse=True)
def nothing_in_memory():
    forget()


def forget():
    """As in a new process."""
    curves.forget()
    winning.node_chances.cache_clear()
    winning._duel.cache_clear()
    winning._before_event.cache_clear()


@pytest.fixture
def solved(monkeypatch):
    """Each event and lead that a curve is solved for."""
    found, grow = [], duel.grow

    def noting(event, terms, curve, reach, begun, *rest):
        low = 0 if begun is None else len(begun) // 2 + 1
        for longer in grow(event, terms, curve, reach, begun, *rest):
            found.extend(product([event], range(low, low := len(longer) // 2 + 1)))
            yield longer

    monkeypatch.setattr(duel, "grow", noting)
    return found


def chances(game):
    return coach.seat_values(game, "win")


def mean(key):
    return sum(result * chance for result, chance in coach.event_distribution(key).items())


@pytest.mark.parametrize(
    ("key", "change", "expected"),
    [
        ("hurdles", {"rethrows": 3}, 20.538024),
        ("shot-put", {"dice": 6}, 17.527802),
        ("high-jump", {"rise": 3}, 19.166083),
    ],
)
def test_the_reference_means(key, change, expected):
    changed = read_rules({"events": {key: change}}).event(key)
    assert (mean(changed), derive(changed).best) == pytest.approx((expected,) * 2, abs=1e-6)


@pytest.mark.parametrize(
    "table",
    [*SMALLEST, *(random_event(like, Random(n), 3, 3) for n, like in enumerate(MODELS * 4))],
    ids=str,
)
def test_solo_play_matches_a_search_of_the_engine(table):
    key, game = event(table), game_of([table], 1)
    best = search(opening(key.shape, (0,)), lambda result: result)
    assert mean(key) == pytest.approx(best, abs=1e-10)
    assert coach.seat_values(game, "points").values == pytest.approx((best,), abs=1e-10)
    page = derive(key)
    assert page.best == pytest.approx(best, abs=1e-10) and 0 <= page.cost < best / 10


@pytest.mark.parametrize("scoring", SCORINGS)
@pytest.mark.parametrize(
    "table",
    [*SMALLEST, *(random_event(like, Random(n), 2, 2) for n, like in enumerate(MODELS * 3))],
    ids=str,
)
def test_two_players_match_a_search_of_the_engine(table, scoring):
    game = game_of([table, ONE_DIE], 2, scoring=scoring, order="seats")
    shapes = models.contents(game.options.events)

    @cache
    def chance(done, lead):
        if done == len(shapes):
            return (1 + np.sign(lead)) / 2

        def payoff(*results):
            mine, theirs = awards(results, scoring)
            return chance(done + 1, lead + mine - theirs)

        return search(opening(shapes[done], (0, 1) if lead >= 0 else (1, 0)), payoff, None)

    figures = chances(game)
    assert figures.error == 0 and figures.values[0] == pytest.approx(chance(0, 0), abs=1e-10)
    curve = curves.curve(shapes, scoring, "seats", 30)
    assert duel.at(curve, -1) == pytest.approx(chance(0, -1), abs=1e-10)


@pytest.mark.parametrize("scoring", SCORINGS)
@pytest.mark.parametrize("last", [*SMALLEST, LARGEST["run"] | {"rethrows": 1}], ids=str)
def test_three_players_get_chances_in_the_oddest_last_events(last, scoring):
    for position in positions(game_of([ONE_DIE, last], 3, scoring=scoring), marks=0.1):
        values = chances(position).values
        assert sum(values) == pytest.approx(1, abs=1e-5) and min(values) >= 0


def test_two_rules_with_one_key_share_no_answer():
    def answers(attempts):
        rules = {"events": {"discus": {"attempts": attempts}}, "programme": ["hurdles", "discus"]}
        two, three = (new(players, house_rules=rules, order="seats") for players in (2, 3))
        scores = coach.playouts(two, ["casual", "expert"], 50, np.random.default_rng(0))
        key = two.options.events[1]
        figures = chances(two), chances(three), coach.seat_values(two, "points")
        return *figures, scores.tolist(), mean(key), derive(key).best

    standard, changed = answers(3), answers(2)
    assert all(one != other for one, other in zip(standard, changed, strict=True))
    forget()  # which leaves the cache on disk
    assert (answers(2), answers(3)) == (changed, standard)


def test_shipped_tables_serve_any_event_with_the_same_numbers(solved):
    copies = game_of([{"like": key, "title": f"Our {key}"} for key in EVENTS], 2, order="seats")
    assert chances(copies) == chances(new(2, order="seats")) and solved == []
    rules = {"events": {"shot-put": {"dice": 2}}}
    chances(game := new(2, house_rules=rules, order="seats"))
    assert {one for one, _ in solved} == set(map(models.event_of, game.options.events[1:3]))


def test_the_highest_scores_do_not_overflow():
    highest = LARGEST["run"] | {"rethrows": 0, "six": 12}
    game = game_of([highest], 1)
    result = dicebox.simulate(game, 2000, "random", seed=1)
    assert result.by_event["event-0"].mean() == pytest.approx(64 * 4.5, abs=3)
    assert (result.by_event["event-0"] == result.scores).all()
    by_engine = dicebox.simulate(game, 3, lambda game: game.moves[0], seed=1)
    assert (by_engine.by_event["event-0"] == by_engine.scores).all()
    behind = played(game_of([highest, ONE_DIE], 3, scoring="medals", order="seats"), "mark 768")
    assert chances(played(behind, "mark 130")).values[0] > 0.5


def test_the_largest_plan_is_played_as_well_as_it_is_solved():
    game = game_of([LARGEST["run"]], 1)
    scores = coach.playouts(game, ["expert"], 4000, np.random.default_rng(0))
    (exact,) = coach.seat_values(game, "points").values
    assert exact == pytest.approx(mean(game.options.events[0]), abs=1e-6)
    assert abs(scores.mean() - exact) < 4 * scores.std() / len(scores) ** 0.5


@pytest.mark.parametrize(
    "table",
    [
        {"like": "shot-put", "foul": 6},
        {"like": "discus", "faces": [1, 2, 3]},
        {"like": "discus", "faces": [1, 2, 3, 4, 5, 6]},
        {"like": "long-jump", "limit": 20},
        {"like": "long-jump", "dice": 3},
        {"like": "pole-vault", "foul": 0},
    ],
    ids=str,
)
def test_the_casual_bot_follows_the_numbers(table):
    scores = coach.playouts(game_of([table], 1), ["casual"], 2000, np.random.default_rng(0))
    assert scores.mean() > 0.84 * mean(event(table))


def test_two_players_get_estimates_only_until_a_heavy_event_is_behind(solved):
    game = game_of([ONE_DIE, HEAVY, {"like": "discus"}, {"like": "1500m"}], 2, order="seats")
    assert not coach.duel_is_exact(game.options.events, "points")
    for marks_made in range(2 + 6 + 1):
        assert (chances(game).error > 0) == (marks_made < 2 + 6)
        assert coach.move_values(game, "win").error == chances(game).error
        if marks_made == 1:
            scores = coach.playouts(game, ["champion"] * 2, 20, np.random.default_rng(0))
            assert scores.min() > 20
        game = game.play(f"mark {1 + marks_made % 5}")
    assert solved == []


@pytest.mark.parametrize(
    ("events", "exact"),
    [
        ({key: {"attempts": 5} for key in ("long-jump", "shot-put", "discus", "javelin")}, True),
        ({f"more-{number}": {"like": key} for number, key in enumerate([*EVENTS] * 2)}, True),
        ({"discus": {"dice": 8}, "1500m": {"dice": 8, "rethrows": 10}}, True),
        ({"discus": {"dice": 8, "faces": [2, 3, 4, 5, 6]}}, False),
        ({"long-jump": {"dice": 8}}, False),
    ],
)
def test_which_rules_have_exact_duels(events, exact):
    programme = read_rules({"events": events}).programme
    assert if_ready(lambda: coach.duel_is_exact(programme, "points")) is exact


@pytest.mark.parametrize("like", MODELS)
def test_the_size_of_a_plan_is_foreseen(like):
    for seed in range(8):
        shape = event(random_event(like, Random(seed), 6, 5)).shape
        layers = models.build(shape).turns[0].plans.full.inner
        moves = sum(len(one.nodes) * len(throw.options) for one in layers for throw in one.throws)
        assert 0.5 < sizes.moves(shape) / moves < 3, shape


def test_nothing_is_solved_for_one_who_cannot_wait(monkeypatch):
    tables._results.cache_clear()
    tables._mean.cache_clear()
    monkeypatch.setattr(models, "Solo", None)
    monkeypatch.setattr(duel, "grow", None)
    for game in (
        new(2, house_rules={"events": {"1500m": {"six": 11}}}, order="seats"),
        game_of([HEAVY], 2, order="seats"),
    ):
        assert if_ready(lambda game=game: chances(game)) is None
    assert if_ready(lambda: coach.event_distribution(event({"like": "400m", "six": 11}))) is None


def test_a_solve_goes_forward_and_on_from_wherever_it_was_stopped(solved, monkeypatch, home):
    monkeypatch.setattr(sizes, "SECOND", 10**6)  # so that it stops within an event too
    game = game_of([ONE_DIE, {"like": "shot-put", "dice": 5}, ONE_DIE], 2, order="seats")

    def stop():
        raise Stop

    turns, figures = 0, None
    while figures is None:
        turns, shares = turns + 1, []
        forget()
        with (
            sharing(stop),
            listening(lambda done, of, shares=shares: of and shares.append(done / of)),
            suppress(Stop),
        ):
            figures = chances(game)
        assert shares == sorted(shares) and max(shares, default=0) <= 1
    assert turns > 5 and len(solved) == len(set(solved))
    forget()
    shutil.rmtree(home / "cache")
    assert chances(game).values == pytest.approx(figures.values, abs=1e-10)


def test_two_who_want_one_curve_solve_it_once(solved):
    shapes = models.contents(game_of([{"like": "javelin", "dice": 5}], 2).options.events)
    wanted = [curves._Curve(shapes, "points", "roll") for _ in range(2)]  # as in two processes
    models.event_of(shapes[0])
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda curve: curve.extend(duel.FINISH, 20), wanted))
    assert len(solved) == 21 and wanted[0].known.tolist() == wanted[1].known.tolist()
