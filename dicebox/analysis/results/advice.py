"""What the coach says of one position."""

from collections.abc import Iterator, Mapping, Sequence
from typing import overload

from attrs import frozen

from dicebox.analysis.results.wording import accuracy, figure, goal_name, move_name
from dicebox.core.game import Game
from dicebox.core.language import _, percent
from dicebox.core.move import Move
from dicebox.pages.blocks import BEST, MUTED, Meter
from dicebox.pages.report import Columns, Page, Report, TextTable, by_column
from dicebox.spec.coach import Goal

TIE = 1e-9


@frozen
class Option:
    """A legal move, and what the game is worth to the mover after it.

    >>> import dicebox
    >>> game = dicebox.new("decathlon", ["Ada"], events=["hurdles"]).play("roll", [1, 1, 2, 2, 3])
    >>> best, other = dicebox.advise(game)
    >>> best.move, other.move, other.value
    (<Move roll>, <Move keep>, 9.0)
    """

    move: Move
    value: float


@frozen(repr=False)
class Advice(Report, Sequence[Option]):
    """Every legal move, best first. `error` is 0 if the values are exact.

    >>> import dicebox
    >>> game = dicebox.new("sixes", ["Kai"], foes={"Guard": 1}).play("roll", dice=[6, 1, 1, 1])
    >>> advice = dicebox.advise(game)
    >>> advice[0], advice.exact
    (Option(move=<Move hit Guard>, value=1.0), True)
    """

    indexed = prints_title = False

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

    def page(self, game: Game | None = None) -> Page:
        """Given the `game` that it is about, it names the moves in words."""
        if not self:
            return Page(_("Finished"), [self.why])
        rows = [[move_name(option.move, game), figure(option.value, self.goal)] for option in self]
        meters = list(map(self._meter, self))
        table = TextTable([[_("Move"), goal_name(self.goal)], *rows], meters=meters)
        title = _("Advice for {name}", name=self.player)
        return Page(title, [table], accuracy(self.error, self.goal), self.why)

    def _meter(self, option: Option) -> Meter:
        cost, most = self._cost(option), self._cost(self[-1])
        if cost <= TIE:
            return Meter(1, BEST, _("best"))
        # The bars span the options, with room left of the worst: they show gaps, and not sizes.
        sign = "-" if option.value < self[0].value else "+"
        return Meter(1 - 0.8 * cost / most, MUTED, f"{sign}{figure(cost, self.goal)}")

    def _cost(self, option: Option) -> float:
        return abs(self[0].value - option.value)  # in some games, the lowest score is the best

    def columns(self) -> Columns:
        rows = [(str(o.move), o.value, self._cost(o), self.error) for o in self]
        return by_column(("move", "value", "cost", "error"), rows)


@frozen(eq=False, repr=False)
class Chances(Report, Mapping[str, float]):
    """Each player's chance to win, a shared win split evenly. `error` is 0 if they are exact.

    >>> import dicebox
    >>> dicebox.chances(dicebox.new("galilee", ["Ada", "Bo"], order="seats"))
    <Chances: Ada 0.4969, Bo 0.5031>
    """

    prints_title = False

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

    def page(self, game: Game | None = None) -> Page:
        """Given the `game` that it is about, it shows the scores too."""
        rows = [["", goal_name("win")], *([name, percent(chance)] for name, chance in self.items())]
        if game is not None:
            for row, score in zip(rows, [_("Score"), *game.standing], strict=True):
                row.insert(1, str(score))
        meters = [Meter(chance, seat) for seat, chance in enumerate(self.values())]
        table = TextTable(rows, meters=meters)
        return Page(_("Who will win?"), [table], accuracy(self.error, "win"))

    def columns(self) -> Columns:
        rows = [(name, chance, self.error) for name, chance in self.items()]
        return by_column(("player", "chance", "error"), rows)


def _estimated(error: float) -> str:
    return f"; estimated, error {error:.2g}" if error else ""
