"""Order of play: by standing, with ties rolled off."""

from collections.abc import Sequence

from attrs import field, frozen

from dicebox.core.dice import Dice
from dicebox.core.move import Move

ORDERS = ("roll", "seats")

Seats = tuple[int, ...]


def ranked(seats: Sequence[int], values: Sequence[int]) -> tuple[Seats, ...]:
    """Seats grouped by equal value, highest first."""
    return tuple(
        tuple(seat for seat, value in zip(seats, values, strict=True) if value == level)
        for level in sorted(set(values), reverse=True)
    )


def by_rank(standing: Sequence[int]) -> Seats:
    """The seats from the highest standing down, ties going by seat."""
    return tuple(sorted(range(len(standing)), key=standing.__getitem__, reverse=True))


@frozen
class Lineup:
    """The seats placed so far, and the groups behind them, the first of which is rolling off."""

    order: Seats
    waiting: tuple[Seats, ...] = ()
    rolls: Dice = ()
    throwers: Seats = field(default=(), eq=False, repr=False)  # a seat for each die so far

    @classmethod
    def by_standing(cls, standing: Sequence[int], order: str) -> "Lineup":
        if order == "seats":
            return cls(by_rank(standing))
        return cls._placing((), ranked(range(len(standing)), standing))

    @classmethod
    def _placing(cls, order: Seats, groups: tuple[Seats, ...], throwers: Seats = ()) -> "Lineup":
        while groups and len(groups[0]) == 1:
            order, groups = order + groups[0], groups[1:]
        return cls(order, groups, (), throwers)

    @property
    def settled(self) -> bool:
        return not self.waiting

    @property
    def seat(self) -> int:
        """Who rolls next, while the order is not settled."""
        return self.waiting[0][len(self.rolls)]

    @property
    def rolled(self) -> dict[int, int]:
        """The die of each seat that has rolled for the tie being settled."""
        return dict(zip(self.waiting[0], self.rolls, strict=False)) if self.waiting else {}

    def dice_due(self, move: Move) -> int:
        return 1

    def after(self, face: int) -> "Lineup":
        tied, rolls = self.waiting[0], (*self.rolls, face)
        throwers = (*self.throwers, self.seat)
        if len(rolls) < len(tied):
            return Lineup(self.order, self.waiting, rolls, throwers)
        return self._placing(self.order, ranked(tied, rolls) + self.waiting[1:], throwers)
