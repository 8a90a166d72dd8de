"""Galilée's solver, held to the reference values and to the rules engine."""

import random
from collections import defaultdict
from itertools import product

import numpy as np
import pytest
from attrs import evolve

import dicebox
from dicebox.analysis.bots import BUILT_IN
from dicebox.core.history import History
from dicebox.games.galilee.coach.layout import layout_of
from dicebox.games.galilee.coach.solving import chain_of
from dicebox.games.galilee.rules.board import DEFAULT_BOARD
from dicebox.spec.registry import coach_of
from dicebox_kernels.galilee import solver

THROWS = list(product(range(1, 7), repeat=2))
SMALL = ("O#.~..#.", "..#O~#..")
FACING = ("O#.~.#..", "O#..~..#")  # the squares of cell 1 face each other
ONE_SQUARE = ("O..#..~.", ".~..O...")
BARE = ("O...O...", "........")
APART = ("O.....~.", "O.......")
SWAMPY = ("O#~~~~~~~~", "O~~~~#~~~~")


def start(board=None, choose_left=False, **options):
    options = {"order": "seats", **options}
    return dicebox.new("galilee", ["Ada", "Bo"], board=board, choose_left=choose_left, **options)


def values(game, goal):
    return coach_of(game).seat_values(game, goal).values


def placed(game, pawns, standing):
    return evolve(game, history=History(evolve(game.position, pawns=pawns, standing=standing)))


def test_the_reference_values():
    odds = dicebox.odds.galilee()
    assert odds.starter == pytest.approx(0.4901534, abs=6e-8)
    assert odds.shared == pytest.approx(0.0135417, abs=6e-8)
    assert odds.capture == pytest.approx(0.6940, abs=5e-5)
    assert odds.turns == pytest.approx(28.2185, abs=5e-5)
    assert odds.never == 0
    assert dicebox.chances(start())["Ada"] == pytest.approx(0.4901534 + 0.0135417 / 2, abs=1e-7)


@pytest.mark.parametrize("choose_left", [False, True])
@pytest.mark.parametrize(
    ("board", "scores"),
    [
        *((board, None) for board in (DEFAULT_BOARD, SMALL, FACING, BARE, SWAMPY)),
        (DEFAULT_BOARD, {"Ada": 97, "Bo": 62}),
        (SMALL, {"Ada": 3, "Bo": 34}),
        (FACING, {"Ada": 71, "Bo": 70}),
        (BARE, {"Bo": 31}),
    ],
)
@pytest.mark.parametrize("goal", ["win", "points"])
def test_every_value_is_the_mean_of_what_the_engine_does_next(board, scores, choose_left, goal):
    near = {"win": 2e-7, "points": 5e-6}[goal]
    game = start(board, choose_left, order="roll", seed=goal, scores=scores)
    pick = random.Random(1)
    for _ in range(25):
        if game.over:
            game = start(board, choose_left, seed=pick.random().hex(), scores=scores)
        here, seat = values(game, goal), game.seat
        if game.position.loose:
            after = [values(game.play(move), goal)[seat] for move in game.moves]
            advice = {option.move: option.value for option in dicebox.advise(game, goal)}
            assert [advice[move] for move in game.moves] == pytest.approx(after, abs=near)
            assert here[seat] == pytest.approx(max(after), abs=near)
        else:
            throws = product(range(1, 7), repeat=game.dice_due(game.moves[0]))
            after = [values(game.play("roll", dice), goal) for dice in throws]
            assert here == pytest.approx(np.mean(after, axis=0), abs=near)
        game = game.play(pick.choice(game.moves))


