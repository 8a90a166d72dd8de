import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import dicebox

pytestmark = pytest.mark.filterwarnings("ignore:.*Decathlon-v0 is out of date")

SET_UPS = [
    ("decathlon", 1, {}),
    ("decathlon", 2, {}),
    ("decathlon", 4, {"scoring": "medals", "events": ["javelin", "pole-vault"]}),
    ("galilee", 2, {"choose_left": True}),
    ("galilee", 2, {"board": ("O.#.#...", "O.#.#...")}),  # it can lock up
    ("sixes", 3, {}),
]


@pytest.mark.filterwarnings("ignore:::pettingzoo")  # its advice on unmasked, unscaled observations
@pytest.mark.parametrize(("kind", "players", "options"), SET_UPS)
def test_pettingzoos_own_checks(kind, players, options):
    api_test(dicebox.envs.aec(kind, players, render_mode="ansi", **options), num_cycles=300)
    seed_test(lambda: dicebox.envs.aec(kind, players, **options), num_cycles=100)


@pytest.mark.parametrize("options", [{}, {"events": ["discus"], "regret": True}])
@pytest.mark.parametrize("version", ["v0", "v1"])
def test_gymnasiums_own_checks(version, options):
    with warnings.catch_warnings(action="error"):
        warnings.filterwarnings("ignore", ".*Decathlon-v0 is out of date")
        check_env(gymnasium.make(f"dicebox.envs:Decathlon-{version}", **options).unwrapped)


@pytest.mark.parametrize(("kind", "players", "options"), SET_UPS)
def test_an_observation_holds_the_whole_position_and_not_the_seed(kind, players, options):
    env, rng, keys = dicebox.envs.aec(kind, players, **options), np.random.default_rng(1), {}
    openings, seeds = set(), set()
    for episode in range(8):
        env.reset(seed=None if episode else 1)
        openings.add(env.observe("player_0")["observation"].tobytes())
        seeds.add(env.game.seed)
        earned = dict.fromkeys(env.agents, 0)
        for agent in env.agent_iter():
            seen, reward, over, cut, _info = env.last()
            earned[agent] += reward
            assert env.observation_space(agent).contains(seen)
            assert keys.setdefault(seen["observation"].tobytes(), env.game.key) == env.game.key
            legal = np.flatnonzero(seen["action_mask"])
            assert over or cut or {env.actions[a] for a in legal} == set(env.game.moves)
            env.step(None if over or cut else rng.choice(legal))
        winners = env.game.winners
        shares = {name: (name in winners) / (len(winners) or 1) for name in earned}
        assert earned == (env.game.scores if players == 1 or kind == "sixes" else shares)
    assert (len(openings), len(seeds)) == (1, 8)


def test_regret_is_what_the_coach_says():
    env = gymnasium.make("dicebox.envs:Decathlon-v0", events=["hurdles"], regret=True)
    env.reset(seed=3)
    *_, info = env.step(0)
    advice = dicebox.advise(env.unwrapped.game)
    costs = {str(option.move): advice[0].value - option.value for option in advice}
    assert list(info["regret"][:3]) == [costs["roll"], costs["keep"], np.inf]
    assert max(costs.values()) > 0 == info["regret_error"]


def test_what_is_refused():
    env = dicebox.envs.aec("decathlon", 2)
    env.reset(seed=1)
    for action in (2, -1, 9999, "roll"):
        with pytest.raises(dicebox.IllegalMove):
            env.step(action)
    for arguments in ({"players": 3}, {"players": "2"}, {"players": 2, "seed": 1}):
        with pytest.raises(dicebox.SetupError):
            dicebox.envs.aec("galilee", **arguments)


@pytest.mark.parametrize("version", ["v0", "v1"])
def test_the_picture_that_stable_baselines_asks_for(version):
    env = gymnasium.make(
        f"dicebox.envs:Decathlon-{version}", events=["hurdles"], render_mode="rgb_array"
    )
    env.reset(seed=1)
    env.step(0)
    picture = env.render()
    assert (picture.shape, picture.dtype) == ((144, 528, 3), np.uint8)
    assert (picture == 30).all(axis=2).sum() == 64 * sum(env.unwrapped.game.dice)  # the pips


def test_options_to_reset_are_refused():
    ids = ["dicebox.envs:Decathlon-v0", "dicebox.envs:Decathlon-v1"]
    for env in (
        *map(gymnasium.make, ids),
        gymnasium.make_vec(ids[1]),
        dicebox.envs.aec("sixes", 1),
    ):
        env.reset(options={})
        with pytest.raises(dicebox.SetupError, match="takes no options"):
            env.reset(options={"events": ["hurdles"]})
