"""The solo Decathlon for Gymnasium: `v0` with every move a step, and `v1` with every decision."""

from collections.abc import Iterable
from typing import Any, cast

import gymnasium
import numpy as np
from numpy.typing import NDArray

from dicebox.core.dice import Dice
from dicebox.core.move import Move
from dicebox.envs import decisions
from dicebox.envs.decisions import ACTIONS, ENDED, FEATURES, Sight, check_action, decision
from dicebox.envs.episodes import Episodes, Observation, check_render_mode, refuse_options
from dicebox.games import new
from dicebox.games.decathlon.coach import move_values
from dicebox.games.decathlon.rules.game import Decathlon

RENDER_MODES = ("ansi", "rgb_array")
PIPS = {1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8]}
FELT, IVORY, GOLD, INK = (20, 80, 60), (245, 240, 225), (240, 200, 90), (30, 30, 30)
DIE, ZOOM = 8, 8  # a die's side with its gap, in squares; and a square's, in pixels


class SoloEnv(Episodes, gymnasium.Env[Observation, np.int64]):
    """A masked action changes nothing and earns nothing, since Gymnasium's tools try any."""

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        events: Iterable[str] | None = None,
        *,
        regret: bool = False,
        render_mode: str | None = None,
    ) -> None:
        super().__init__(Decathlon.kind, 1, regret, {"events": events})
        self.render_mode = check_render_mode(render_mode, RENDER_MODES)
        self.action_space = gymnasium.spaces.Discrete(len(self.actions))
        self.observation_space = self._box()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        refuse_options(options)
        super().reset(seed=seed)
        self._begin(self.np_random)
        return self._observation(0), self._movers_info()

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        masked = self.action_space.contains(action) and action not in self._legal_actions()
        [reward] = [0.0] if masked else self._play(action)
        return self._observation(0), reward, self.game.over, False, self._movers_info()

    def render(self) -> Any:
        return _rendered(cast(Decathlon, self.game), self.render_mode)


class DecisionsEnv(gymnasium.Env[Sight, np.int64]):
    """Every action is legal, and forced moves play themselves. `game` is the one under way."""

    metadata = SoloEnv.metadata
    actions, features = ACTIONS, FEATURES

    def __init__(
        self,
        events: Iterable[str] | None = None,
        *,
        regret: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self.game = self._opening = new("decathlon", ["player_0"], events=events)
        self._menu, self._regret = ENDED, regret
        self.render_mode = check_render_mode(render_mode, RENDER_MODES)
        self.action_space = gymnasium.spaces.Discrete(len(ACTIONS))
        self.observation_space = decisions.observation_space()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Sight, dict[str, Any]]:
        refuse_options(options)
        super().reset(seed=seed)
        self._play_on(self._opening.reseed(self.np_random.bytes(16).hex()))
        return self._menu.sights.copy(), self._info()

    def step(self, action: np.int64) -> tuple[Sight, float, bool, bool, dict[str, Any]]:
        before, move = self.game, int(self._menu.moves[check_action(action)])
        if not before.over:  # fouls alone can end a game before its first decision
            self._play_on(before.play(before.moves[move]))
        reward = float(self.game.standing[0] - before.standing[0])
        return self._menu.sights.copy(), reward, self.game.over, False, self._info()

    def render(self) -> Any:
        return _rendered(self.game, self.render_mode)

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each distinct action."""
        return self._menu.masks.copy()

    def _play_on(self, game: Decathlon) -> None:
        while isinstance(offer := ENDED if game.over else decision(game), Move):
            game = game.play(offer)
        self.game, self._menu = game, offer

    def _info(self) -> dict[str, Any]:
        info: dict[str, Any] = {"action_mask": self.action_masks()}
        if self._regret:
            values = np.array(move_values(self.game, "points").values or [0.0])[self._menu.moves]
            info["regret"] = values.max() - values
        return info


def _rendered(game: Decathlon, mode: str | None) -> Any:
    if mode != "rgb_array":
        return str(game) if mode else None
    picture = np.full((2 * DIE + 2, 8 * DIE + 2, 3), FELT, np.uint8)
    _draw_dice(picture[1:], game.dice, IVORY)
    _draw_dice(picture[1 + DIE :], game.kept, GOLD)
    return picture.repeat(ZOOM, axis=0).repeat(ZOOM, axis=1)


def _draw_dice(picture: NDArray[np.uint8], dice: Dice, colour: tuple[int, int, int]) -> None:
    for place, face in enumerate(dice):
        die = picture[: DIE - 1, 1 + place * DIE : (place + 1) * DIE]
        die[:] = colour
        rows, columns = np.divmod(PIPS[face], 3)
        die[1 + 2 * rows, 1 + 2 * columns] = INK
