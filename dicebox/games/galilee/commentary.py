"""What a commentator says of Galilée: where each die leads, and why the game ended."""

from dicebox.core.language import _
from dicebox.core.move import Move
from dicebox.games.galilee.rules.game import Galilee
from dicebox.games.galilee.rules.trip import CAPTURE_POINTS, GOAL
from dicebox.games.galilee.text import consequences, heading


def rule(game: Galilee) -> str:
    return _(
        "The game ends at {goal} points, or when a pawn lands on the other: +{points}.",
        goal=GOAL,
        points=CAPTURE_POINTS,
    )


def offer(game: Galilee, move: Move) -> str:
    trip = game.play(move).position.trip
    assert trip is not None
    score = game.scores[str(game.turn)]
    outcome = _("Blocked.") if trip.blocked else " ".join(consequences(trip, score))
    return f"{_('Go {heading}.', heading=heading(trip))} {outcome}".strip()


def ending(game: Galilee) -> str:
    trip, name = game.position.trip, game.history[-1].player
    if trip is not None and trip.capture:
        return _("A capture ends the game, and the higher score wins.")
    return _("{name} is the first to reach {goal}.", name=name, goal=GOAL)


def stakes(game: Galilee) -> str:
    return ""


def is_decided(game: Galilee) -> bool:
    return False
