"""The best move."""

from dicebox.core.errors import IllegalMove
from dicebox.core.move import Move
from dicebox.games.decathlon.coach import points, winning
from dicebox.games.decathlon.coach.places import Moment, moment_of, options_of
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.games.decathlon.rules.position import Contest
from dicebox.spec.coach import Goal
from dicebox_kernels.decathlon.arrays import Floats, Ints
from dicebox_kernels.decathlon.choice import best_option


def best_move(game: Decathlon, goal: Goal) -> Move:
    """Equal chances go to the move with more points, and equal points to the better mark."""
    contest, moves = game.position.current, game.moves
    if not moves:
        raise IllegalMove("the game is over")
    if len(moves) == 1 or not isinstance(contest, Contest):
        return moves[0]
    moment = moment_of(game)
    return moves[int(choose(moment, options_of(contest, moment.plan), goal))]


def choose(moment: Moment, options: Ints, goal: Goal) -> Ints:
    """The number of the best option, along the last axis."""
    return best_option(criteria(moment, options, goal))


def criteria(moment: Moment, options: Ints, goal: Goal) -> list[Floats]:
    """What decides among options: each criterion breaks the ties of the one before it."""
    for_points = points.criteria(moment, options)
    return [winning.node_chances(moment)[options], *for_points] if goal == "win" else for_points
