"""The general solver, against slow methods that share nothing with it."""

from itertools import accumulate, product
from random import Random

import numpy as np
import pytest

from dicebox_kernels.graphs import chain
from dicebox_kernels.graphs.chain import Unsettled
from dicebox_kernels.graphs.graph import Graph, components
from dicebox_kernels.graphs.solver import Standoff, solve


def graph_of(game):
    """A position is a seat and its moves, each of ways by target, or else `None` and payoffs."""
    moves = [[] if seat is None else rest for seat, rest in game]
    edges = [move for each in moves for move in each]
    return Graph(
        np.array([-1 if seat is None else seat for seat, _rest in game]),
        np.array([0, *accumulate(map(len, moves))]),
        np.array([0, *accumulate(map(len, edges))]),
        np.array([target for move in edges for target in move]),
        np.array([ways for move in edges for ways in move.values()], float),
    )


def solved(game):
    payoffs = np.array([rest for seat, rest in game if seat is None], float).reshape(-1, 2).T
    return solve(graph_of(game), payoffs, np.zeros(2), lambda done, total: None)


def random_game(seed, size, constant_sum):
    """Full of loops and of moves that wait. Each position can lead to the next."""
    lots, game = Random(seed), []
    for here in range(size):
        moves = [
            {lots.randrange(size + 3): lots.randint(1, 5) for _ in range(lots.randint(1, 3))}
            for _ in range(2)
        ]
        lots.choice(moves)[here + 1] = 1
        game.append((lots.randrange(2), moves))
    game[-1][1][0].update({size + 1: 1, size + 2: 1})
    shares = [lots.random() for _ in range(3)]
    return game + [(None, (x, 1 - x if constant_sum else lots.random())) for x in shares]


def worth_of(game, policy):
    """By 2**40 steps of the chain, so that play which goes round for ever brings nothing."""
    step, paid = np.zeros((len(game),) * 2), np.zeros((len(game), 2))
    for here, (seat, rest) in enumerate(game):
        move, paid[here] = ({here: 1}, rest) if seat is None else (rest[policy[here]], 0)
        step[here, list(move)] = np.array(list(move.values())) / sum(move.values())
    return (np.linalg.matrix_power(step, 2**40) @ paid).T


@pytest.mark.parametrize("sweeps", [False, True])
@pytest.mark.parametrize("constant_sum", [False, True])
def test_no_player_of_a_random_game_gains_by_any_other_plan(constant_sum, sweeps, monkeypatch):
    if sweeps:
        monkeypatch.setattr(chain, "SMALL", 0)
        monkeypatch.setattr(chain, "LARGEST_DIRECT", 0)
    settled = 0
    for seed in range(80):
        game = random_game(seed, 7, constant_sum)
        try:
            values, best = solved(game)
        except Standoff:
            continue
        assert values == pytest.approx(worth_of(game, best), abs=1e-9)
        gains = []
        for seat in range(2):
            plans = ([0, 1] if at[0] == seat else [best[n]] for n, at in enumerate(game))
            gains += [(worth_of(game, plan) - values)[seat].max() for plan in product(*plans)]
        assert max(gains) < 1e-9 or not constant_sum
        settled += max(gains) < 1e-9
    assert settled >= 76


def test_components_are_the_positions_that_lead_to_each_other():
    for seed in range(30):
        game = random_game(seed, 9, True)
        leads = np.eye(len(game))
        for here, (seat, moves) in enumerate(game):
            leads[here, [] if seat is None else [to for move in moves for to in move]] = 1
        leads = np.linalg.matrix_power(leads, 16) > 0
        level, component = components(graph_of(game), print)
        assert ((component[:, None] == component) == (leads & leads.T)).all()
        assert (level[:, None] > level)[leads & ~leads.T].all()


def test_a_war_of_attrition_has_no_value():
    war = [(0, [{2: 1}, {1: 1}]), (1, [{3: 1}, {0: 1}]), (None, (0.3, 0.7)), (None, (0.7, 0.3))]
    with pytest.raises(Standoff):
        solved(war)
    values, best = solved([*war[:2], war[3], war[2]])  # each would rather go first
    assert values[0, :2] == pytest.approx([0.7, 0.3]) and best[:2].tolist() == [0, 0]


def test_best_replies_that_go_round_in_a_circle_still_give_true_values():
    """The first wants to do as the second does, who wants to differ."""
    game = [(0, [{1: 9, 4: 1}, {2: 1}]), (1, [{0: 9, 4: 1}, {3: 1}])]
    game += [(None, (1, 3)), (None, (0, 2)), (None, (3, 0))]
    values, best = solved(game)
    assert values == pytest.approx(worth_of(game, best))
    for first, second in product(range(2), repeat=2):
        here = worth_of(game, (first, second))
        gains = worth_of(game, (1 - first, second))[0], worth_of(game, (first, 1 - second))[1]
        assert (np.array(gains) > here + 0.01).any()


def rare_exit(ways):
    moves = [{1: ways, 2: 1}], [{0: ways, 3: 3}]
    return [*enumerate(moves), (None, (1, 0)), (None, (0, 1))]


def test_a_rare_exit_is_solved_directly_or_refused(monkeypatch):
    assert solved(rare_exit(10**9))[0][0, 0] == pytest.approx(0.25, abs=1e-8)
    with pytest.raises(Unsettled):
        solved(rare_exit(10**18))
    monkeypatch.setattr(chain, "SMALL", 0)
    assert solved(rare_exit(10**9))[0][0, 0] == pytest.approx(0.25, abs=1e-8)
    monkeypatch.setattr(chain, "LARGEST_DIRECT", 0)
    for ways in (10**9, 10**18):
        with pytest.raises(Unsettled):
            solved(rare_exit(ways))
