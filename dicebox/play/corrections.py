"""Putting a throw or a mark right in a match. The game changes only when all is settled."""

from collections.abc import Sequence
from contextlib import suppress

from dicebox.core.corrections import Correction, LaterMove, replace_move, that_matter
from dicebox.core.errors import IllegalMove
from dicebox.core.game import Game
from dicebox.core.move import Move
from dicebox.play.match import Match
from dicebox.play.typed import typed_faces, typed_mark


def correctable(game: Game, index: int) -> int | None:
    """The move at `index` if it can be corrected, or the throw that it kept dice from."""
    index -= game.history[index].move.verb == "keep"
    record = game.history[index]
    return index if record.dice or record.move.verb in ("mark", "foul") else None


def typed_correction(game: Game, index: int, text: str) -> Correction[Game]:
    """The correction of the throw or the mark at `index` to what was typed."""
    before, record = game.rewind(index), game.history[index]
    if not record.dice:
        return replace_move(game, index, before.play(typed_mark(text)))
    faces, move = typed_faces(text, sides := before.sides_due(record.move)), record.move
    if len(faces) != len(sides) and len(before.handful(move)) == 1:
        with suppress(IllegalMove):  # where the player chooses how many dice to throw
            move = before.check(Move("roll", number=len(faces), note=move.note))
    return replace_move(game, index, before.play(move, faces))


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
