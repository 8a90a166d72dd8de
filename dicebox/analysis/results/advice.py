"""What the coach says of one position."""

from collections.abc import Iterator, Mapping, Sequence
from typing import overload

from attrs import frozen

from dicebox.analysis.coach import Goal
from dicebox.analysis.results.wording import accuracy, figure, goal_name
from dicebox.core.display import Drawable, Tabular
from dicebox.core.move import Move
from dicebox.language import _, percent
from dicebox.text import align


@frozen
class Option:
    """A legal move, and what the game is worth to the mover after it."""

    move: Move
    value: float


@frozen(repr=False)
class Advice(Drawable, Tabular, Sequence[Option]):
    """Every legal move, best first. `error` is 0 if the values are exact.

    >>> import dicebox
    >>> game = dicebox.new("sixes", ["Kai"], foes={"Guard": 1}).play("roll", dice=[6, 1, 1, 1])
    >>> advice = dicebox.advise(game)
    >>> advice[0], advice.exact
    (Option(move=<Move hit Guard>, value=1.0), True)
    """

    options: tuple[Option, ...]
    player: str
    goal: Goal
    why: str
    error: float = 0.0

    @property
    def exact(self) -> bool:
        """Whether the values are computed, and not estimated."""
        return not self.error

    @overload
    def __getitem__(self, index: int) -> Option: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Option, ...]: ...
    def __getitem__(self, index: int | slice) -> Option | tuple[Option, ...]:
        return self.options[index]

    def __len__(self) -> int:
        return len(self.options)

    def __repr__(self) -> str:
        shown = [f"{option.move} {option.value:.3f}" for option in self[:3]]
        shown += ["..."] * (len(self) > 3)
        return f"<Advice for {self.goal}: {', '.join(shown)}{_estimated(self.error)}>"

    def __str__(self) -> str:
        if not self.options:
            return self.why
        rows = [[str(option.move), figure(option.value, self.goal)] for option in self]
        table = align([[_("Move"), goal_name(self.goal)], *rows])
        return "\n".join([*table, self.why, accuracy(self.error, self.goal)])


@frozen(eq=False, repr=False)
class Chances(Drawable, Tabular, Mapping[str, float]):
    """Each player's chance to win, a shared win split evenly. `error` is 0 if they are exact.

    >>> import dicebox
    >>> dicebox.chances(dicebox.new("galilee", ["Ada", "Bo"], order="seats"))
    <Chances: Ada 0.4969, Bo 0.5031>
    """

    _chances: Mapping[str, float]
    error: float = 0.0

    @property
    def exact(self) -> bool:
        """Whether the chances are computed, and not estimated."""
        return not self.error

    def __getitem__(self, name: str) -> float:
        return self._chances[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    def __hash__(self) -> int:
        return hash(frozenset(self.items()))

    def __repr__(self) -> str:
        shown = ", ".join(f"{name} {chance:.4f}" for name, chance in self.items())
        return f"<Chances: {shown}{_estimated(self.error)}>"

    def __str__(self) -> str:
        rows = [[name, percent(chance)] for name, chance in self.items()]
        return "\n".join([*align([["", goal_name("win")], *rows]), accuracy(self.error, "win")])


def _estimated(error: float) -> str:
    return f"; estimated, error {error:.2g}" if error else ""
