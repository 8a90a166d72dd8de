"""`Decathlon-v1`, one game at a time on the engine, and many at once on the kernels."""

import pickle
from collections import Counter

import gymnasium
import numpy as np
import pytest

import dicebox
from dicebox.core.move import Move
from dicebox.envs.decisions import ACTIONS, ENDED, FEATURES, decision
from dicebox.games.decathlon.coach.places import midway_of, moment_of
from dicebox.games.decathlon.rules.events import EVENTS
from dicebox_kernels.decathlon.circuit import OPENING
from dicebox_kernels.decathlon.course import course_of

V1 = "dicebox.envs:Decathlon-v1"


def decisions_of(env, games):
    """Each decision of some games played at random, with the action then taken."""
    rng = np.random.default_rng(1)
    for seed in range(games):
        seen, info = env.reset(seed=seed)
        earned, over = 0, False
        while not over:
            action = rng.integers(len(ACTIONS))
            if not env.game.over:
                yield env.game, seen, info, action
            seen, reward, over, _cut, info = env.step(action)
            earned += reward
        assert earned == env.game.scores["player_0"]


def test_an_observation_is_what_the_game_shows():
    env = gymnasium.make(V1, regret=True).unwrapped
    for game, seen, info, _action in decisions_of(env, 12):
        assert env.observation_space.contains(seen)
        seen = dict(zip(FEATURES, seen.tolist(), strict=True))
        assert seen["event"] == list(EVENTS).index(game.event)
        assert (seen["attempt"], seen["bar"]) == (game.attempt, game.bar or 0)
        assert (seen["rethrows"], seen["total"]) == (game.rethrows or 0, game.total)
        assert seen["best"] == (game.marks["player_0"] or 0)
        assert seen["running up"] == (game.event == "long-jump" and not game.run_up)
        best = min if seen["running up"] else max
        for count in range(1, 7):
            sums = [sum(move.faces) for move in game.moves if len(move.faces) == count]
            assert seen[f"keep {count}"] == best(sums, default=0)

        advice = dicebox.advise(game)
        costs = {option.move: advice[0].value - option.value for option in advice}
        moves = [dicebox.envs.as_bot(lambda _, a=a: a)(game) for a in range(len(ACTIONS))]
        assert info["regret"] == pytest.approx([costs[move] for move in moves], abs=1e-9)
        distinct = [moves[action] for action in info["action_mask"].nonzero()[0]]
        assert 1 < len(distinct) == len(set(distinct)) == len(set(moves))


@pytest.mark.parametrize(
    ("event", "dice", "moves"),
    [
        ("hurdles", [1, 2, 3, 4, 5], {"roll 3": "roll", "stop": "keep", "keep 2": "keep"}),
        ("discus", [2, 6, 4, 1, 1], {"keep 2": "keep 4 6", "keep 6": "keep 2 4 6"}),
        ("discus", [2, 6, 4, 1, 1], {"roll": "keep 6", "stop": "keep 2 4 6"}),
        ("long-jump", [6, 1, 2, 3, 5], {"keep 2": "keep 1 2", "keep 5": "keep 1 2 3"}),
        ("pole-vault", None, {"roll": "roll 8", "roll 3": "roll 3", "stop": "skip"}),
    ],
)
def test_what_each_action_does(event, dice, moves):
    game = dicebox.new("decathlon", ["Ada"], events=[event])
    game = game.play("roll", dice) if dice else game
    for action, move in moves.items():
        assert dicebox.envs.as_bot(lambda _, a=action: ACTIONS.index(a))(game) == move


def next_decisions(game, move, known):
    """By the engine alone: the chance of each next observation, with the score by then."""
    found = Counter()
    for dice, chance in game.outcomes(move):
        after = game.play(move, dice)
        if after.key not in known:
            offer = ENDED if after.over else decision(after)
            known[after.key] = (
                next_decisions(after, offer, known)
                if isinstance(offer, Move)
                else {(*offer.sights.tolist(), after.standing[0]): 1.0}
            )
        for arrival, share in known[after.key].items():
            found[arrival] += float(chance) * share
    return found


def put_at(envs, game):
    """Put every game of a vector environment in this position."""
    circuit, moment = envs._circuit, moment_of(game)
    station = len(game.results), moment.turn, moment.card
    plans = list(circuit.plans)
    before = sum(len(course_of(plan).options) for plan in plans[: plans.index(moment.plan)])
    node, throw = midway_of(game.position.current, moment.plan)
    envs._stations[:] = OPENING + circuit.stations.index(station)
    envs._spots[:] = 1 + before + course_of(moment.plan).first_spot[node] + throw


