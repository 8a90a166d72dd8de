"""Any of the games for PettingZoo, with the agents taking turns."""

from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from dicebox.envs.episodes import Episodes, check_render_mode, refuse_options

PROBE = {"options": 1}  # PettingZoo's `api_test` resets with it, and fails if that raises


class TurnsEnv(Episodes, AECEnv):  # type: ignore[misc]  # PettingZoo ships no types
    """A masked action raises `IllegalMove`. A Galilée game that locks up is truncated."""

    def __init__(
        self,
        kind: str,
        players: int,
        regret: bool,
        render_mode: str | None,
        options: dict[str, Any],
    ) -> None:
        super().__init__(kind, players, regret, options)
        self.render_mode = check_render_mode(render_mode, ["ansi"])
        self.metadata = {"name": f"{kind}_v0", "render_modes": ["ansi"], "is_parallelizable": False}
        self.possible_agents, count = list(self.game.players), len(self.actions)
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                {"observation": self._box(), "action_mask": spaces.Box(0, 1, (count,), np.int8)}
            )
            for agent in self.possible_agents
        }
        self._rng = np.random.default_rng()

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        refuse_options(None if options == PROBE else options)
        self._rng = self._rng if seed is None else np.random.default_rng(seed)
        self._begin(self._rng)
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._publish([0.0] * len(self.agents))

    def observe(self, agent: str) -> dict[str, Any]:
        mask = self.action_masks() * np.int8(agent == self.game.turn)
        seat = self.possible_agents.index(agent)
        return {"observation": self._observation(seat), "action_mask": mask}

    def step(self, action: int | None) -> None:
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        rewards = self._play(action)
        self._cumulative_rewards[agent] = 0.0
        self._publish(rewards)
        self._accumulate_rewards()

    def render(self) -> str | None:
        return str(self.game) if self.render_mode else None

    def close(self) -> None:
        """There is nothing to release."""

    def _publish(self, rewards: list[float]) -> None:
        game = self.game
        self.agent_selection: str = game.turn or self.agents[0]
        self.rewards = dict(zip(self.agents, rewards, strict=True))
        self.terminations: dict[str, bool] = dict.fromkeys(self.agents, game.over)
        self.truncations: dict[str, bool] = dict.fromkeys(
            self.agents, game.endless and not game.over
        )
        self.infos = {a: self._movers_info() if a == game.turn else {} for a in self.agents}
