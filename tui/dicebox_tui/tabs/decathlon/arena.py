"""The event being played: its rule, the dice, and what just happened."""

from collections.abc import Sequence

from dicebox import Decathlon
from dicebox.core.lineup import Lineup
from dicebox.decathlon.rules.game import Contest
from dicebox.decathlon.rules.heights import Heights
from dicebox.decathlon.rules.rounds import Rounds
from dicebox.decathlon.rules.shapes import Leap, Run
from dicebox.decathlon.text import event_name, event_rule, progress, situation
from dicebox.decathlon.tray import Tray, mark_to_beat
from dicebox.language import _
from dicebox_tui.tabs.decathlon.lanes import NAME_WIDTH, paint_lanes, running_mark
from dicebox_tui.ui.canvas import Canvas, Span, shorten, span_width
from dicebox_tui.ui.dice import LARGE_HEIGHT, SMALL_HEIGHT, Die, draw_dice
from dicebox_tui.ui.themes import seat_ink

TEXT_ROWS = 3  # the rule, whose turn it is, and what happened
FEWEST_ROWS = 2 + TEXT_ROWS + SMALL_HEIGHT


def paint_arena(
    canvas: Canvas,
    game: Decathlon,
    table: Tray,
    dice: Sequence[Die],
    turn: Sequence[Span],
    news: str,
) -> None:
    current = game.position.current
    assert current is not None
    note = _("Roll-off") if isinstance(current, Lineup) else situation(current)
    inside = canvas.frame(progress(game), note)
    inside.write(0, 0, (event_rule(str(game.event)), "muted"))

    spare = inside.height - TEXT_ROWS - SMALL_HEIGHT
    has_lanes = len(game.players) <= spare
    lanes = len(game.players) if has_lanes else min(1, spare)  # or a line for the order of play
    spare -= lanes
    dice_height = LARGE_HEIGHT if spare > LARGE_HEIGHT - SMALL_HEIGHT else SMALL_HEIGHT
    spare -= dice_height - SMALL_HEIGHT
    y = 1 + (spare > 1)
    end = (
        inside.right(y, *_figures(game, current))
        if not isinstance(current, Lineup)
        else inside.width
    )
    inside.part(0, y, end - 1, 1).write(0, 0, *turn)

    bottom = inside.height - lanes - (spare > 0 and lanes > 0)
    top = y + 1 + (bottom - y - 2 - dice_height) // 2
    draw_dice(inside.part(0, top, inside.width, dice_height), dice)
    inside.centre(top + dice_height, *_news_spans(game, table, news))
    stadium = inside.below(inside.height - lanes)
    if has_lanes and table.event != game.event:
        paint_lanes(stadium, game, game.position.done[-1])  # how the last event ended
    elif isinstance(current, Lineup):
        _paint_roll_off(stadium, game, current)
    elif has_lanes:
        paint_lanes(stadium, game, current)
    else:
        _paint_order(stadium, game, current)


def _figures(game: Decathlon, contest: Contest) -> list[Span]:
    figures: list[tuple[str, str]] = []
    if isinstance(contest, Rounds):
        shape, attempt = contest.shape, contest.attempt
        if isinstance(shape, Run) and attempt.loose:
            figures.append((_("This set"), str(shape.worth(attempt.loose))))
        if isinstance(shape, Leap) and not attempt.run_up and attempt.kept:
            figures.append((_("Run-up"), f"{running_mark(contest)}/{shape.limit}"))
        elif attempt.kept:
            figures.append((_("So far"), str(running_mark(contest))))
    if leader := mark_to_beat(contest):
        figures.append((_("To beat"), str(leader[0])))
    return [
        span for name, value in figures for span in ((f"   {name} ", "muted"), (value, "bold text"))
    ]


def _news_spans(game: Decathlon, table: Tray, news: str) -> list[Span]:
    if not game.history:
        return [(news, "accent")]
    finish = game.position.finish
    ink = "text" if finish is None else "bold bad" if finish.mark is None else "bold good"
    earlier = [(f"{event_name(table.event)} · ", "muted")] if table.event != game.event else []
    return [*earlier, (news, ink)]


def _paint_roll_off(canvas: Canvas, game: Decathlon, lineup: Lineup) -> None:
    rolls = dict(zip(lineup.waiting[0], lineup.rolls, strict=False))
    spans: list[Span] = []
    for seat in lineup.waiting[0]:
        spans += [_name_span(game, seat), (f" {rolls.get(seat, '?')}", "bold text")]
    _paint_names(canvas, _("The highest die starts:"), spans)


def _paint_order(canvas: Canvas, game: Decathlon, contest: Contest) -> None:
    order = [s for s in contest.order if not (isinstance(contest, Heights) and contest.is_out(s))]
    _paint_names(canvas, _("Order of play:"), [_name_span(game, seat) for seat in order])


def _name_span(game: Decathlon, seat: int) -> Span:
    marker = "▶" if seat == game.seat else " "
    return f" {marker}{shorten(game.players[seat], NAME_WIDTH - 1)}", seat_ink(seat)


def _paint_names(canvas: Canvas, label: str, names: Sequence[Span]) -> None:
    labelled = [(label, "muted"), *names]
    canvas.centre(0, *(labelled if span_width(labelled) <= canvas.width else names))
