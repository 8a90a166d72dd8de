"""Playing the Decathlon by clicking."""

from collections.abc import Mapping

from dicebox.core.language import _
from dicebox.core.move import ROLL
from dicebox.games.decathlon import text
from dicebox.games.decathlon.commentary import offer
from dicebox.games.decathlon.html import UNTHROWN
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.games.decathlon.tray import keeping, live_tray
from dicebox.pages.controls import Click, Controls, Hand, Target, move_button
from dicebox.pages.markup import Content, flags, tag

PICKED = "picked"


def controls(game: Decathlon, hand: Hand) -> Controls:
    if game.moves[0].faces and len(game.moves) > 1:
        return _choosing_dice(game, hand)
    counted, only = [move for move in game.moves if move.number], len(game.moves) == 1
    words = text.label if only else offer
    plain = [
        move_button(move, words(game, move), hand, primary=only)
        for move in game.moves
        if not move.number
    ]
    # On a narrow page, the options stay together.
    buttons: list[Content] = [plain if only else tag("span.choice", plain)]
    if counted:
        numbers = [move_button(move, move.number, hand) for move in counted]
        buttons.insert(0, tag("span.choice", tag("span", _("Dice for the jump:")), numbers))
    rolling: dict[Target, Click] = {UNTHROWN: Click("play", str(ROLL), text.label(game, ROLL))}
    return Controls(buttons, rolling if ROLL in game.moves else {})


def _choosing_dice(game: Decathlon, hand: Hand) -> Controls:
    lying = live_tray(game)
    targets: dict[Target, Click] = {
        place: Click("pick", str(place), str(face), place in hand.picked)
        for place, face in enumerate(lying.loose)
        if face not in lying.forbidden
    }
    move = keeping(game, hand.picked)
    look = f".button{flags(primary=move in game.moves, best=move == hand.best)}"
    keep = Click("play", PICKED).button(look, (offer if hand.picked else text.label)(game, move))
    return Controls(keep, targets, fields=tag("span.aside", _("Click the dice to keep.")))


def compose(game: Decathlon, value: str, hand: Hand, fields: Mapping[str, str]) -> str:
    return str(keeping(game, hand.picked)) if value == PICKED else value
