"""The figures of a review: each player's choices, and what they and the dice came to."""

from collections.abc import Iterator, Mapping

from attrs import field, frozen

from dicebox.core.dice import Dice
from dicebox.core.errors import Message
from dicebox.core.game import Game
from dicebox.core.language import _
from dicebox.core.move import Move
from dicebox.spec.coach import Goal
from dicebox.spec.registry import event_title

PARTS = ("start", "luck", "decisions", "rivals", "result")
VISIBLE: dict[Goal, float] = {"points": 0.0051, "win": 0.00051}  # less than this shows as 0
COARSE = {"points": 1.0, "win": 0.05}  # an error that can pass for a mistake


@frozen
class Decision:
    """A choice among several moves. `game.rewind(index)` is the position that it was made in.

    `dice` is the throw that the player faced or, between throws, the dice kept. In a Decathlon,
    `total` is the worth of the dice kept so far, or `None` at a `bar`; elsewhere it is their score.

    >>> import dicebox
    >>> game = dicebox.new("decathlon", ["Ada"], events=["hurdles"]).play("roll", [1, 1, 2, 2, 3])
    >>> (choice,) = dicebox.review(game.play("keep"))["Ada"].choices
    >>> choice.index, choice.move, choice.best
    (1, <Move keep>, <Move roll>)
    """

    index: int
    player: str
    move: Move
    best: Move
    cost: float
    event: str | None = None
    dice: Dice = ()
    total: int | None = None
    bar: int | None = None

    @property
    def where(self) -> str:
        """The event's name in the current language, with the height of its bar."""
        name = event_title(self.event) if self.event else ""
        return name if self.bar is None else f"{name} ({self.bar})"


@frozen(repr=False)
class Account:
    """One player's part: `start + luck + decisions + rivals == result`, exactly.

    `luck` is what the player's own dice gave, `decisions` (never above 0) what their choices cost,
    and `rivals` all the rest: the others' dice and choices, typed marks, and a scene's story.
    `values[i]` is what the game was worth to them after `i` moves. `percentile` ranks a finished
    total against best play.

    >>> import dicebox
    >>> game = dicebox.new("decathlon", ["Ada"], events=["hurdles"]).play("roll", [1, 1, 2, 2, 3])
    >>> dicebox.review(game.play("keep"))["Ada"].result
    9.0
    """

    start: float
    luck: float
    decisions: float
    rivals: float
    result: float
    values: tuple[float, ...]
    choices: tuple[Decision, ...]
    percentile: float | None = None

    @property
    def mistakes(self) -> tuple[Decision, ...]:
        """The choices that cost something, costliest first."""
        return _costliest(self.choices)

    def __repr__(self) -> str:
        return f"<Account: {', '.join(f'{p} {getattr(self, p):z.3f}' for p in PARTS)}>"


@frozen
class Circumstances:
    """The game reviewed. With no `rivals` and no `marks`, a `rivals` part is a scene's story."""

    rivals: bool = True
    marks: bool = False
    over: bool = True
    players: int = 0
    bots: tuple[str, ...] = ()
    below_zero: bool = False  # whether points are counted so, because the lowest score wins

    @property
    def heading(self) -> str:
        if self.marks:
            return _("Marks, rivals") if self.rivals else _("Marks")
        return _("Rivals") if self.rivals else _("Story and party")


@frozen(eq=False, repr=False)
class Accounts(Mapping[str, Account]):
    """What a `Review` holds, apart from the ways to show it."""

    _accounts: Mapping[str, Account]
    game: Game
    goal: Goal
    chances: Mapping[str, tuple[float, ...]]
    error: float = 0.0
    chances_error: float = 0.0
    circumstances: Circumstances = field(factory=Circumstances)
    habits: Mapping[int, Message] = field(factory=dict)  # by the index of a mistake
    grades: Mapping[str, tuple[float | None, float]] = field(factory=dict)  # before, and after

    @property
    def exact(self) -> bool:
        """Whether the accounts are computed, and not estimated."""
        return not self.error

    @property
    def mistakes(self) -> tuple[Decision, ...]:
        """Everyone's choices that cost something, costliest first."""
        return _costliest(tuple(choice for part in self.values() for choice in part.choices))

    @property
    def visible_mistakes(self) -> tuple[Decision, ...]:
        """Those whose cost neither shows as 0 nor is lost in a coarse estimate's error."""
        return tuple(slip for slip in self.mistakes if slip.cost >= least_cost(self))

    def __getitem__(self, name: str) -> Account:
        return self._accounts[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._accounts)

    def __len__(self) -> int:
        return len(self._accounts)


def _costliest(choices: tuple[Decision, ...]) -> tuple[Decision, ...]:
    costly = (choice for choice in choices if choice.cost)
    return tuple(sorted(costly, key=lambda choice: (-choice.cost, choice.index)))


def least_cost(review: Accounts) -> float:
    return review.error if review.error > COARSE[review.goal] else VISIBLE[review.goal]
