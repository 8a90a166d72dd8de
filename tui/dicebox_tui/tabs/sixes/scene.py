"""Sharing the tab among the cast, the throw and the odds. The fight comes first."""

from collections.abc import Callable

from attrs import frozen

from dicebox import Sixes
from dicebox.analysis.results import Advice
from dicebox.core.language import _
from dicebox.games.sixes import text
from dicebox.games.sixes.rounds import rounds
from dicebox.games.sixes.rules.pool import Pool
from dicebox.pages.words import verdict
from dicebox_tui.tabs.coaching import paint_hint
from dicebox_tui.tabs.sixes.odds import paint_odds
from dicebox_tui.tabs.sixes.panels import foe_columns, paint_foes, paint_heroes
from dicebox_tui.tabs.sixes.pool import outcome_span, paint_actions, thrown_dice
from dicebox_tui.tabs.sixes.spending import Spending
from dicebox_tui.ui.canvas import Canvas, Span, wrap
from dicebox_tui.ui.dice import LARGE_HEIGHT, SMALL_HEIGHT, Die, draw_dice, tumbling_like
from dicebox_tui.ui.themes import seat_ink

BORDER = 2
ROUND_THE_DICE = BORDER + 2  # with a line above the dice, and one below
THROW_ROWS = SMALL_HEIGHT + ROUND_THE_DICE
ODDS_ROWS, CHART_ROWS = 4, 14


@frozen(kw_only=True)
class SceneView:
    """A scene, with what is being chosen on this screen and what a click may do."""

    game: Sixes
    pool: Pool
    unthrown: list[Die] | None  # shown in place of the last throw
    purpose: str  # of the throw to come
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
    # The other sorts of dice need lines for what they did, and for all six outcomes.
    throw = THROW_ROWS + len(_causes(view, width - 6))
    odds = ODDS_ROWS + view.pool.is_mixed
    least = ODDS_ROWS if view.hint else 3 if view.pool.is_mixed else 1
    cast, throw = _heights(canvas.height, rows + BORDER, throw, odds, least)
    paint_heroes(canvas.part(0, 0, split, cast), game, view.call)
    aimed_at, aim = view.spending.aimed_at, view.spending.aim
    paint_foes(canvas.part(split, 0, width, cast), game, aimed_at, aim, directs=bool(view.call))
    _paint_throw(canvas.part(0, cast, width, throw), view)
    rest = canvas.below(cast + throw)
    if view.hint:
        paint_hint(rest, game, view.hint)
    else:
        paint_odds(rest, game, view.pool, None if game.endless or game.over else rounds(game))


def _causes(view: SceneView, width: int) -> list[str]:
    throw = view.game.last_throw
    return wrap(text.causes(throw), width) if throw and view.unthrown is None else []


def _heights(height: int, cast: int, throw: int, odds: int, least: int) -> tuple[int, int]:
    """The cast's and the throw's. The odds shrink to their `least`, then the dice to digits."""
    if cast + throw + least > height:
        cast = min(cast, height - least - ROUND_THE_DICE - 1)
        return cast, height - cast - least
    spare = height - cast - throw - odds
    if spare < CHART_ROWS - odds:
        return cast + max(0, spare), throw
    spare -= CHART_ROWS - odds
    larger = min(spare, max(LARGE_HEIGHT - SMALL_HEIGHT, spare // 2))
    return cast + spare - larger, throw + larger


def _paint_throw(canvas: Canvas, view: SceneView) -> None:
    """Dice that are thrown stand under the name of their thrower, and the next turn below them."""
    game = view.game
    rule = _("base rule") if game.options.rule == "base" else ""
    purpose = text.purpose(game) if view.unthrown is None else view.purpose
    inside = canvas.frame(text.round_name(game.round), " · ".join(filter(None, [rule, purpose])))
    last_row = inside.below(inside.height - 1)
    if view.unthrown is not None and not game.over:
        inside.write(0, 0, *view.turn)
        draw_dice(inside.part(0, 1, inside.width, inside.height - 2), view.unthrown)
        return
    if (thrower := text.thrower(game)) and (throw := game.last_throw):
        name = thrower, f"bold {seat_ink(game.players.index(thrower))}"
        read = [] if view.frames_left else [("  ", "text"), outcome_span(game, throw)]
        inside.write(0, 0, ("▶ " if game.effects else "  ", "accent"), name, *read)
        causes = _causes(view, inside.width - 2)[: max(0, inside.height - 3)]
        for y, line in enumerate([] if view.frames_left else causes, 1):
            inside.write(2, y, (line, "text"))
        dice, top = thrown_dice(game, throw), 1 + len(causes)
        dice = tumbling_like(dice, view.frames_left) if view.frames_left else dice
        draw_dice(inside.part(0, top, inside.width, inside.height - top - 1), dice)
    if game.over:
        last_row.centre(0, (f"★ {verdict(game)} ★", "bold gold"))
    elif game.effects:
        paint_actions(last_row, game, view.spending if view.my_turn else None, view.digits)
    else:
        marker, name, *prompt = view.turn
        last_row.write(0, 0, marker, name, *(prompt or [(f"  {_('is next')}", "accent")]))
