"""Galilée in sentences, for a screen reader. Cells count from 1, clockwise from the top."""

from dicebox.core.language import _
from dicebox.core.move import Move
from dicebox.games.galilee import text
from dicebox.games.galilee.rules.board import CIRCLE, SQUARE, SWAMP
from dicebox.games.galilee.rules.game import Galilee
from dicebox.games.galilee.rules.trip import GOAL
from dicebox.pages.words import named_figures


def chapter(game: Galilee) -> list[str]:
    aim = _(
        "Land on squares to reach {goal} points first. A capture ends the game, and the higher "
        "score wins.",
        goal=GOAL,
    )
    return [aim]


def situation(game: Galilee) -> str:
    if not game.position.lineup.settled:
        return _("The highest die starts.")
    return " ".join(_pawn(game, name) for name in game.players)


def label(game: Galilee, move: Move) -> str:
    trip = game.play(move).position.trip if move.verb == "left" else None
    if trip is None:
        return text.label(game, move)
    outcomes = text.consequences(trip, game.scores[str(game.turn)])
    return ". ".join([text.heading(trip), *(outcome.rstrip(".") for outcome in outcomes)])


def sheet(game: Galilee) -> list[str]:
    signs = {_("squares"): SQUARE, _("swamps"): SWAMP, _("circles"): CIRCLE}
    rings = [
        named_figures(
            _("The {ring} ring, of {count} cells", ring=text.ring_name(ring), count=len(cells)),
            {name: _places(cells, sign) for name, sign in signs.items() if sign in cells},
        )
        for ring, cells in enumerate(game.options.board)
    ]
    return [*(_pawn(game, name) for name in game.players), *rings * (not game.over)]


def _places(cells: str, sign: str) -> str:
    return " ".join(str(place) for place, cell in enumerate(cells, 1) if cell == sign)


def _pawn(game: Galilee, name: str) -> str:
    ring, place = game.pawns[name]
    return _(
        "{name} has {score}, on cell {cell} of the {ring} ring.",
        name=name,
        score=game.scores[name],
        cell=place + 1,
        ring=text.ring_name(ring),
    )
