"""The coach's view of one position."""

from dicebox.analysis.results import Advice, Chances, Option
from dicebox.core.checks import one_of
from dicebox.core.errors import Message
from dicebox.core.game import Game, check_game
from dicebox.core.language import _
from dicebox.core.move import Move
from dicebox.spec.coach import GOALS, Figures, Goal
from dicebox.spec.registry import coach_of, spec_of

CROWD = 16  # the work of following everyone's chance to win grows as the square of their number


def default_goal(game: Game, followed: int) -> Goal:
    """The win where there are rivals, unless a crowd of players is followed."""
    return coach_of(game).natural_goal(game) if followed <= CROWD else "points"


def direction(game: Game, goal: Goal) -> int:
    """1 where a higher value is better, and -1 where a lower one is."""
    return -1 if goal == "points" and spec_of(game.kind).lowest_wins() else 1


def best_by(figures: Figures, game: Game, goal: Goal) -> Move:
    """The coach's best move, unless these estimates of the moves' values put another above it."""
    best, sign = coach_of(game).best_move(game, goal), direction(game, goal)
    worth = {move: sign * value for move, value in zip(game.moves, figures.values, strict=True)}
    return max((best, *worth), key=worth.__getitem__) if figures.error else best


def check_goal(goal: object) -> Goal:
    return GOALS[GOALS.index(one_of(Message("goal"), goal, GOALS))]


def advise(game: Game, goal: Goal | None = None) -> Advice:
    """Every legal move, best first, each with its `move` and `value`; none once the game is over.

    For "points", a value is the mover's expected final score. For "win", it is the mover's chance
    to win, a shared win split evenly. The default is that of `review`: "win" for 2 to 16 rivals.

    >>> import dicebox
    >>> game = dicebox.new("decathlon", ["Ada"], events=["hurdles"])
    >>> advice = advise(game.play("roll", dice=[6, 5, 4, 3, 2]))
    >>> [(str(option.move), round(option.value, 2)) for option in advice]
    [('roll', 21.01), ('keep', 20.0)]
    """
    players = len(check_game(game).players)
    aim = default_goal(game, players) if goal is None else check_goal(goal)
    return advise_against(game, aim, None)


def advise_against(game: Game, goal: Goal, played: Move | None) -> Advice:
    """The advice, whose reason sets the best move against the one `played`."""
    coach = coach_of(game)
    if game.turn is None:
        return Advice((), "", goal, _("The game is over."))
    figures = coach.move_values(game, goal)
    best, sign = best_by(figures, game, goal), direction(game, goal)
    options = map(Option, game.moves, map(float, figures.values))
    ranked = sorted(options, key=lambda option: (option.move != best, -sign * option.value))
    return Advice(tuple(ranked), game.turn, goal, coach.why(game, goal, played), figures.error)


def chances(game: Game) -> Chances:
    """Each player's chance to win if all play to win, a shared win split evenly.

    >>> import dicebox
    >>> game = dicebox.new("galilee", ["Ada", "Bo"], order="seats").play("roll", dice=[2, 3])
    >>> round(chances(game)["Ada"], 2)
    0.54
    """
    figures = coach_of(check_game(game)).seat_values(game, "win")
    return Chances(dict(zip(game.players, map(float, figures.values), strict=True)), figures.error)