@pytest.mark.parametrize("event", EVENTS)
def test_the_vector_environment_steps_as_the_engine_does(event):
    events, count, known = [event, "1500m"], 20_000, {}
    envs = gymnasium.make_vec(V1, count, events=events, regret=True)
    envs.reset(seed=1)
    env = gymnasium.make(V1, events=events, regret=True).unwrapped
    steps = [step for step in decisions_of(env, 2) if step[0].event == event]
    for game, seen, info, action in steps[:: 1 + len(steps) // 8]:
        put_at(envs, game)
        assert (envs._observations()[0] == seen).all()
        assert (envs._infos()["action_mask"][0] == info["action_mask"]).all()
        assert envs._infos()["regret"][0] == pytest.approx(info["regret"], abs=1e-9)

        after, rewards, over, _cut, _infos = envs.step(np.full(count, action))
        assert (over == (after[:, 0] == len(EVENTS))).all()
        rows = np.column_stack([after, rewards + game.standing[0]]).tolist()
        drawn = Counter(map(tuple, rows))
        exact = next_decisions(game, game.moves[decision(game).moves[action]], known)
        assert drawn.keys() <= exact.keys()
        for arrival, chance in exact.items():
            assert abs(drawn[arrival] - count * chance) < 5 * (count * chance) ** 0.5 + 3


def first_games(envs, policy):
    _seen, infos = envs.reset(seed=1)
    scores, going = np.zeros(envs.num_envs), np.ones(envs.num_envs, bool)
    while going.any():
        seen, rewards, over, _cut, infos = envs.step(policy(infos))
        assert envs.observation_space.contains(seen)
        scores += rewards * going
        going &= ~over
    return scores


def test_perfect_play_averages_the_optimum():
    envs = gymnasium.make_vec(V1, 20_000, regret=True)
    scores = first_games(envs, lambda infos: infos["regret"].argmin(axis=1))
    assert abs(scores.mean() - 219.71) < 3 * scores.std() / len(scores) ** 0.5 < 0.5


def test_a_game_that_fouls_end_before_any_decision_is_one_step_long():
    envs = gymnasium.make_vec(V1, 43_200, events=["shot-put"])
    unplayed = envs.reset(seed=1)[0][:, 0] == len(EVENTS)
    _seen, rewards, over, _cut, _infos = envs.step(np.zeros(43_200, int))
    assert 150 < unplayed.sum() < 250  # three ones in a row
    assert over[unplayed].all() and not rewards[unplayed].any()

    env = gymnasium.make(V1, events=["shot-put"])
    next(seed for seed in range(5000) if env.reset(seed=seed)[0][0] == len(EVENTS))
    assert env.step(0)[1:3] == (0, True)


def test_an_ended_game_starts_again_at_the_next_step():
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(
        gymnasium.make_vec(V1, 8, events=["hurdles"])
    )
    stop = np.full(8, ACTIONS.index("stop"))
    seen, _infos = envs.reset(seed=1)
    for _game in range(3):
        _end, rewards, over, _cut, infos = envs.step(stop)
        assert over.all() and (infos["episode"]["r"] == rewards).all()
        assert (rewards == seen[:, FEATURES.index("set")]).all()
        seen, rewards, over, _cut, _infos = envs.step(stop)
        assert not over.any() and not rewards.any()
    assert (envs.reset(seed=5)[0] == envs.reset(seed=5)[0]).all()


def test_a_policy_plays_with_rivals_and_is_graded():
    def choose(seen):
        seen = dict(zip(FEATURES, seen, strict=True))
        return np.array(int(seen["set"] >= 21))

    bot = dicebox.envs.as_bot(choose)
    assert dicebox.autoplay(dicebox.new("decathlon", ["Ada", "Bo", "Cy"], seed=1), bot).over
    grade = dicebox.grade(bot, 50, events=["hurdles"], seed=1)
    assert grade.bot == "choose" and 0 < grade.loss.value < 1
    with pytest.raises(dicebox.SetupError, match="expected a Decathlon"):
        dicebox.autoplay(dicebox.new("galilee", ["Ada", "Bo"]), bot)


def test_what_is_no_action_is_refused():
    env, envs = gymnasium.make(V1).unwrapped, gymnasium.make_vec(V1, 2)
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0, 0])
    env.reset(), envs.reset()
    for action in (-1, 16, 0.5, "roll", [0]):
        with pytest.raises(dicebox.IllegalMove, match="0 to 15"):
            env.step(action)
        with pytest.raises(dicebox.IllegalMove, match="0 to 15"):
            envs.step([action, action])


def test_a_pickled_vector_environment_goes_on_alike():
    envs = gymnasium.make_vec("dicebox.envs:Decathlon-v1", 64, events=["discus", "400m"])
    envs.reset(seed=1)
    twin = pickle.loads(pickle.dumps(envs))
    for action in range(16):
        assert (envs.step([action] * 64)[0] == twin.step([action] * 64)[0]).all()
