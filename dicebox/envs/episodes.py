"""A game behind integer actions and arrays: all that the two kinds of environment share."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from dicebox.analysis.advice import direction
from dicebox.core.checks import as_integer, one_of, whole_number
from dicebox.core.errors import Message, SetupError, quote
from dicebox.core.game import Game
from dicebox.core.move import not_a_move
from dicebox.core.setup import MAX_PLAYERS
from dicebox.envs.own import OwnEncoding
from dicebox.games import new
from dicebox.spec.encoding import Feature
from dicebox.spec.registry import coach_of, spec_of

Observation = NDArray[np.int32]


def check_render_mode(mode: str | None, modes: Sequence[str]) -> str | None:
    return mode and one_of(Message("render mode"), mode, modes)


def refuse_options(options: object) -> None:
    if options:
        raise SetupError(
            "reset() takes no options, not {value}: give them when you make the environment",
            value=quote(options),
        )


class Episodes:
    """`game` is the one under way. `actions` are the moves, and `features` name the observation."""

    def __init__(self, kind: str, players: int, regret: bool, options: dict[str, Any]) -> None:
        fixed = load() if (load := spec_of(kind).encoding) else None
        count = whole_number(Message("the number of players"), players, 1, MAX_PLAYERS)
        if options.keys() & {"seed", "bots"}:
            raise SetupError("an environment has no bots, and takes its seed in reset()")
        if options.get("house_rules"):
            raise SetupError("an environment is played by the standard rules")
        names = [f"player_{seat}" for seat in range(count)]
        self._opening: Game = new(kind, names, **{**(fixed.defaults if fixed else {}), **options})
        if why := self._opening.why_endless:
            raise SetupError("bots alone would never end this game: {why}", why=why)
        self._encoding = fixed or OwnEncoding(self._opening)
        self.game, self._regret = self._opening, regret
        self.actions = tuple(self._encoding.actions(self.game))
        self.features = tuple(feature.name for feature in self._features(0))
        self._numbers = {move: number for number, move in enumerate(self.actions)}
        self._goal = coach_of(self.game).natural_goal(self.game)

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each action that the player to move may take."""
        mask = np.zeros(len(self.actions), np.int8)
        mask[self._legal_actions()] = 1
        return mask

    def _legal_actions(self) -> list[int]:
        return [self._numbers[action] for action in self._encoding.standing_for(self.game)]

    def _features(self, seat: int) -> list[Feature]:
        game, count = self.game, len(self.game.players)
        to_move = count if game.seat is None else (game.seat - seat) % count
        common = [Feature("seat", seat, count), Feature("to move", to_move, count)]
        return [*common, *self._encoding.features(game, seat)]

    def _box(self) -> spaces.Space[Any]:
        _names, _values, highs, lows = map(np.array, zip(*self._features(0), strict=True))
        return spaces.Box(lows, highs, dtype=np.int32)

    def _observation(self, seat: int) -> Observation:
        return np.array([feature.value for feature in self._features(seat)], np.int32)

    def _movers_info(self) -> dict[str, Any]:
        info: dict[str, Any] = {"action_mask": self.action_masks()}
        if self._regret:
            figures = coach_of(self.game).move_values(self.game, self._goal)
            regret = np.full(len(self.actions), np.inf)
            worth = direction(self.game, self._goal) * np.array(figures.values)
            regret[self._legal_actions()] = max(worth, default=0) - worth
            info |= {"regret": regret, "regret_error": figures.error}
        return info

    def _begin(self, rng: np.random.Generator) -> None:
        self.game = self._opening.reseed(rng.bytes(16).hex())

    def _play(self, action: object) -> list[float]:
        """Each seat's reward: its share of the win where there are rivals, and else its points."""
        number, before = as_integer(action), self.game
        if number is None or not 0 <= number < len(self.actions):
            raise not_a_move(action)
        move = self._encoding.standing_for(before).get(self.actions[number], self.actions[number])
        game = self.game = before.play(move)
        if self._goal == "win":
            return [(name in game.winners) / max(1, len(game.winners)) for name in game.players]
        sign = direction(game, self._goal)
        return [
            float(sign * (now - was))
            for now, was in zip(game.standing, before.standing, strict=True)
        ]
