"""A board being drawn, which may not be playable yet, and the cell that is being set."""

from attrs import evolve, frozen

from dicebox.core.checks import whole_number
from dicebox.core.errors import Message, SetupError
from dicebox.core.language import _, explained
from dicebox.games.galilee.rules.board import (
    PLAIN,
    RING_LENGTHS,
    SQUARE,
    Board,
    Cell,
    circles,
    read_board,
)
from dicebox.games.galilee.rules.trip import locked


@frozen
class Draft:
    board: Board
    cursor: Cell = (0, 0)

    @classmethod
    def blank(cls, length: int) -> "Draft":
        ring = PLAIN * _checked(length)
        return cls((ring, ring))

    @property
    def length(self) -> int:
        return len(self.board[0])

    def turned(self, by: int) -> "Draft":
        """With the cursor so many cells clockwise."""
        return evolve(self, cursor=(self.cursor[0], (self.cursor[1] + by) % self.length))

    def crossed(self) -> "Draft":
        return evolve(self, cursor=(1 - self.cursor[0], self.cursor[1]))

    def typed(self, sign: str) -> "Draft":
        """Set the cell and go on, as in writing: round the outer ring, then round the inner."""
        return self._set(sign)._along(1)

    def erased(self) -> "Draft":
        return self._along(-1)._set(PLAIN)

    def longer(self) -> "Draft":
        """With a pair of plain cells before the cursor."""
        _checked(self.length + 1)
        place = self.cursor[1]
        outer, inner = (ring[:place] + PLAIN + ring[place:] for ring in self.board)
        return evolve(self, board=(outer, inner))

    def shorter(self) -> "Draft":
        """Without the pair of cells at the cursor."""
        _checked(self.length - 1)
        place = self.cursor[1]
        outer, inner = (ring[:place] + ring[place + 1 :] for ring in self.board)
        return evolve(self, board=(outer, inner)).turned(0)

    @property
    def fault(self) -> str | None:
        """Why the board cannot be played, if it cannot."""
        try:
            read_board(self.board)
        except SetupError as error:
            return explained(error)
        if locked(self.board, *circles(self.board)):
            return _("With no square and a circle on each ring, the pawns can never meet.")
        return None

    @property
    def traps(self) -> list[int]:
        """Where squares face each other: two pawns there lock the game up."""
        pairs = zip(*self.board, strict=True)
        return [place for place, pair in enumerate(pairs) if pair == (SQUARE, SQUARE)]

    def _set(self, sign: str) -> "Draft":
        signs, at = "".join(self.board), self.cursor[0] * self.length + self.cursor[1]
        signs = signs[:at] + sign + signs[at + 1 :]
        return evolve(self, board=(signs[: self.length], signs[self.length :]))

    def _along(self, by: int) -> "Draft":
        at = self.cursor[0] * self.length + self.cursor[1] + by
        return evolve(self, cursor=divmod(at % (2 * self.length), self.length))


def _checked(length: int) -> int:
    return whole_number(Message("the cells of a ring"), length, RING_LENGTHS[0], RING_LENGTHS[-1])
