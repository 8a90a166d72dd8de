"""What the analysis asks of each game. A game's `coach` module answers it."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Literal, Protocol, runtime_checkable

from attrs import frozen

from dicebox.core.errors import Message
from dicebox.core.game import G_contra
from dicebox.core.move import Move

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Goal = Literal["points", "win"]
GOALS: tuple[Goal, ...] = ("points", "win")


@frozen
class Figures:
    """Values in some stated order. `error` is 0 if they are exact, else their typical error."""

    values: tuple[float, ...]
    error: float = 0.0


@frozen(eq=False)
class Playouts:
    """Final scores where some games, marked in `stalled`, locked up and can never end."""

    scores: "NDArray[np.signedinteger]"
    stalled: "NDArray[np.bool_]"
    gains: "NDArray[np.signedinteger] | None" = None  # by event left, game and seat: the engine's
    won: "NDArray[np.bool_] | None" = None  # by game and seat, if not the highest scores


class Coach(Protocol[G_contra]):
    """A value is an expected final score for "points", and a chance to win for "win".

    None of these reads the game's seed. A question with no answer in a game, such as the chance to
    win an endless scene, raises a `SetupError` that says why. Work that takes more than a moment
    begins with `work.announce()`, by which the app knows to do it in the background.
    Where a game's lowest score wins, the best value for "points" is the lowest.
    """

    def natural_goal(self, game: G_contra) -> Goal:
        """What a player of this game cares for: "win" where there are rivals."""

    def seat_values(self, game: G_contra, goal: Goal) -> Figures:
        """Each seat's value, in any position, finished or not, if all play well from here."""

    def move_values(self, game: G_contra, goal: Goal) -> Figures:
        """The mover's value after each of `game.moves`, before any dice that it throws."""

    def best_move(self, game: G_contra, goal: Goal) -> Move:
        """A move of the best value; always the same one in the same position.

        Where the values are estimates, it may go by rougher ones than `move_values` gives.
        """

    def weighs(self, game: G_contra, move: Move) -> bool:
        """Whether one of `game.moves` can be a mistake, and is not a matter of taste."""

    def why(self, game: G_contra, goal: Goal, played: Move | None = None) -> str:
        """A line in the current language on why the best move beats `played`, or the next best."""

    def habit(self, game: G_contra, move: Move, best: Move) -> Message:
        """The sort of mistake that `move` is, such as "stopping too soon"."""

    def playouts(
        self, game: G_contra, bots: Sequence[str], count: int, rng: "np.random.Generator"
    ) -> "NDArray[np.signedinteger] | Playouts | None":
        """Final scores, `count` rows by seats, for a built-in bot in each seat.

        `None` means that no batch kernel covers the case, and the engine must play them.
        """

    def batch_size(self, game: G_contra, bots: Sequence[str]) -> int:
        """How many games one call of `playouts` should take on: under a second's work."""

    def best_play(self, game: G_contra) -> Mapping[int, float] | None:
        """The distribution of a whole game's score under best solo play, if it has one."""


@runtime_checkable
class SlowCoach(Protocol[G_contra]):
    """A coach whose `expert` is too slow for a simulation in some games."""

    def default_bot(self, game: G_contra) -> str:
        """The bot for a seat that has none."""
