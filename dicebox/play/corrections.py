"""Putting a throw or a mark right in a match. The game changes only when all is settled."""

from collections.abc import Sequence

from dicebox.core.corrections import Correction, LaterMove, that_matter
from dicebox.core.game import Game
from dicebox.core.move import Move
from dicebox.play.match import Match


class CorrectionDraft(Match):
    """A corrected game in which someone must play again before the later moves can follow."""

    runs_bots = allows_undo = allows_hints = allows_chances = directs = False

    def __init__(self, correction: Correction[Game]) -> None:
        super().__init__(correction.game)
        self.waiting = correction.waiting
        self.fallen: list[LaterMove] = []

    @property
    def dropped(self) -> tuple[LaterMove, ...]:
        """The later moves that are lost if the correction ends here."""
        return that_matter([*self.fallen, *self.waiting])

    def controls(self, name: str) -> bool:
        return True

    def play(self, move: Move | str, dice: Sequence[int] | None = None) -> None:
        resumed = Correction(self.game, (), self.waiting).resumed(self.game.play(move, dice))
        self.waiting = resumed.waiting
        self.fallen += resumed.fallen
        self.publish(resumed.game)
