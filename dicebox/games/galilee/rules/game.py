"""A whole game of Galilée."""

from collections.abc import Hashable

from attrs import frozen

from dicebox.core.corrections import ROLL_OFF, Slot
from dicebox.core.dice import Dice, spell
from dicebox.core.errors import IllegalMove, Message
from dicebox.core.game import Game
from dicebox.core.lineup import Lineup
from dicebox.core.move import ROLL, Move, not_a_move, read_faces
from dicebox.core.options import (
    Counts,
    declare,
    head_starts,
    order_of_play,
    starting_standing,
    switch,
)
from dicebox.games.galilee.rules.board import (
    DEFAULT_BOARD,
    SAVED_RING,
    Board,
    Cell,
    circles,
    read_board,
)
from dicebox.games.galilee.rules.trip import GOAL, Trip, locked, travel


@frozen
class Options:
    board: Board = declare(
        "lines",
        DEFAULT_BOARD,
        lambda board, _players: read_board(board),
        choices={DEFAULT_BOARD: Message("dicebox's own board")},
        most=2,
        pattern=SAVED_RING,
        label=Message("Board"),
        help=Message("Galilée: a board's two rings, or its name."),
        example="OUTER,INNER",
    )
    order: str = order_of_play()
    choose_left: bool = switch(
        "choose_left",
        off=Message("published: the dice fall as they fall"),
        on=Message("dicebox's house rule: choose the left die"),
        label=Message("Rule"),
        leads=True,
        help=Message("Galilée: dicebox's house rule."),
    )
    scores: Counts = head_starts(range(GOAL))


@frozen
class Position:
    pawns: tuple[Cell, ...]
    standing: tuple[int, ...]
    lineup: Lineup
    seat: int | None
    loose: Dice = ()  # under the house rule, a throw that awaits the choice
    trip: Trip | None = None  # set if the last move was one
    trips: int = 0  # by both players


def _next_to_move(lineup: Lineup) -> int:
    return lineup.order[0] if lineup.settled else lineup.seat


class Galilee(Game):
    """Charles-É. Jean's Galilée, for two players.

    >>> import dicebox
    >>> game = dicebox.new("galilee", ["Ada", "Bo"], order="seats").play("roll", dice=[2, 3])
    >>> game.pawns, game.scores
    ({'Ada': (0, 3), 'Bo': (0, 10)}, {'Ada': 10, 'Bo': 0})
    """

    __slots__ = ()
    kind = "galilee"
    seats = range(2, 3)
    options_type = Options

    options: Options
    position: Position

    @classmethod
    def opening(cls, players: tuple[str, ...], options: Options) -> Position:
        standing = starting_standing(options.scores, players)
        lineup = Lineup.by_standing((0, 0), options.order)  # a head start does not decide it
        return Position(circles(options.board), standing, lineup, _next_to_move(lineup))

    @property
    def pawns(self) -> dict[str, Cell]:
        """Each player's ring (0 outer, 1 inner) and cell."""
        return dict(zip(self.players, self.position.pawns, strict=True))

    @property
    def seat(self) -> int | None:
        return self.position.seat

    @property
    def standing(self) -> tuple[int, ...]:
        return self.position.standing

    @property
    def why_endless(self) -> Message | None:
        if not self.over and locked(self.options.board, *self.position.pawns):
            return Message("the pawns can no longer meet or score")
        return None

    @property
    def moves(self) -> tuple[Move, ...]:
        if self.over:
            return ()
        return tuple(Move("left", (face,)) for face in sorted(set(self.position.loose))) or (ROLL,)

    @property
    def key(self) -> Hashable:
        at = self.position
        if at.seat is None:
            return at.standing
        roll_off = None if at.lineup.settled else at.lineup.rolls
        return at.pawns, at.standing, at.seat, roll_off, tuple(sorted(at.loose))

    @property
    def slot(self) -> Slot:
        at = self.position
        return Slot(0, at.trips // 2 if at.lineup.settled else ROLL_OFF, at.seat)

    def tells_dice_apart(self, move: Move) -> bool:
        return not self.options.choose_left

    def dice_due(self, move: Move) -> int:
        if move.verb != "roll":
            return 0
        return 2 if self.position.lineup.settled else 1

    def _read(self, verb: str, rest: str) -> Move:
        loose = self.position.loose
        if verb == "roll" and not rest:
            if loose:
                raise IllegalMove("choose the left die first")
            return ROLL
        if verb != "left" or not self.options.choose_left:
            raise not_a_move(verb, rest)
        if not loose:
            raise IllegalMove("roll the dice first")
        move = Move(verb, read_faces(rest))
        if move not in self.moves:
            raise IllegalMove("name one die of the throw {dice}", dice=spell(loose))
        return move

    def advance(self, move: Move, dice: Dice) -> Position:
        at = self.position
        if not at.lineup.settled:
            lineup = at.lineup.after(dice[0])
            return Position(at.pawns, at.standing, lineup, _next_to_move(lineup))
        if move.verb == "left":
            return self._after_trip(move.faces[0], sum(at.loose) - move.faces[0])
        if self.options.choose_left:
            return Position(at.pawns, at.standing, at.lineup, at.seat, dice, trips=at.trips)
        return self._after_trip(*dice)

    def _after_trip(self, left: int, right: int) -> Position:
        seat = self.seat
        assert seat is not None
        pawns, standing = list(self.position.pawns), list(self.standing)
        trip = travel(self.options.board, pawns[seat], pawns[1 - seat], left, right)
        pawns[seat], standing[seat] = trip.end, trip.score_after(standing[seat])
        following = None if trip.capture or standing[seat] >= GOAL else 1 - seat
        lineup, trips = self.position.lineup, self.position.trips + 1
        return Position(tuple(pawns), tuple(standing), lineup, following, (), trip, trips)
