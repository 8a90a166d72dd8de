"""Exact advice for Galilée. Only solving a new board and batch playouts load NumPy.

Under the house rule, "points" is the most a player can expect against a rival who plays to win.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from dicebox.analysis.results.wording import figure
from dicebox.core.dice import FACES
from dicebox.core.errors import Message
from dicebox.core.language import _
from dicebox.core.lineup import Lineup
from dicebox.core.move import Move
from dicebox.games.galilee.coach.lookahead import Lookahead, Spot
from dicebox.games.galilee.coach.values import payoff
from dicebox.games.galilee.rules.game import Galilee
from dicebox.games.galilee.text import heading
from dicebox.spec.coach import Figures, Goal, Playouts

if TYPE_CHECKING:
    from numpy.random import Generator


def natural_goal(game: Galilee) -> Goal:
    return "win"


def best_play(game: Galilee) -> None:
    return None


def seat_values(game: Galilee, goal: Goal) -> Figures:
    if game.seat is None:
        first, second = game.standing
        return Figures((payoff(goal, first, second), payoff(goal, second, first)))
    ahead = Lookahead.of(game, goal)
    values = [0.0, 0.0]
    for seat, chance in _next_movers(game).items():
        spot, loose = Spot.of(game, seat), game.position.loose
        if loose:
            chosen = ahead.choices(spot, loose)[game.moves.index(best_move(game, "win"))]
            values[seat] = max(move_values(game, goal).values)
            values[1 - seat] = ahead.mover(chosen)
        else:
            values[seat] += chance * ahead.mover(spot)
            values[1 - seat] += chance * ahead.waiter(spot)
    return Figures(tuple(values), ahead.table.error)


def move_values(game: Galilee, goal: Goal) -> Figures:
    if game.seat is None:
        return Figures(())
    if not game.position.loose:
        figures = seat_values(game, goal)
        return Figures((figures.values[game.seat],), figures.error)
    ahead = Lookahead.of(game, goal)
    choices = ahead.choices(Spot.of(game, game.seat), game.position.loose)
    return Figures(tuple(map(ahead.waiter, choices)), ahead.table.error)


def best_move(game: Galilee, goal: Goal) -> Move:
    values = move_values(game, goal).values
    return game.moves[values.index(max(values))]


def weighs(game: Galilee, move: Move) -> bool:
    return True


def habit(game: Galilee, move: Move, best: Move) -> Message:
    after, otherwise = game.play(move), game.play(best)
    if after.scores[str(game.turn)] < otherwise.scores[str(game.turn)]:
        return Message("passing up points")
    return Message("going the worse way round")


def why(game: Galilee, goal: Goal, played: Move | None = None) -> str:
    if not game.position.lineup.settled:
        return _("Roll to see who starts.")
    if not game.position.loose:
        if game.options.choose_left:
            return _("Roll first: the choice comes once you see the dice.")
        return _("There is nothing to choose: roll.")
    if len(game.moves) == 1:
        return _("A double leaves no choice.")
    values, best = move_values(game, goal).values, best_move(game, goal)
    if min(values) == max(values):
        return _("Both ways are worth the same.")
    if figure(min(values), goal) == figure(max(values), goal):
        return _("Both ways are worth almost the same.")
    (other,) = (move for move in game.moves if move != best)
    after = game.play(best)
    assert after.position.trip is not None
    return _(
        "Going {heading} {reason}: {best} against {other}.",
        heading=heading(after.position.trip),
        reason=_merit(str(game.turn), after, game.play(other)),
        best=figure(max(values), goal),
        other=figure(min(values), goal),
    )


def batch_size(game: Galilee, bots: Sequence[str]) -> int:
    return 50_000


def playouts(game: Galilee, bots: Sequence[str], count: int, rng: "Generator") -> Playouts:
    from dicebox.games.galilee.coach.whole_games import play

    return play(game, _next_movers(game), bots, count, rng)


def _merit(name: str, after: Galilee, otherwise: Galilee) -> str:
    trip, other_trip = after.position.trip, otherwise.position.trip
    assert trip is not None and other_trip is not None
    if name in after.winners:
        return _("wins the game") if len(after.winners) == 1 else _("shares the win")
    if after.endless:
        return _("locks the pawns up, so that nobody wins")
    if (otherwise.over or otherwise.endless) and not after.over:
        return _("keeps the game going")
    if trip.capture:
        return _("takes the points of a capture")
    if trip.square and not other_trip.square:
        return _("lands on a square")
    if other_trip.swamp and not trip.swamp and after.scores[name] > otherwise.scores[name]:
        return _("keeps out of the swamp")
    if trip.blocked:
        return _("is blocked, and your pawn is best where it stands")
    return _("leaves your pawn better placed")


def _next_movers(game: Galilee) -> dict[int, float]:
    """Each seat's chance of making the next trip: a certainty, once the roll-off is over."""
    lineup = game.position.lineup
    if lineup.settled:
        return {} if game.seat is None else {game.seat: 1.0}
    first = _chance_to_start(lineup)
    return {0: first, 1: 1 - first}


def _chance_to_start(lineup: Lineup) -> float:
    """The first seat's."""
    if lineup.settled:
        return float(lineup.order[0] == 0)
    if not lineup.rolls:
        return 0.5
    return sum(_chance_to_start(lineup.after(face)) for face in FACES) / len(FACES)
