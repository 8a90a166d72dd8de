"""The thrown pool, and the actions that its effects can buy."""

from functools import partial

from dicebox import Sixes
from dicebox.core.language import _, plural
from dicebox.games.sixes.rules.notation import ACTIONS
from dicebox.games.sixes.rules.pool import EFFECT_FACE, SUCCESS_FACE, Outcome, outcome_of
from dicebox.games.sixes.text import reading
from dicebox_tui.tabs.sixes.spending import Spending, action_name
from dicebox_tui.ui.canvas import Canvas, Span, span_width
from dicebox_tui.ui.dice import Die, Look

OUTCOME_INKS = {Outcome.FAILURE: "bad", Outcome.SUCCESS: "good", Outcome.CRITICAL: "accent"}


def outcome_span(game: Sixes) -> Span:
    return reading(game.dice, game.options.rule), f"bold {OUTCOME_INKS[outcome_of(game.dice)]}"


def thrown_dice(game: Sixes) -> list[Die]:
    dice, unspent = [], game.effects
    for face in game.dice:
        if face != EFFECT_FACE:
            dice.append(Die(face, Look.LOOSE if face >= SUCCESS_FACE else Look.DULL))
        elif unspent:
            dice.append(Die(face, Look.LIT, f"◆ {_('effect')}", "accent"))
            unspent -= 1
        else:
            dice.append(Die(face, Look.LIT, "◆"))
    return dice


def paint_actions(canvas: Canvas, game: Sixes, spending: Spending | None, digits: bool) -> None:
    """With no `spending`, someone else is choosing. `digits` numbers the actions."""
    left = (plural("{count} effect", "{count} effects", game.effects) + " ", "bold accent")
    legal = {move.verb for move in game.moves}
    buttons = [
        (f"{f' {number}' * digits} {action_name(action)} ", action)
        for number, action in enumerate(ACTIONS, 1)
    ]
    if spending is None:
        canvas.centre(0, left)
        return
    x = canvas.write(max(0, (canvas.width - span_width([left, *buttons])) // 2), 0, left)
    for text, action in buttons:
        canvas.target(x, 0, len(text), 1, partial(spending.spend, action))
        if action == spending.action:
            x = canvas.put(x, 0, f"▶{text[1:]}", "bold ground on accent")
        else:
            x = canvas.put(x, 0, text, "text" if action in legal else "faint")
