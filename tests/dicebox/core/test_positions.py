"""Positions that a script can read, set up and search."""

from fractions import Fraction
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dicebox
from dicebox import IllegalMove, SetupError
from dicebox.core.game import dice_were_typed
from dicebox.games.decathlon.rules.events import EVENTS
from tests.strategies import finished_games

PINNED = [(6, 4, 6, 2), (6, 3, 3, 2), (), (2, 1, 2, 2)]


def event(key, players=("Ada",), **options):
    return dicebox.new("decathlon", players, events=[key], order="seats", seed=1, **options)


def played(game, *moves):
    """A move, or a move and its faces: `roll/6 6 2`."""
    for move in moves:
        text, _, faces = move.partition("/")
        game = game.play(text, list(map(int, faces.split())) if faces else None)
    return game


@pytest.mark.parametrize(
    ("key", "best", "most_keys"),
    [("hurdles", 21.375403087, 200), ("shot-put", 18.634491985, 15_000)],
)
def test_an_expectimax_over_keys_finds_the_published_mean(key, best, most_keys):
    known = {}

    def value(game):
        if game.key not in known:
            known[game.key] = max(
                (
                    sum(float(p) * value(game.play(move, dice)) for dice, p in game.outcomes(move))
                    for move in game.moves
                ),
                default=game.scores["Ada"],
            )
        return known[game.key]

    assert value(event(key)) == pytest.approx(best, abs=1e-9)
    assert len(known) <= most_keys


@given(finished_games(), st.data())
def test_outcomes_add_up_and_equal_keys_go_on_alike(final, data):
    game = final.rewind(data.draw(st.integers(0, len(final.history) - 1)))
    move = data.draw(st.sampled_from(game.moves))
    outcomes = list(game.outcomes(move))
    assert sum(chance for _, chance in outcomes) == 1
    first_with = {}
    for dice, _ in outcomes[:60]:
        after = game.play(move, dice)
        twin = first_with.setdefault(after.key, after)
        assert (twin.turn, twin.moves, twin.scores) == (after.turn, after.moves, after.scores)
        for reply in after.moves[:3]:
            faces = [3] * after.dice_due(reply)
            assert twin.play(reply, faces).key == after.play(reply, faces).key
    assert game.reseed().key == game.key


def test_outcomes_tell_the_dice_apart_only_where_that_matters():
    galilee = dicebox.new("galilee", ["A", "B"], order="seats")
    house = dicebox.new("galilee", ["A", "B"], order="seats", choose_left=True)
    assert [len(list(game.outcomes("roll"))) for game in (galilee, house)] == [36, 21]
    assert list(played(event("hurdles"), "roll").outcomes("keep")) == [((), 1)]
    big_pool = dicebox.new("sixes", ["Kai"]).outcomes("roll 100")
    assert next(big_pool) == ((1,) * 100, Fraction(1, 6**100))
    with pytest.raises(IllegalMove):
        galilee.outcomes("keep")


def test_reseeding_changes_only_the_dice_to_come():
    game = played(event("100m"), "roll")
    other = game.reseed("other")
    assert (other.history, other.key, other.seed) == (game.history, game.key, "other")
    assert other.play("roll").dice != game.play("roll").dice
    assert game.reseed().seed != game.reseed().seed


def test_what_a_decathlon_shows():
    run = played(event("400m", ["Ada", "Bo"]), "roll/6 1", "keep", "roll/1 1", "roll/2 2")
    assert (run.kept, run.total, run.rethrows, run.attempt, run.bar) == ((6, 1), -5, 4, 1, None)
    jump = played(event("long-jump"), "roll/1 1 2 5 6", "keep 1 1 2")
    assert (jump.kept, jump.run_up, jump.rethrows) == ((1, 1, 2), (), None)
    assert (jump.play("stop").kept, jump.play("stop").run_up) == ((), (1, 1, 2))
    high = played(event("high-jump", ["Ada", "Bo"]), "roll/6 6 6 6 6", "roll/1 1 1 1 1")
    assert (high.bar, high.attempt, high.to_beat) == (10, 2, 10)
    assert (high.marks, high.lineup) == ({"Ada": 10, "Bo": None}, ("Ada", "Bo"))
    rolling_off = dicebox.new("decathlon", ["Ada", "Bo", "Cy"], scores={"Cy": 1})
    assert (rolling_off.lineup, rolling_off.rethrows) == (("Cy", "Ada", "Bo"), 5)
    over = played(event("hurdles"), "mark 20")
    assert (over.kept, over.total, over.lineup, over.to_beat) == ((), 0, (), None)