@pytest.mark.parametrize("scores", [None, {"Ada": 4, "Bo": 12}])
def test_a_small_board_against_a_linear_system_built_by_the_engine(scores):
    first = start(ONE_SQUARE, scores=scores)
    key = lambda game: (game.position.pawns, game.standing, game.seat)  # noqa: E731
    games, numbers, steps = [first], {key(first): 0}, defaultdict(float)
    for number, game in enumerate(games):
        for dice in THROWS if not game.over else ():
            after = game.play("roll", dice)
            if key(after) not in numbers:
                numbers[key(after)] = len(games)
                games.append(after)
            steps[number, numbers[key(after)]] += 1 / 36
    system = np.eye(len(games))
    for places, chance in steps.items():
        system[places] -= chance
    ends = [
        [("Ada" in game.winners) / len(game.winners), *game.standing, 0]
        if game.over
        else [0, 0, 0, 1]
        for game in games
    ]
    solution = np.linalg.solve(system, ends)
    for game, (win, *points, _turns) in zip(games, solution, strict=True):
        assert dicebox.chances(game)["Ada"] == pytest.approx(win, abs=1e-7)
        assert values(game, "points") == pytest.approx(points, abs=2e-6)
    if scores:
        return
    other_start = evolve(first, history=History(evolve(first.position, seat=1)))
    turns = (solution[0, 3] + solution[numbers[key(other_start)], 3]) / 2
    assert dicebox.odds.galilee(ONE_SQUARE).turns == pytest.approx(turns, abs=1e-5)


@pytest.mark.parametrize("choose_left", [False, True])
@pytest.mark.parametrize("board", [SMALL, FACING])
def test_playouts_agree_with_the_exact_figures(board, choose_left):
    game, n = start(board, choose_left, order="roll").play("roll", [5]), 40_000
    result, chances = dicebox.simulate(game, n, "champion", seed=1), dicebox.chances(game)
    for name in game.players:
        assert result.wins[name].value == pytest.approx(chances[name], abs=0.01)
    odds = dicebox.odds.galilee(board, choose_left=choose_left)
    assert result.stalled / n == pytest.approx(odds.never, abs=0.005)
    assert sum(chances.values()) == pytest.approx(1 - odds.never, abs=0.02)
    mean = dicebox.simulate(game, n, {"Ada": "expert", "Bo": "champion"}, seed=2).means["Ada"]
    assert mean.value == pytest.approx(values(game, "points")[0], abs=4 * mean.error)


class Replay:
    """Stands in for a generator, and deals the kernel the throws of a game already played."""

    def __init__(self, game):
        self.throws = iter(THROWS.index(record.dice) for record in game.history if record.dice)

    def choice(self, seats, size, p):
        return np.array(seats)

    def integers(self, high, size):
        return np.array([next(self.throws)])


@pytest.mark.parametrize("bots", [("casual", "expert"), ("champion", "casual")])
@pytest.mark.parametrize(("board", "scores"), [(None, None), (SMALL, {"Ada": 3, "Bo": 34})])
def test_the_kernel_makes_the_very_moves_of_the_bots(bots, board, scores):
    for seed in range(40):
        game = start(board, choose_left=True, seed=seed, scores=scores)
        end = dicebox.autoplay(game, dict(zip(game.players, bots, strict=True)))
        played = coach_of(game).playouts(game, bots, 1, Replay(end))
        assert tuple(played.scores[0]) == end.standing


def test_a_review_from_a_head_start_adds_up():
    game = dicebox.autoplay(start(SMALL, True, scores={"Ada": 3, "Bo": 34}, seed=2), "random")
    ada = dicebox.review(game, "points")["Ada"]
    assert ada.start + ada.luck + ada.decisions + ada.rivals == game.scores["Ada"]
    assert game.scores["Ada"] % 5 == 3


def test_the_odds_of_a_board_draw_and_convert():
    odds = dicebox.odds.galilee()
    assert odds.to_frame()["starter"].tolist() == [odds.starter]
    assert "49.02%" in odds._repr_html_() and str(odds).startswith("Whoever starts wins")


def test_the_random_kernel_plays_as_if_there_were_no_house_rule():
    result = dicebox.simulate(start(choose_left=True), 40_000, "random", seed=1)
    mean = result.means["Ada"]
    assert mean.value == pytest.approx(values(start(), "points")[0], abs=4 * mean.error)


