"""Sharing the tab among the cast, the throw and the odds. The fight comes first."""

from collections.abc import Callable

from attrs import frozen

from dicebox import Sixes
from dicebox.analysis.results import Advice
from dicebox.core.language import _
from dicebox.games.sixes import text
from dicebox.games.sixes.rounds import rounds
from dicebox.pages.words import verdict
from dicebox_tui.tabs.coaching import paint_hint
from dicebox_tui.tabs.sixes.odds import paint_odds
from dicebox_tui.tabs.sixes.panels import foe_columns, paint_foes, paint_heroes
from dicebox_tui.tabs.sixes.pool import outcome_span, paint_actions, thrown_dice
from dicebox_tui.tabs.sixes.spending import Spending
from dicebox_tui.ui.canvas import Canvas, Span
from dicebox_tui.ui.dice import LARGE_HEIGHT, SMALL_HEIGHT, Die, draw_dice, tumbling_dice
from dicebox_tui.ui.themes import seat_ink

BORDER = 2
ROUND_THE_DICE = BORDER + 2  # with a line above the dice, and one below
THROW_ROWS = SMALL_HEIGHT + ROUND_THE_DICE
ODDS_ROWS, CHART_ROWS = 4, 14


@frozen(kw_only=True)
class SceneView:
    """A scene, with what is being chosen on this screen and what a click may do."""

    game: Sixes
    pool: int
    unthrown: list[Die] | None  # shown in place of the last throw
    frames_left: int
    turn: list[Span]
    hint: Advice | None
    spending: Spending
    my_turn: bool
    digits: bool
    call: Callable[[str], object] | None


def paint_scene(canvas: Canvas, view: SceneView) -> None:
    game, width = view.game, canvas.width
    split = width // 2
    foes = -(-len(game.position.foes) // foe_columns(game, width - split))
    heroes, helped = len(text.heroes(game)), len({boon.hero for boon in game.boons})
    rows = max(heroes, foes, min(heroes + helped, canvas.height - THROW_ROWS - ODDS_ROWS))
    cast, throw = _heights(canvas.height, rows, bool(view.hint))
    paint_heroes(canvas.part(0, 0, split, cast), game, view.call)
    paint_foes(canvas.part(split, 0, width, cast), game, view.spending.aimed_at, view.spending.aim)
    _paint_throw(canvas.part(0, cast, width, throw), view)
    rest = canvas.below(cast + throw)
    if view.hint:
        paint_hint(rest, game, view.hint)
    else:
        paint_odds(rest, game, view.pool, None if game.endless or game.over else rounds(game))


def _heights(height: int, rows: int, hinted: bool) -> tuple[int, int]:
    """The cast's and the throw's. The odds shrink to a line, then the dice to digits."""
    cast, throw = rows + BORDER, THROW_ROWS
    least = ODDS_ROWS if hinted else 1
    if cast + throw + least > height:
        cast = min(cast, height - least - ROUND_THE_DICE - 1)
        return cast, height - cast - least
    spare = height - cast - throw - ODDS_ROWS
    if spare < CHART_ROWS - ODDS_ROWS:
        return cast + max(0, spare), throw
    spare -= CHART_ROWS - ODDS_ROWS
    larger = min(spare, max(LARGE_HEIGHT - SMALL_HEIGHT, spare // 2))
    return cast + spare - larger, throw + larger


def _paint_throw(canvas: Canvas, view: SceneView) -> None:
    """Dice that are thrown stand under the name of their thrower, and the next turn below them."""
    game = view.game
    rule = _("base rule") if game.options.rule == "base" else ""
    inside = canvas.frame(text.round_name(game.round), rule)
    last_row = inside.below(inside.height - 1)
    if view.unthrown is not None and not game.over:
        inside.write(0, 0, *view.turn)
        draw_dice(inside.part(0, 1, inside.width, inside.height - 2), view.unthrown)
        return
    if thrower := text.thrower(game):
        name = thrower, f"bold {seat_ink(game.players.index(thrower))}"
        read = [] if view.frames_left else [("  ", "text"), outcome_span(game)]
        inside.write(0, 0, ("▶ " if game.effects else "  ", "accent"), name, *read)
    dice = tumbling_dice(game.dice, view.frames_left) if view.frames_left else thrown_dice(game)
    draw_dice(inside.part(0, 1, inside.width, inside.height - 2), dice)
    if game.over:
        last_row.centre(0, (f"★ {verdict(game)} ★", "bold gold"))
    elif game.effects:
        paint_actions(last_row, game, view.spending if view.my_turn else None, view.digits)
    else:
        marker, name, *prompt = view.turn
        last_row.write(0, 0, marker, name, *(prompt or [(f"  {_('is next')}", "accent")]))