def test_a_game_starts_from_a_standing():
    game = event("javelin", ["Ada", "Bo"], scores={"bo": 12})
    assert (game.scores, game.turn) == ({"Ada": 0, "Bo": 12}, "Bo")
    race = dicebox.new("galilee", ["Ada", "Bo"], order="seats", scores={"Ada": 93})
    assert race.play("roll", [2, 3]).winners == ("Ada",)
    assert event("javelin", scores={"Ada": 0}) == event("javelin")


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("galilee", {"scores": {"Ada": 100}}),
        ("galilee", {"scores": {"Ada": -5}}),
        ("decathlon", {"scores": {"Cy": 1}}),
        ("decathlon", {"scores": {"Ada": 1.5}}),
        ("decathlon", {"duplicate": "yes"}),
        ("sixes", {"scores": {"Ada": 1}}),
    ],
)
def test_impossible_starts_are_refused(kind, options):
    with pytest.raises(SetupError):
        dicebox.new(kind, ["Ada", "Bo"], **options)


@pytest.mark.parametrize(
    ("key", "possible", "impossible"),
    [
        ("100m", [-48, 40, 0], [41, -47, "foul"]),
        ("hurdles", [5, 30], [4, -6]),
        ("shot-put", [2, 48, "foul"], [1, 49]),
        ("discus", [2, 30], [0, 17]),
        ("javelin", [1, 25, 28, 30], [27, 29]),
        ("long-jump", [1, 30], [31]),
        ("high-jump", [10, 30, "foul"], [8, 13, 32]),
        ("pole-vault", [48], [50]),
    ],
)
def test_marks_without_dice(key, possible, impossible):
    game = event(key, ["Ada", "Bo"])
    for mark in possible:
        after = game.play(mark if mark == "foul" else f"mark {mark}")
        assert (after.marks["Ada"], after.turn) == (None if mark == "foul" else mark, "Bo")
        assert dice_were_typed(after) and dicebox.loads(dicebox.dumps(after)) == after
    for mark in impossible:
        with pytest.raises(IllegalMove):
            game.play(mark if mark == "foul" else f"mark {mark}")


def test_a_mark_at_the_bar_ends_that_players_event():
    game = played(event("high-jump", ["Ada", "Bo"]), "mark 18", "roll/2 2 2 2 2")
    assert (game.turn, game.bar, game.to_beat) == ("Bo", 12, 18)
    for ending in ("foul", "mark 10"):
        assert game.play(ending).results == {"high-jump": {"Ada": 18, "Bo": 10}}
    with pytest.raises(IllegalMove):
        played(game, "skip", "mark 12")


def test_a_mark_comes_only_at_the_start_of_an_attempt():
    with pytest.raises(IllegalMove, match="begun with dice"):
        played(event("shot-put"), "roll/4", "mark 12")
    with pytest.raises(IllegalMove, match="order of play"):
        dicebox.new("decathlon", ["Ada", "Bo"]).play("mark 12")


def test_duplicate_dice_never_change():
    game = dicebox.new("decathlon", ["Ada"], seed=7, duplicate=True)
    assert [
        record.dice for record in played(game, "roll", "roll", "keep", "roll").history
    ] == PINNED


def test_one_choice_does_not_shift_later_duplicate_dice():
    game = dicebox.new("decathlon", ["Ada", "Bo"], seed=3, duplicate=True)

    def first_throws(bot):
        final = dicebox.autoplay(game, bot)
        assert not dice_were_typed(final)
        throws = {}
        for index, record in enumerate(final.history):
            before = final.rewind(index)
            if record.dice:
                throws.setdefault((before.slot, before.position.set_number), record.dice[0])
        return throws

    casual, random = first_throws("casual"), first_throws("random")
    shared = casual.keys() & random.keys()
    assert len(shared) > 50 and all(casual[place] == random[place] for place in shared)
    assert {place[0].chapter for place in shared} == set(range(len(EVENTS)))


def test_a_bot_that_looks_ahead_learns_nothing():
    def peeker(game):
        return max(game.moves, key=lambda m: dicebox.autoplay(game.play(m), "casual").scores["Ada"])

    games = [event("shot-put").reseed(seed) for seed in range(120)]
    assert mean(dicebox.autoplay(game, peeker).scores["Ada"] for game in games) < 20
    assert dicebox.autoplay(games[0], peeker) == dicebox.autoplay(games[0], peeker)


def test_a_bot_that_does_not_peek_meets_the_real_dice():
    game = by_hand = dicebox.new("decathlon", ["Ada"], seed=7)
    while not by_hand.over:
        by_hand = by_hand.play(by_hand.moves[0])
    assert dicebox.autoplay(game, lambda game: game.moves[0]) == by_hand


def test_bots_cannot_state_marks():
    with pytest.raises(IllegalMove, match="cannot state a mark"):
        dicebox.autoplay(event("discus"), lambda game: "mark 30")


def test_an_error_in_a_bot_names_it_and_the_position():
    def clumsy(game):
        return game.moves[0] if game.attempt < 2 else 1 / 0

    with pytest.raises(ZeroDivisionError, match=r"(?s)bot clumsy.*Discus.*Attempt 2") as caught:
        dicebox.autoplay(event("discus"), clumsy)
    assert caught.traceback[-1].name == "clumsy"
