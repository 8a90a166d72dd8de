"""The value of any position, from a table that holds only the waiting player's."""

from attrs import frozen

from dicebox.games.galilee.coach.layout import ROUTES, THROWS, layout_for, offered
from dicebox.games.galilee.coach.store import table_of
from dicebox.games.galilee.coach.values import BoardValues, payoff
from dicebox.games.galilee.rules.board import Cell
from dicebox.games.galilee.rules.game import Galilee, Options
from dicebox.games.galilee.rules.trip import GOAL, travel
from dicebox.spec.coach import Goal


@frozen
class Spot:
    """A position as the player to move sees it."""

    cell: Cell
    score: int
    rival: Cell
    rival_score: int
    over: bool = False

    @classmethod
    def of(cls, game: Galilee, seat: int) -> "Spot":
        pawns, standing = game.position.pawns, game.standing
        return cls(pawns[seat], standing[seat], pawns[1 - seat], standing[1 - seat], game.over)


@frozen
class Lookahead:
    options: Options
    table: BoardValues

    @classmethod
    def of(cls, game: Galilee, goal: Goal) -> "Lookahead":
        return cls(game.options, table_of(layout_for(game), game.options.choose_left, goal))

    def after(self, spot: Spot, route: int) -> Spot:
        """The rival's spot, once the mover has gone by this route."""
        trip = travel(self.options.board, spot.cell, spot.rival, *ROUTES[route])
        score = trip.score_after(spot.score)
        return Spot(spot.rival, spot.rival_score, trip.end, score, trip.capture or score >= GOAL)

    def waiter(self, spot: Spot) -> float:
        """The value for the player who is not to move."""
        if spot.over:
            return payoff(self.table.goal, spot.rival_score, spot.score)
        return self.table.waiting(spot.rival, spot.rival_score, spot.cell, spot.score)

    def mover(self, spot: Spot) -> float:
        """The value for the player about to throw."""
        if spot.over:
            return payoff(self.table.goal, spot.score, spot.rival_score)
        routes = [self.waiter(self.after(spot, route)) for route in range(len(ROUTES))]
        offers = (offered(dice, self.options.choose_left) for dice in THROWS)
        return sum(max(routes[first], routes[second]) for first, second in offers) / len(THROWS)

    def choices(self, spot: Spot, loose: tuple[int, ...]) -> list[Spot]:
        """Where each of the game's moves leads, when a throw awaits the choice."""
        return [self.after(spot, route) for route in dict.fromkeys(offered(loose, True))]
