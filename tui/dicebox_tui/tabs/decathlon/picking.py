"""What the player is choosing: which dice to keep, or how many to vault with."""

from attrs import define, field

from dicebox import Decathlon, Move
from dicebox.decathlon.tray import live_tray


@define
class Picking:
    game: Decathlon
    selected: set[int] = field(factory=set)
    cursor: int = 0
    count: int | None = None  # of dice, once the player has changed it

    def __attrs_post_init__(self) -> None:
        self.cursor = next(iter(self.keepable), 0)

    @property
    def chooses_dice(self) -> bool:
        return any(move.faces for move in self.game.moves)

    @property
    def counts(self) -> list[int]:
        return [move.number for move in self.game.moves if move.number is not None]

    @property
    def loose(self) -> tuple[int, ...]:
        return live_tray(self.game).loose if self.chooses_dice else ()

    @property
    def keepable(self) -> list[int]:
        faces = {face for move in self.game.moves for face in move.faces}
        return [place for place, face in enumerate(self.loose) if face in faces]

    @property
    def move(self) -> Move | None:
        """The move that the choice so far makes."""
        if self.count is not None:
            return Move("roll", number=self.count)
        return live_tray(self.game).keeping(self.selected) if self.selected else None

    def toggle(self, place: int) -> None:
        """Select a die or put it back. The rules raise `IllegalMove` if it cannot be kept."""
        self.cursor = place
        if place not in self.selected:
            self.game.check(live_tray(self.game).keeping(self.selected | {place}))
        self.selected ^= {place}

    def select_all(self) -> None:
        largest = max(self.game.moves, key=lambda move: (len(move.faces), -sum(move.faces)))
        most = set(live_tray(self.game).places_of(largest))
        self.selected = set() if self.selected == most else most

    def step(self, by: int) -> None:
        self.cursor = (self.cursor + by) % len(self.loose)

    def set_count(self, count: int) -> None:
        self.count = self.game.check(Move("roll", number=count)).number
