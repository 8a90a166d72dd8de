"""The game on a tab, and what this screen may do with it."""

from collections.abc import Callable, Mapping, Sequence

from attrs import evolve

from dicebox import Game, Move
from dicebox.analysis.bots import refuse_endless
from dicebox.core.history import History
from dicebox.saves.aids import HINTS, REAL_DICE, UNDO, aided, stood_in, tagged, take_back

SCORE_PAD = "score-pad"  # the tag of a game whose players type marks in place of faces


def rematch(game: Game) -> Game:
    """The same players, options and way of throwing, with fresh dice and no aids."""
    return evolve(game.rewind(0).reseed(), tags=game.tags & {REAL_DICE, SCORE_PAD})


class Match:
    """A game played at this keyboard.

    A tab shows `game`, and changes it only through these methods, which may raise a
    `DiceboxError`. A table on the server overrides them to ask the referee, and calls `publish`
    when the answer comes.
    """

    runs_bots = True  # whether this screen plays the bots' moves
    directs = True  # whether it makes the moves of a game master, which use no turn
    allows_undo = True
    allows_hints = True
    allows_typed_dice = True
    allows_chances = True
    marks_default = True  # whether the rule-of-thumb move is marked, for Enter to take

    def __init__(self, game: Game) -> None:
        self.game = game
        self.watchers: list[Callable[[Game], None]] = []
        self._on_pad = SCORE_PAD in game.tags
        # Each pairs a history with the game to go back to from there.
        self._undone: list[tuple[History, Game]] = []
        self._corrected: list[tuple[History, Game]] = []

    @property
    def allows_changes(self) -> bool:
        """Whether the game is this keyboard's alone: to correct, redo, reseat and play again."""
        return self.runs_bots and self.allows_undo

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
        """Take back the last correction if no move has followed it, and else the last move."""
        now = self.game
        earlier = self._restored(self._corrected) or take_back(now, now.bots)
        self._undone.append((earlier.history, now))
        self.publish(earlier)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone) and self._undone[-1][0] is self.game.history

    def redo(self) -> None:
        self.publish(self._restored(self._undone) or self.game)

    def _restored(self, stack: list[tuple[History, Game]]) -> Game | None:
        if not stack or stack[-1][0] is not self.game.history:
            return None
        game = stack.pop()[1]
        bots = {name: bot for name, bot in self.game.bots.items() if name in game.players}
        return evolve(game.with_bots(bots), tags=self.game.tags)

    def correct(self, corrected: Game) -> None:
        """Go on from this game with a throw put right. Dropping moves counts as undoing them."""
        self._corrected.append((corrected.history, self.game))
        shorter = len(corrected.history) < len(self.game.history)
        self.publish(tagged(corrected, UNDO) if shorter else corrected)

    def seat_bots(self, bots: Mapping[str, str]) -> None:
        game = self.game.with_bots(bots)
        refuse_endless(game, game.bots)
        taken_back = self.game.bots.keys() - game.bots.keys()
        self.publish(stood_in(game, taken_back & {record.player for record in game.history}))

    def note_hint(self) -> None:
        self.note_aid(HINTS)

    def note_aid(self, aid: str) -> None:
        if (game := aided(self.game, aid)) is not self.game:
            self.publish(game)

    @property
    def real_dice(self) -> bool:
        """Whether people type the faces of their throws."""
        return REAL_DICE in self.game.tags

    def toggle_real_dice(self) -> None:
        self.publish(evolve(self.game, tags=self.game.tags ^ {REAL_DICE}))

    @property
    def score_pad(self) -> bool:
        """Whether they type only the mark of each attempt."""
        return self.real_dice and self._on_pad

    def toggle_score_pad(self) -> None:
        self._on_pad = not self.score_pad
        if not self.real_dice:
            self.toggle_real_dice()
        if self.allows_changes:
            tags = self.game.tags - {SCORE_PAD}
            self.publish(evolve(self.game, tags=tags | {SCORE_PAD} if self._on_pad else tags))
