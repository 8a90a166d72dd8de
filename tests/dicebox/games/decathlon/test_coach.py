from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from dicebox import IllegalMove, autoplay
from dicebox.games.decathlon import coach
from dicebox.games.decathlon.coach.models import solo_of
from dicebox.games.decathlon.rules.events import EVENTS
from tests.dicebox.games.decathlon.coaching import new, played, positions, standing_at, throws

ALL = list(EVENTS)
MEANS = {
    "100m": 23.997512229,
    "long-jump": 22.394956800,
    "shot-put": 18.634491985,
    "high-jump": 19.263445441,
    "400m": 25.667993300,
    "hurdles": 21.375403087,
    "discus": 22.317089285,
    "pole-vault": 17.277634238,
    "javelin": 22.251507501,
    "1500m": 26.528791924,
}


def mean(distribution):
    return sum(score * chance for score, chance in distribution.items())


def chances(game):
    return coach.seat_values(game, "win").values


@pytest.mark.parametrize("key", MEANS)
def test_solo_means_match_the_reference(key):
    assert solo_of(key).mean == pytest.approx(MEANS[key], abs=1e-8)
    assert mean(coach.event_distribution(key)) == pytest.approx(MEANS[key], abs=1e-8)


def test_the_whole_decathlon_matches_the_reference():
    total = coach.best_play(new(1))
    assert sum(total.values()) == pytest.approx(1, abs=1e-12)
    assert mean(total) == pytest.approx(219.708826, abs=1e-6)
    assert coach.seat_values(new(3), "points").values == pytest.approx([mean(total)] * 3)
    assert coach.best_play(new(2, scoring="medals")) == total


@pytest.mark.parametrize(
    ("key", "level", "ahead"),
    [
        ("100m", 0.4999858, 0.6245225),
        ("pole-vault", 0.5000000, 0.6882822),
        ("javelin", 0.4989647, 0.8505516),
        ("1500m", 0.4489437, 0.9132763),
    ],
)
def test_two_player_chances_match_the_reference(key, level, ahead):
    events = ALL[ALL.index(key) :]
    first = played(new(2, events=events), [6], [1])
    assert chances(first) == pytest.approx((level, 1 - level), abs=1e-7)
    assert chances(standing_at((0, 10), events=events))[1] == pytest.approx(ahead, abs=1e-7)


@pytest.mark.parametrize("scoring", ["points", "medals"])
def test_whoever_puts_the_shot_first_is_the_underdog(scoring):
    game = new(2, events=["shot-put"], order="seats", scoring=scoring)
    assert chances(game)[0] == pytest.approx(0.4352422, abs=1e-7)


@pytest.mark.parametrize("players", [2, 3, 13])
@pytest.mark.parametrize("scoring", ["points", "medals"])
@pytest.mark.parametrize("events", [ALL, ["pole-vault"], ["1500m"]], ids=len)
def test_the_largest_head_start_is_a_sure_win(events, scoring, players):
    game = standing_at((-999, 999, *[0] * (players - 2)), events=events, scoring=scoring)
    assert chances(game) == pytest.approx([0, 1, *[0] * (players - 2)], abs=1e-9)


def test_a_head_start_counts_in_the_expected_total_only_where_it_is_points():
    for scoring, start in (("points", 7), ("medals", 0)):
        game = standing_at((7, 0), events=["hurdles"], scoring=scoring, duplicate=True)
        totals = coach.seat_values(game, "points").values
        assert totals == pytest.approx((start + MEANS["hurdles"], MEANS["hurdles"]))


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("scoring", ["points", "medals"])
def test_a_typed_mark_above_the_bar_is_the_one_to_beat(scoring, players):
    game = new(players, events=["high-jump"], order="seats", scoring=scoring)
    game = played(game, "mark 28", *["foul"] * (players - 2))
    ties, beats = (1 - (1 - ways / 6**5) ** 3 for ways in (21, 1))  # to reach 28, and 30
    share = ties * (0.5 + beats / 2)
    assert chances(game) == pytest.approx((1 - share, *[0] * (players - 2), share), abs=1e-6)
    assert coach.seat_values(game, "points").values[0] == pytest.approx(28)


def test_a_lead_can_hurt():
    assert chances(standing_at((1, 0), events=["shot-put"]))[0] == pytest.approx(0.472, abs=5e-4)


def test_the_champion_gives_up_a_point_to_throw_last():
    run_up, foul = ([4] * 5, "keep 4 4", "stop"), ([6] * 5, "keep 6", [6] * 4)
    game = new(2, events=["long-jump", "shot-put"])
    game = played(game, [6], [1], *run_up, [6, 3], "keep 3 6", *foul * 4, *run_up, [6, 2])
    # Against a mark of 9, an 8 trails by one and so puts the shot last.
    assert (coach.best_move(game, "points"), coach.best_move(game, "win")) == ("keep 6", "keep 2 6")


