"""A session's game while it is still text, which costs no game's rules and no replay."""

import json
from functools import cached_property

from attrs import field, frozen

from dicebox.core.game import Game
from dicebox.saves.saved_game import SavedGame, replay
from dicebox.saves.strict import structure


@frozen
class UnreadGame:
    """One of a kind that this dicebox does not know stays so, and is written as it was found."""

    kind: str
    text: str  # JSON, laid out for a session's file
    format: int  # of the file that held it
    place: str = field(eq=False)  # in that file, for errors
    journal: bytes = b""  # the lines that take it further, if they could not be replayed

    @cached_property
    def game(self) -> Game:
        """Raises a `SaveError` if it is damaged."""
        return replay(structure(json.loads(self.text), SavedGame, self.place), self.place)
