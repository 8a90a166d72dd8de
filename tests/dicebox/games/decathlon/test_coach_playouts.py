from random import Random

import numpy as np
import pytest

from dicebox import autoplay, review, simulate
from dicebox.analysis import bots
from dicebox.games.decathlon import coach
from dicebox.games.decathlon.coach import batches
from dicebox.games.decathlon.coach.places import midway_of, moment_of, options_of
from dicebox.games.decathlon.rules.events import EVENTS
from dicebox.games.decathlon.rules.position import Contest
from dicebox_kernels.decathlon.course import course_of
from tests.dicebox.games.decathlon.coaching import new, played, positions, standing_at
from tests.dicebox.games.decathlon.house_rules import LARGEST, MODELS, game_of, random_event

ALL = list(EVENTS)
HOUSE = [random_event(like, Random(seed), 5, 4) for seed, like in enumerate(MODELS * 2)]


def playouts(game, seated, count, seed=0):
    return coach.playouts(game, seated, count, np.random.default_rng(seed))


def shares(scores):
    won = scores == scores.max(axis=1, keepdims=True)
    return won / won.sum(axis=1, keepdims=True)


def chances(game):
    return coach.seat_values(game, "win").values


def assert_means(samples, expected):
    errors = samples.std(axis=0) / len(samples) ** 0.5
    assert (abs(samples.mean(axis=0) - expected) <= 4 * errors + 1e-9).all()


@pytest.mark.parametrize(
    ("bot", "game"),
    [
        ("casual", new(4)),
        ("expert", new(3)),
        ("champion", new(2)),
        ("champion", new(2, events=ALL[2:5], scoring="medals")),
        ("champion", standing_at((0, 5), events=ALL[6:], order="seats")),
        ("champion", new(3, events=ALL[4:])),
        ("champion", new(3, events=ALL[:4], scoring="medals")),
        ("casual", game_of([*HOUSE, LARGEST["run"] | {"rethrows": 2}], 2)),
        ("expert", game_of(HOUSE, 1)),
        ("champion", game_of(HOUSE[:5], 2)),
    ],
)
def test_a_bot_makes_the_same_moves_in_playouts_as_in_a_game(bot, game):
    only = np.zeros(1, int)
    for position in positions(game):
        contest, moment = position.position.current, moment_of(position)
        if not isinstance(contest, Contest) or len(position.moves) == 1:
            continue
        course, (node, throw) = course_of(moment.plan), midway_of(contest, moment.plan)
        spot = course.first_spot[[node]] + throw
        assert course.moves[spot] == len(position.moves)
        player = batches._player(bot, position, moment.events, moment.field, None)
        reached = player.chooser(course, moment.field, only)(only, spot)[0]
        while True:
            move = bots.BUILT_IN[bot](position)
            expected = options_of(contest, moment.plan)[position.moves.index(move)]
            if reached == expected or not course.pauses[expected]:
                break
            position = position.play(move)  # a tabulated bot runs on to its next throw
            contest = position.position.current
        assert reached == expected, str(position)


@pytest.mark.parametrize("key", ALL)
def test_expert_playouts_follow_the_exact_distribution(key):
    scores, exact = (
        playouts(new(1, events=[key]), ["expert"], 40_000),
        coach.event_distribution(key),
    )
    assert set(scores[:, 0].tolist()) <= set(exact)
    gaps = (scores <= list(exact)).mean(axis=0) - np.cumsum(list(exact.values()))
    assert abs(gaps).max() < 2 / len(scores) ** 0.5  # Kolmogorov's test, at 0.07%


def test_playouts_start_from_any_position():
    for position in list(positions(standing_at((0, 40, -9), seed=5), marks=0.1))[::13]:
        scores = playouts(position, ["expert"] * 3, 1500)
        assert_means(scores, coach.seat_values(position, "points").values)