@pytest.mark.parametrize(
    ("goal", "game"),
    [("points", new(2, scoring="medals"))]
    + [("win", new(2, events=ALL[at : at + 2], seed=at)) for at in range(0, 10, 2)]
    + [("win", new(2, events=ALL[at : at + 2], order="seats")) for at in range(3, 9, 2)]
    + [("win", new(2, events=ALL[at : at + 3], scoring="medals")) for at in (0, 3)]
    + [("win", standing_at((0, 1), events=ALL[6:], scoring="medals", order="seats"))]
    + [("win", standing_at((0, 60), events=["100m", "long-jump", "pole-vault"], duplicate=True))]
    + [(goal, standing_at((3, 0), events=ALL[3::4], seed=2)) for goal in ("points", "win")],
    ids=lambda value: value if isinstance(value, str) else "+".join(value.options.events[:2]),
)
def test_each_move_is_worth_what_the_engine_makes_of_it(goal, game):
    """Values that satisfy this everywhere, and are right at the end, are the true ones."""
    sample = Random(0)
    for position in positions(game, marks=0.15):
        values = coach.move_values(position, goal)
        assert values.error == 0
        assert max(values.values) == pytest.approx(
            coach.seat_values(position, goal).values[position.seat], abs=1e-12
        )
        for move, value in zip(position.moves, values.values, strict=True):
            dice = position.dice_due(move)
            if dice > 6 or (dice > 3 and sample.random() > 0.15):
                continue
            expected = sum(
                chance * coach.seat_values(position.play(move, faces), goal).values[position.seat]
                for faces, chance in throws(dice)
            )
            assert value == pytest.approx(expected, abs=1e-9), f"{move} in\n{position}"


@pytest.mark.parametrize(
    "game",
    [
        new(3, scoring="medals", events=ALL[5:8]),
        new(3, events=ALL[:4]),
        new(5, scoring="medals", events=ALL[6:], order="seats"),
        new(64, events=["hurdles"]),
        new(64, events=["hurdles"], scoring="medals"),
    ],
    ids=lambda game: f"{len(game.players)} {game.options.scoring}",
)
def test_estimates_say_so_and_are_chances(game):
    for position in positions(game, marks=0.05):
        seats, moves = coach.seat_values(position, "win"), coach.move_values(position, "win")
        assert seats.error == moves.error > 0
        assert sum(seats.values) == pytest.approx(1) and min(seats.values) >= 0
        assert len(moves.values) == len(position.moves)
        best = moves.values[position.moves.index(coach.best_move(position, "win"))]
        assert best == pytest.approx(max(moves.values), abs=1e-8)
        assert best == pytest.approx(seats.values[position.seat], abs=1e-8)


@pytest.mark.parametrize("rolls", [[6], [2, 2], [1, 4, 4]])
def test_a_roll_off_is_worth_the_mean_of_what_its_next_die_brings(rolls):
    game = played(new(4, events=["shot-put"]), *[[roll] for roll in rolls])
    after = [chances(game.play("roll", [face])) for face in range(1, 7)]
    assert chances(game) == pytest.approx([sum(seat) / 6 for seat in zip(*after, strict=True)])
    assert chances(game) != pytest.approx([0.25] * 4, abs=0.001)


@pytest.mark.parametrize("scoring", ["points", "medals"])
def test_a_level_field_has_equal_chances(scoring):
    assert chances(new(5, scoring=scoring)) == pytest.approx([0.2] * 5)


@pytest.mark.parametrize(
    ("players", "scoring"), [(2, "points"), (2, "medals"), (3, "points"), (3, "medals")]
)
def test_the_champion_minds_the_mark_to_beat(players, scoring):
    game = new(players, events=["hurdles"], order="seats", scoring=scoring)
    game = played(game, *[[6, 6, 6, 5, 5], "keep"] * (players - 1), [6, 6, 5, 5, 5])
    assert (coach.best_move(game, "points"), coach.best_move(game, "win")) == ("keep", "roll")
    over_28, just_28 = 6 / 6**5, 15 / 6**5
    chance = 0
    for _ in range(5):
        chance = over_28 + just_28 / players + (1 - over_28 - just_28) * chance
    assert coach.move_values(game, "win").values == pytest.approx((0, chance))


@pytest.mark.parametrize(
    "game",
    [new(1), standing_at((200, 0), events=ALL[6:9]), standing_at((0, 0, 200), events=ALL[6:9])],
    ids=["alone", "two", "three"],
)
def test_with_nothing_at_stake_the_champion_plays_for_points(game):
    bots = {game.turn: "champion"}
    as_expert = game.with_bots(dict.fromkeys(game.players, "expert"))
    assert autoplay(as_expert, bots).history == autoplay(as_expert).history


def test_the_expert_keeps_high_dice_even_in_an_attempt_that_cannot_count():
    game = played(new(1, events=["discus"]), [6] * 5, "keep 6 6 6 6 6", [2, 4, 6, 6, 6])
    assert coach.best_move(game, "points").faces[-3:] == (6, 6, 6)


def test_a_finished_game():
    game = new(3, events=["hurdles"], order="seats", scoring="medals")
    game = played(game, [6] * 5, "keep", [2] * 5, "keep", [6] * 5, "keep")
    assert chances(game) == (0.5, 0, 0.5)
    assert coach.seat_values(game, "win").error == 0
    assert coach.seat_values(game, "points").values == (30, 10, 30)
    assert coach.move_values(game, "win").values == ()
    with pytest.raises(IllegalMove, match="over"):
        coach.best_move(game, "win")


def test_threads_get_the_same_answers():
    games = [*positions(new(2, events=ALL[5:8])), *positions(new(3, events=ALL[5:8]))]
    Random(0).shuffle(games)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(chances, games)) == list(map(chances, games))
