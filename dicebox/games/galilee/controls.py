"""Playing Galilée by clicking."""

from collections.abc import Mapping

from dicebox.core.move import ROLL, Move
from dicebox.games.galilee import text
from dicebox.games.galilee.commentary import offer
from dicebox.games.galilee.html import UNTHROWN
from dicebox.games.galilee.rules.game import Galilee
from dicebox.pages.controls import Click, Controls, Hand, Target, move_button


def controls(game: Galilee, hand: Hand) -> Controls:
    moves, only = game.moves, len(game.moves) == 1
    if loose := game.position.loose:
        meanings: dict[Target, Move] = {p: Move("left", (face,)) for p, face in enumerate(loose)}
    else:
        meanings = dict.fromkeys((UNTHROWN, *range(len(game.dice))), ROLL)
    words = text.label if only else offer
    return Controls(
        [move_button(m, words(game, m), hand, primary=only) for m in moves],
        {target: Click("play", str(m), text.label(game, m)) for target, m in meanings.items()},
    )


def compose(game: Galilee, value: str, hand: Hand, fields: Mapping[str, str]) -> str:
    return value
