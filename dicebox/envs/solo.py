"""The solo Decathlon for Gymnasium."""

from collections.abc import Iterable
from typing import Any

import gymnasium
import numpy as np

from dicebox.envs.episodes import Episodes, Observation
from dicebox.games.decathlon.rules.game import Decathlon


class SoloEnv(Episodes, gymnasium.Env[Observation, np.int64]):
    """A masked action changes nothing and earns nothing, since Gymnasium's tools try any."""

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        events: Iterable[str] | None = None,
        *,
        regret: bool = False,
        render_mode: str | None = None,
    ) -> None:
        super().__init__(Decathlon.kind, 1, regret, render_mode, {"events": events})
        self.action_space = gymnasium.spaces.Discrete(len(self.actions))
        self.observation_space = self._box()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._begin(self.np_random)
        return self._observation(0), self._movers_info()

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        masked = self.action_space.contains(action) and action not in self._legal_actions()
        [reward] = [0.0] if masked else self._play(action)
        return self._observation(0), reward, self.game.over, False, self._movers_info()
