"""The Decathlon's coach, as `dicebox.spec.coach.Coach` describes it.

"points" is the expected final total of points, in the Championship too. "win" is exact for two
players, and an estimate with an error for more, or where house rules would take minutes to solve.
"""

from collections.abc import Iterable

from dicebox.core.move import Move
from dicebox.games.decathlon.coach import curves, points, tables, winning
from dicebox.games.decathlon.coach.batches import batch_size, playouts
from dicebox.games.decathlon.coach.choosing import best_move
from dicebox.games.decathlon.coach.models import contents
from dicebox.games.decathlon.coach.reasons import why
from dicebox.games.decathlon.coach.slips import habit
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.games.decathlon.rules.position import Contest
from dicebox.spec.coach import Figures, Goal

__all__ = [
    "batch_size",
    "best_move",
    "best_play",
    "duel_is_exact",
    "event_distribution",
    "habit",
    "move_values",
    "natural_goal",
    "playouts",
    "seat_values",
    "total_distribution",
    "weighs",
    "why",
]


def natural_goal(game: Decathlon) -> Goal:
    return "win" if len(game.players) > 1 else "points"


def seat_values(game: Decathlon, goal: Goal) -> Figures:
    if goal == "points":
        return Figures(points.seat_values(game))
    return Figures(winning.seat_values(game), winning.error(game))


def move_values(game: Decathlon, goal: Goal) -> Figures:
    contest = game.position.current
    if contest is None:
        return Figures(())
    if not isinstance(contest, Contest):
        seats = seat_values(game, goal)
        return Figures((seats.values[contest.seat],), seats.error)
    if goal == "points":
        return Figures(points.move_values(game, contest))
    return Figures(winning.move_values(game, contest), winning.error(game))


def weighs(game: Decathlon, move: Move) -> bool:
    return True


def duel_is_exact(events: tuple[str, ...], scoring: str) -> bool:
    """Whether two players' chances are exact with these events to come. It solves nothing.

    >>> duel_is_exact(("long-jump", "discus"), "points")
    True
    """
    return curves.within_reach(contents(events), scoring)


def event_distribution(key: str) -> dict[int, float]:
    """The chance of each result under best solo play. No mark counts 0.

    >>> round(event_distribution("hurdles")[30], 4)
    0.0004
    """
    return total_distribution([key])


def total_distribution(events: Iterable[str]) -> dict[int, float]:
    """The chance of each total of these events under best solo play.

    >>> max(total_distribution(["hurdles", "discus"]))
    60
    """
    lowest, chances = tables.total(events)
    return {total: chance for total, chance in enumerate(chances.tolist(), lowest) if chance}


def best_play(game: Decathlon) -> dict[int, float]:
    """The distribution of the final total of points under best solo play."""
    return total_distribution(game.options.events)
