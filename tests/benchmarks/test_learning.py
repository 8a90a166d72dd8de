"""The vector environment, against Gymnasium's vectorised CartPole."""

import time
from statistics import median

import gymnasium
import pytest

pytestmark = pytest.mark.benchmark(timer=time.process_time)

GAMES, STEPS = 1024, 200


def stepper(name, **options):
    envs = gymnasium.make_vec(name, GAMES, **options)
    envs.reset(seed=1)
    envs.action_space.seed(1)
    actions = [envs.action_space.sample() for _ in range(STEPS)]

    def seconds():
        start = time.process_time()
        for action in actions:
            envs.step(action)
        return time.process_time() - start

    return seconds


def test_steps_against_cartpole(benchmark):
    v1 = "dicebox.envs:Decathlon-v1"
    runs = stepper("CartPole-v1"), stepper(v1), stepper(v1, regret=True)
    rounds = []
    benchmark.pedantic(lambda: rounds.append([run() for run in runs]), rounds=15)
    cartpole, plain, labelled = map(median, zip(*rounds, strict=True))
    benchmark.extra_info |= {
        "steps a second": GAMES * STEPS / plain,
        "against CartPole": cartpole / plain,
        "with regret, against without": plain / labelled,
    }
    assert cartpole / plain >= 0.25 and plain / labelled >= 0.5
