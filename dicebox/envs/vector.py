"""`Decathlon-v1` for `gymnasium.make_vec`: all the games step at once, in NumPy."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from dicebox.core.checks import whole_number
from dicebox.core.errors import IllegalMove, Message, SetupError
from dicebox.envs import decisions
from dicebox.envs.decisions import ACTIONS, ENDED, FEATURES, Sight, menu_of, turn_sight
from dicebox.envs.episodes import refuse_options
from dicebox.games.decathlon.coach.models import solo_of
from dicebox.games.decathlon.rules.events import EVENTS, check_events
from dicebox_kernels.decathlon.arrays import Floats, Ints
from dicebox_kernels.decathlon.circuit import OPENING, OVER, Circuit

MAX_GAMES = 1 << 20

Flags = NDArray[np.bool_]


@lru_cache(4)
def _tables(events: tuple[str, ...]) -> tuple[Circuit, NDArray[np.int8], Sight, Sight]:
    """The circuit, the masks and the sights of its spots, and the sights of its stations."""
    solos = [solo_of(key) for key in events]
    circuit = Circuit(solos, lambda event, plan: menu_of(events[event], plan).moves)
    menus = [ENDED, *(menu_of(events[event], plan) for plan, event in circuit.plans.items())]
    turns = [turn_sight(events[event], turn, card) for event, turn, card in circuit.stations]
    return (
        circuit,
        np.vstack([menu.masks for menu in menus]),
        np.vstack([menu.sights for menu in menus]),
        np.vstack([np.zeros((OPENING, len(FEATURES)), np.float32), *turns]),
    )


class SoloVectorEnv(VectorEnv[Sight, Ints, Any]):
    """A game that ends starts again at the next step, whose action counts for nothing."""

    metadata = {"render_modes": [], "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012
    actions, features = ACTIONS, FEATURES

    def __init__(
        self,
        num_envs: int = 1,
        events: Iterable[str] | None = None,
        *,
        regret: bool = False,
        render_mode: str | None = None,
    ) -> None:
        if render_mode is not None:
            raise SetupError('to render the games, give make_vec vectorization_mode="sync"')
        self.num_envs = whole_number(Message("the number of games"), num_envs, 1, MAX_GAMES)
        self._events = check_events(list(EVENTS) if events is None else events)
        self._take_tables()
        self._regret = regret
        self._stations: Ints = np.empty(0, np.intp)
        self._spots = self._stations
        self.single_action_space = spaces.Discrete(len(ACTIONS))
        self.single_observation_space = decisions.observation_space()
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)

    def _take_tables(self) -> None:
        self._circuit, self._masks, self._spot_sights, self._station_sights = _tables(self._events)

    def __getstate__(self) -> dict[str, Any]:
        """Without the tables, which are large and which any process can make."""
        tables = ("_circuit", "_masks", "_spot_sights", "_station_sights")
        return {name: value for name, value in vars(self).items() if name not in tables}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._take_tables()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Sight, dict[str, Any]]:
        refuse_options(options)
        super().reset(seed=seed)
        self._stations, self._spots = self._circuit.begin(self.num_envs, self.np_random)
        return self._observations(), self._infos()

    def step(self, actions: Ints) -> tuple[Sight, Floats, Flags, Flags, dict[str, Any]]:
        if not len(self._spots):
            raise ResetNeeded("call reset() before step()")
        self._spots, rewards = self._circuit.step(
            self._stations, self._spots, self._checked(np.asarray(actions)), self.np_random
        )
        over, cut = self._stations == OVER, np.zeros(self.num_envs, bool)
        return self._observations(), rewards, over, cut, self._infos()

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each distinct action, a row a game."""
        masks: NDArray[np.int8] = self._masks.take(self._spots, axis=0)
        return masks

    def _checked(self, actions: Ints) -> Ints:
        if actions.shape == self._spots.shape and actions.dtype.kind in "iu":
            actions = actions.astype(np.intp, copy=False)
            if actions.view(np.uintp).max() < len(ACTIONS):  # a negative one is huge, unsigned
                return actions
        raise IllegalMove(
            "expected a whole number from 0 to {most} for each game, {count} in all",
            most=len(ACTIONS) - 1,
            count=self.num_envs,
        )

    def _observations(self) -> Sight:
        sights: Sight = self._spot_sights.take(self._spots, axis=0)
        sights += self._station_sights.take(self._stations, axis=0)
        return sights

    def _infos(self) -> dict[str, Any]:
        # Beside each entry, Gymnasium says which games have it.
        everyone = np.ones(self.num_envs, bool)
        infos: dict[str, Any] = {"action_mask": self.action_masks(), "_action_mask": everyone}
        if self._regret:
            infos["regret"] = self._circuit.regrets(self._stations, self._spots)
            infos["_regret"] = everyone.copy()
        return infos
