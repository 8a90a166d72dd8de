"""The tutor, who speaks up between a costly choice and its dice."""

from dicebox.core.game import Game
from dicebox.core.move import Move
from dicebox.decathlon.rules.game import Decathlon
from dicebox.decathlon.text import label
from dicebox.language import _, decimal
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
    if not isinstance(game, Decathlon) or (lost := cost(game, legal)) < COSTLY:
        return None
    return _(
        "“{move}” gives away {points} points on average.",
        move=label(game, legal),
        points=decimal(lost),
    )
