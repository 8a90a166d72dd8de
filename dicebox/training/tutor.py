"""The tutor, who speaks up between a costly choice and its dice."""

from dicebox.core.game import Game
from dicebox.core.language import _, decimal
from dicebox.core.move import Move
from dicebox.spec.registry import narrator, spec_of
from dicebox.training.measure import cost

COSTLY = 1.0  # points


def objection(game: Game, move: Move | str) -> str | None:
    """What a costly Decathlon move would give away, in a sentence that hides the best move.

    >>> import dicebox
    >>> game = dicebox.new("decathlon", ["Ada"], events=["hurdles"])
    >>> game = game.play("roll", dice=[1, 1, 2, 2, 3])
    >>> objection(game, "keep"), objection(game, "roll")
    ('“Keep” gives away 12.0 points on average.', None)
    """
    legal = game.check(move)
    if not spec_of(game.kind).graded or (lost := cost(game, legal)) < COSTLY:
        return None
    return _(
        "“{move}” gives away {points} points on average.",
        move=narrator(game.kind).label(game, legal),
        points=decimal(lost),
    )