def test_a_throw_on_the_table_is_played_and_not_thrown_again():
    game = placed(start(choose_left=True), ((0, 0), (1, 5)), (90, 95)).play("roll", [6, 4])
    assert BUILT_IN["champion"](game) == "left 4"
    assert "wins the game" in dicebox.advise(game, "win").why
    assert dicebox.simulate(game, 100, "champion").scores.tolist() == [[100, 95]] * 100


def test_the_champion_does_not_capture_into_a_loss():
    game = placed(start(choose_left=True), ((0, 0), (0, 5)), (0, 60)).play("roll", [2, 5])
    advice = dicebox.advise(game, "win")
    assert [(str(option.move), option.value > 0) for option in advice] == [
        ("left 5", True),
        ("left 2", False),
    ]
    assert "keeps the game going" in advice.why


def test_nobody_wins_once_the_pawns_lock_up():
    locked = placed(start(FACING), ((0, 1), (1, 1)), (20, 10))
    for game in (locked, start(APART)):
        assert dict(dicebox.chances(game)) == {"Ada": 0, "Bo": 0}
        assert values(game, "points") == game.standing
        with pytest.raises(dicebox.SetupError, match="never end"):
            dicebox.simulate(game, 10)
    odds = dicebox.odds.galilee(APART)
    assert (odds.never, odds.starter, odds.capture, odds.turns) == (1, 0, 0, 0)
    assert "lock up" in str(odds)


@pytest.mark.parametrize("choose_left", [False, True])
def test_nobody_wins_while_swamps_eat_a_head_start_for_ever(choose_left):
    game = start(APART, choose_left, scores={"Ada": 12})
    assert dict(dicebox.chances(game)) == {"Ada": 0, "Bo": 0}
    assert dicebox.advise(game.play("roll", [1, 2]), "win")[0].value == 0


def test_the_engine_stops_at_a_lock_up_as_the_kernel_does():
    game = placed(start(FACING), ((0, 0), (1, 1)), (0, 10))
    by_engine = dicebox.simulate(game, 1000, lambda game: "roll", seed=1)
    by_kernel = dicebox.simulate(game, 30_000, seed=1)
    assert by_engine.stalled / 1000 == pytest.approx(by_kernel.stalled / 30_000, abs=0.05)
    assert by_engine.stalled > 0
    assert "locked up" in str(by_kernel)
    assert sum(rate.value for rate in by_kernel.wins.values()) == pytest.approx(
        1 - by_kernel.stalled / 30_000
    )


@pytest.mark.parametrize("board", [SMALL, FACING, BARE, APART, ("O#######", "O#######")])
def test_the_rules_and_the_solver_agree_on_what_is_endless(board):
    game = start(board)
    for pawns, stalled in zip(
        layout_of(board).placings, chain_of(layout_of(board), False).stalled, strict=True
    ):
        if pawns[0] != pawns[1]:
            assert placed(game, pawns, (0, 0)).endless == stalled


def test_a_board_with_no_squares_is_a_race_to_capture():
    odds = dicebox.odds.galilee(BARE)
    assert (odds.capture, odds.shared, odds.never) == (1, 0, 0)
    assert odds.starter == pytest.approx(dicebox.chances(start(BARE))["Ada"], abs=1e-7)
    assert sum(values(start(BARE), "points")) == pytest.approx(30, abs=1e-5)


def test_choices_that_do_not_settle_are_labelled_as_estimates(monkeypatch):
    exact = dicebox.chances(start(FACING, choose_left=True))
    monkeypatch.setattr(solver, "FREE_STEPS", 3)
    turned = tuple(ring[1:] + ring[0] for ring in FACING)  # the same game, but not yet solved
    hasty = dicebox.chances(start(turned, choose_left=True))
    assert (exact.exact, hasty.exact) == (True, False)
    assert hasty["Ada"] == pytest.approx(exact["Ada"], abs=hasty.error)
    assert "Estimate" in str(dicebox.odds.galilee(turned, choose_left=True))
