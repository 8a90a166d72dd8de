"""What any face says around the moves. A function gives "" when there is nothing to say."""

from collections.abc import Mapping

from dicebox.core.game import Game
from dicebox.core.language import _
from dicebox.core.move import Move
from dicebox.spec.contracts import Commentator
from dicebox.spec.registry import narrator, spec_of

AS_GOOD_AS_WON = 0.995  # the chance from which a bar reads 100%


def _commentator(game: Game) -> Commentator[Game] | None:
    load = spec_of(game.kind).commentator
    return load() if load else None


def offer(game: Game, move: Move) -> str:
    """A move as an option: what it does and what it risks, but not whether it is good.

    >>> import dicebox
    >>> game = dicebox.new("decathlon", ["Ada"], events=["shot-put"]).play("roll", [5])
    >>> [offer(game, move) for move in game.moves]
    ['Roll: a 1 fouls', 'Stop on 5']
    """
    if len(game.moves) > 1 and move in game.moves and (commentator := _commentator(game)):
        return commentator.offer(game, move)
    return narrator(game.kind).label(game, move)


def rule(game: Game) -> str:
    """What a newcomer must know to play from here, in a sentence or two."""
    commentator = _commentator(game)
    return commentator.rule(game) if commentator else ""


def stakes(game: Game) -> str:
    """What the player to move needs, such as "26 to win"."""
    commentator = _commentator(game)
    return commentator.stakes(game) if commentator and not game.over else ""


def ending(game: Game) -> str:
    """Why a game is over, where the scores do not show it."""
    commentator = _commentator(game)
    return commentator.ending(game) if commentator and game.over else ""


def new_leader(before: Game, game: Game) -> str:
    """Who has taken the lead between two positions, from somebody else."""
    was, leaders = _leaders(before), _leaders(game)
    if game.over or len(leaders) > 1 or leaders == was or len(set(before.standing)) == 1:
        return ""
    return _("{name} takes the lead!", name=leaders[0]) if _commentator(game) else ""


def _leaders(game: Game) -> list[str]:
    return [name for name, score in game.scores.items() if score == max(game.standing)]


def is_decided(game: Game, chances: Mapping[str, float] | None = None) -> bool:
    """Whether the winner of an unfinished game is certain or, by `chances`, as good as certain."""
    commentator = _commentator(game)
    if commentator is None or game.over or len(game.players) < 2:
        return False
    return commentator.is_decided(game) or max((chances or {"": 0}).values()) >= AS_GOOD_AS_WON
