"""The game on a tab, and what this screen may do with it."""

from collections.abc import Callable, Sequence

from attrs import evolve

from dicebox import Game, Move
from dicebox.aids import HINTS, REAL_DICE, tagged, take_back


class Match:
    """A game played at this keyboard.

    A tab shows `game`, and changes it only through these methods, which may raise a
    `DiceboxError`. A table on the server overrides them to ask the referee, and calls `publish`
    when the answer comes.
    """

    runs_bots = True  # whether this screen plays the bots' moves
    allows_undo = True
    allows_hints = True
    allows_typed_dice = True
    allows_chances = True

    def __init__(self, game: Game) -> None:
        self.game = game
        self.watchers: list[Callable[[Game], None]] = []

    def publish(self, game: Game) -> None:
        self.game = game
        for watcher in self.watchers:
            watcher(game)

    def controls(self, name: str) -> bool:
        """Whether this keyboard moves for the player."""
        return name not in self.game.bots

    @property
    def my_turn(self) -> bool:
        return self.game.turn is not None and self.controls(self.game.turn)

    def play(self, move: Move | str, dice: Sequence[int] | None = None) -> None:
        self.publish(self.game.play(move, dice))

    def undo(self) -> None:
        self.publish(take_back(self.game, self.game.bots))

    def note_hint(self) -> None:
        if HINTS not in self.game.tags:
            self.publish(tagged(self.game, HINTS))

    @property
    def real_dice(self) -> bool:
        """Whether people type the faces of their throws."""
        return REAL_DICE in self.game.tags

    def toggle_real_dice(self) -> None:
        self.publish(evolve(self.game, tags=self.game.tags ^ {REAL_DICE}))
