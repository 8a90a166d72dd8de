"""Values in words, the same in every front end."""

from dicebox.core.game import Game
from dicebox.core.language import _, decimal, percent
from dicebox.core.move import Move
from dicebox.pages.blocks import MoveCell
from dicebox.spec.coach import Goal
from dicebox.spec.registry import narrator


def figure(value: float, goal: Goal, *, signed: bool = False) -> str:
    """A value as people read it: points, or a chance to win."""
    return percent(value, 1, signed=signed) if goal == "win" else decimal(value, 2, signed=signed)


def goal_name(goal: Goal) -> str:
    return _("Chance to win") if goal == "win" else _("Expected score")


def accuracy(error: float, goal: Goal) -> str:
    """Whether figures are exact, and if not, how far off they may be."""
    if not error:
        return _("Exact.")
    smallest = 0.001 if goal == "win" else 0.01
    return _("Estimate, typical error {error}.", error=figure(max(error, smallest), goal))


def move_name(move: Move, position: Game | None) -> str:
    """In words if the position is known, and else in notation."""
    return MoveCell.of(move) if position is None else narrator(position.kind).label(position, move)
