"""PettingZoo and Gymnasium environments, from the `rl` extra. docs/learning.md describes them.

>>> import gymnasium
>>> env = gymnasium.make("dicebox.envs:Decathlon-v1", events=["hurdles"])
>>> observation, info = env.reset(seed=7)
>>> [env.unwrapped.actions[action] for action in info["action_mask"].nonzero()[0]]
['roll', 'stop']
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from dicebox.analysis.bots import Bot
from dicebox.core.errors import SetupError, quote
from dicebox.pages.extras import require

require("gymnasium", "rl")

import gymnasium  # noqa: E402

if TYPE_CHECKING:
    from dicebox.envs.turns import TurnsEnv

__all__ = ["aec", "as_bot"]

# The limit ends a learner that keeps to masked actions: the longest game has under 400 moves.
gymnasium.register("Decathlon-v0", "dicebox.envs.solo:SoloEnv", max_episode_steps=10_000)
gymnasium.register(
    "Decathlon-v1",
    "dicebox.envs.solo:DecisionsEnv",
    vector_entry_point="dicebox.envs.vector:SoloVectorEnv",
)


def as_bot(policy: Callable[[Any], Any]) -> Bot:
    """A bot for any Decathlon, from a function that maps a `Decathlon-v1` observation to an action.

    The policy is asked only where there is a choice, and sees nothing of any rivals.

    >>> import dicebox
    >>> game = dicebox.new("decathlon", ["Ada"], events=["hurdles"])
    >>> [str(step.move) for step in dicebox.autoplay(game, as_bot(lambda seen: 1)).history]
    ['roll', 'keep']
    """
    from dicebox.envs.decisions import PolicyBot

    if not callable(policy):
        raise SetupError("a policy must be a function, not {value}", value=quote(policy))
    return PolicyBot(policy)


def aec(
    kind: str,
    players: int,
    *,
    regret: bool = False,
    render_mode: str | None = None,
    **options: Any,
) -> "TurnsEnv":
    """A PettingZoo environment for that many players. `options` are those of `dicebox.new`.

    With `regret`, the mover's info holds what each action gives away against the best one.

    >>> env = aec("galilee", 2, choose_left=True)
    >>> env.reset(seed=7)
    >>> env.agents, [str(move) for move in env.actions[:3]]
    (['player_0', 'player_1'], ['roll', 'left 1', 'left 2'])
    """
    require("pettingzoo", "rl")
    from dicebox.envs.turns import TurnsEnv

    return TurnsEnv(kind, players, regret, render_mode, options)