@pytest.mark.parametrize(
    "game",
    [
        played(new(2, events=["1500m"]), [6]),
        new(2, events=["hurdles", "1500m"], order="seats"),
        played(standing_at((0, 3), events=["discus", "pole-vault"]), [2, 4, 6, 1, 1]),
        standing_at((0, 1), events=["shot-put", "high-jump"], scoring="medals"),
        played(standing_at((9, 0), events=["pole-vault", "1500m"]), "mark 22"),
    ],
    ids=["roll-off", "seats", "midway", "medals", "typed mark"],
)
def test_two_champions_win_as_often_as_the_solver_says(game):
    scores = playouts(game, ["champion"] * 2, 10_000)
    assert_means(shares(scores), coach.seat_values(game, "win").values)


@pytest.mark.parametrize("scoring", ["points", "medals"])
@pytest.mark.parametrize(
    "tables", [[{"like": "long-jump"}, {"like": "pole-vault"}], HOUSE[5:]], ids=["usual", "house"]
)
def test_playouts_agree_with_the_engine_for_a_mixed_table(tables, scoring):
    seated = ["random", "casual", "expert"]
    games = [game_of(tables, 3, scoring=scoring, seed=seed) for seed in range(150)]
    ends = [autoplay(game, dict(zip(game.players, seated, strict=True))) for game in games]
    expected = playouts(games[0], seated, 10_000).mean(axis=0)
    assert_means(np.array([end.standing for end in ends]), expected)


@pytest.mark.parametrize("scoring", ["points", "medals"])
def test_the_champion_beats_three_experts(scoring):
    game = new(4, events=["400m", "hurdles", "discus"], scoring=scoring)
    assert (
        shares(playouts(game, ["expert", "champion", "expert", "expert"], 4000))[:, 1].mean() > 0.28
    )


@pytest.mark.parametrize(
    ("events", "scoring"),
    [(["shot-put"], "points"), (["shot-put"], "medals"), (["400m", "hurdles", "1500m"], "medals")],
)
def test_estimates_miss_by_no_more_than_about_their_stated_error(events, scoring):
    squares = []
    for position in list(positions(new(3, events=events, scoring=scoring)))[::10]:
        estimate = coach.seat_values(position, "win")
        won = shares(playouts(position, ["champion"] * 3, 800))
        misses = (won.mean(axis=0) - estimate.values) ** 2 - won.var(axis=0) / len(won)
        squares.extend(misses / estimate.error**2)
    assert np.mean(squares) < 1.5**2


def test_a_full_table_plays_and_a_seed_repeats():
    game, seated = new(64, events=ALL[5:8], scoring="medals"), ["random", "casual", "expert"] * 21
    seated.append("champion")
    scores = playouts(game, seated, 3)
    assert scores.shape == (3, 64) and scores.dtype == np.int16
    assert (scores.sum(axis=1) >= 3 * 6).all()
    assert (scores == playouts(game, seated, 3)).all()


def test_a_finished_game_has_its_own_scores():
    game = autoplay(new(2, events=["hurdles"]), "casual")
    assert playouts(game, ["champion", "random"], 2).tolist() == [list(game.standing)] * 2


@pytest.mark.parametrize("scoring", ["points", "medals"])
@pytest.mark.parametrize("standing", [(0, 2), (0, 2, 1)], ids=len)
def test_the_chances_hold_in_a_given_order_with_the_leader_not_first(standing, scoring):
    game = standing_at(standing, events=["high-jump"], scoring=scoring)
    game = played(game, "order " + " ".join("123"[: len(standing)]), "mark 18")
    won = shares(playouts(game, ["champion"] * len(standing), 2000))
    assert won.mean(axis=0) == pytest.approx(chances(game), abs=0.03)


def test_a_review_and_a_simulation_start_from_a_head_start_with_marks():
    game = standing_at((0, 150), events=["100m", "high-jump", "discus"], duplicate=True)
    game = played(game, "mark -3", "mark 30", "mark 26")
    assert review(autoplay(game, "champion"), "win").chances["P1"][0] == pytest.approx(
        chances(game.rewind(0))[1]
    )
    totals = simulate(game, 2000, "expert", seed=1).means
    for name, total in zip(game.players, coach.seat_values(game, "points").values, strict=True):
        assert totals[name].value == pytest.approx(total, abs=0.5)
