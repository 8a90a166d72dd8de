"""The thrown pool, and the actions that its effects can buy."""

from collections.abc import Sequence
from functools import partial

from attrs import evolve

from dicebox import Sixes
from dicebox.core.language import _, plural
from dicebox.games.sixes.rules.notation import ACTIONS
from dicebox.games.sixes.rules.pool import CRITICAL, TWIST, WOUND, Pool, Sort
from dicebox.games.sixes.rules.throw import EFFECT_FACE, SUCCESS_FACE, Outcome, ThrownPool, tells
from dicebox.games.sixes.text import reading, sort_tag
from dicebox_tui.tabs.sixes.spending import Spending, action_name
from dicebox_tui.ui.canvas import Canvas, Span, span_width
from dicebox_tui.ui.dice import Die, Look

OUTCOME_INKS = {
    Outcome.CRITICAL: "accent",
    Outcome.SUCCESS: "good",
    Outcome.COMPLICATION: "good",
    Outcome.OPPORTUNITY: "primary",
    Outcome.FAILURE: "bad",
    Outcome.DISASTER: "bad",
}


def outcome_span(game: Sixes, throw: ThrownPool) -> Span:
    return reading(throw, game.options.rule), f"bold {OUTCOME_INKS[throw.outcome]}"


def of_their_sorts(dice: Sequence[Die], pool: Pool) -> list[Die]:
    """Each with its shape, and with the name of its sort unless it has a caption."""
    return [
        evolve(
            die, sides=sort.sides, starred=sort == CRITICAL, caption=die.caption or sort_tag(sort)
        )
        for die, sort in zip(dice, pool.sorts, strict=True)
    ]


def thrown_dice(game: Sixes, throw: ThrownPool) -> list[Die]:
    dice, unspent = [], game.effects
    lost = game.options.rule == "sixes" and not throw.effects("sixes")
    for sort, face in zip(throw.pool.sorts, throw.dice, strict=True):
        if sort in (TWIST, WOUND):
            dice.append(_pointed_die(sort, face))
        elif face != EFFECT_FACE or lost:
            dice.append(Die(face, Look.LOOSE if face >= SUCCESS_FACE else Look.DULL))
        elif unspent:
            dice.append(Die(face, Look.LIT, f"◆ {_('effect')}", "accent"))
            unspent -= 1
        else:
            dice.append(Die(face, Look.LIT, "◆"))
    return of_their_sorts(dice, throw.pool)


def _pointed_die(sort: Sort, face: int) -> Die:
    if not tells(sort, face):
        return Die(face, Look.DULL)
    look = Look.FOUL if sort == WOUND else Look.SELECTED
    return Die(face, look, f"{sort_tag(sort)}!", look.value[2])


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
