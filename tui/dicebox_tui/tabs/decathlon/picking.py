"""What the player is choosing: an option, which dice to keep, or how many to vault with."""

from collections.abc import Iterable

from attrs import define

from dicebox import Decathlon, Move
from dicebox.games.decathlon.tray import keeping, places_of, sensible_keeps, to_pick
from dicebox.play.match import Match


@define
class Picking:
    match: Match
    game: Decathlon
    typed: list[int]  # with real dice, the faces to keep
    option: Move | None = None  # once the player has moved among the options
    count: int | None = None  # of dice, once the player has changed it
    cursor: int = 0

    @classmethod
    def start(cls, match: Match, game: Decathlon, typed: list[int]) -> "Picking":
        picking = cls(match, game, typed)
        match.picked = frozenset()
        picking.cursor = next(iter(picking.keepable), 0)
        return picking

    @property
    def chooses_dice(self) -> bool:
        return bool(self.loose)

    @property
    def counts(self) -> list[int]:
        return [move.number for move in self.game.moves if move.number is not None]

    @property
    def loose(self) -> tuple[int, ...]:
        return to_pick(self.game)

    @property
    def keepable(self) -> list[int]:
        faces = {face for move in self.game.moves for face in move.faces}
        return [place for place, face in enumerate(self.loose) if face in faces]

    @property
    def selected(self) -> frozenset[int]:
        if self.typed and self.chooses_dice:
            return places_of(self.game, keep_of(self.typed))
        return self.match.picked

    @property
    def move(self) -> Move | None:
        """The move that the choice so far makes."""
        if self.count is not None:
            return Move("roll", number=self.count)
        return keeping(self.game, self.selected) if self.selected else self.option

    @property
    def most(self) -> Move:
        """The keep of as many dice as can be kept."""
        return sensible_keeps(self.game)[-1]

    def options(self) -> list[Move]:
        """The moves that ↑ and ↓ go through. Of the many keeps, those that no other outdoes."""
        if self.chooses_dice:
            shown = {*sensible_keeps(self.game), self.move}
            return [move for move in self.game.moves if move in shown]
        return list(self.game.moves)

    def choose(self, move: Move) -> None:
        self._select(places_of(self.game, move))
        self.option, self.count = (None if move.faces else move), move.number

    def toggle(self, place: int) -> None:
        """Select a die or put it back. The rules raise `IllegalMove` if it cannot be kept."""
        self.cursor = place
        self._select(self.selected)
        self.match.pick(place)

    def _select(self, places: frozenset[int]) -> None:
        self.match.picked = places
        self.typed.clear()

    def step(self, by: int) -> None:
        self.cursor = (self.cursor + by) % len(self.loose)

    def set_count(self, count: int) -> None:
        self.count = self.game.check(Move("roll", number=count)).number
        del self.typed[count:]


def keep_of(faces: Iterable[int]) -> Move:
    return Move("keep", tuple(sorted(faces)))
