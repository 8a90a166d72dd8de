"""The event being played: its rule, the dice, and what just happened."""

from collections.abc import Callable, Sequence

from dicebox import Decathlon
from dicebox.core.language import _
from dicebox.core.lineup import Lineup
from dicebox.games.decathlon.rules.heights import Heights
from dicebox.games.decathlon.rules.position import Contest
from dicebox.games.decathlon.rules.rounds import Rounds
from dicebox.games.decathlon.rules.shapes import Leap, Run
from dicebox.games.decathlon.text import situation, whereabouts
from dicebox.play.commentary import rule, stakes
from dicebox_tui.tabs.decathlon.lanes import NAME_WIDTH, paint_lanes, running_mark
from dicebox_tui.tabs.decathlon.turn import TurnLine, paint_turn
from dicebox_tui.tabs.log import fitted
from dicebox_tui.ui.canvas import Canvas, Span, shorten_names, span_width
from dicebox_tui.ui.dice import LARGE_HEIGHT, SMALL_HEIGHT
from dicebox_tui.ui.themes import seat_ink

TEXT_ROWS = 3  # the rule, what happened, and whose turn it is
FEWEST_ROWS = 2 + TEXT_ROWS + SMALL_HEIGHT


def stage_note(game: Decathlon) -> str:
    current = game.position.current
    return situation(current) if isinstance(current, Contest) else _("Roll-off")


def paint_arena(
    canvas: Canvas,
    game: Decathlon,
    news: list[Span],
    paint_dice: Callable[[Canvas], object],
    turn: TurnLine,
) -> None:
    """The news over the dice says whose they are. What comes next is under them."""
    current = game.position.current
    assert current is not None
    inside = canvas.frame(whereabouts(game), stage_note(game))
    inside.centre(0, (rule(game), "muted"))
    if isinstance(current, Rounds) and current.shape.attempts > 1:
        canvas.write(2, canvas.height - 1, (f" {_('The best attempt counts')} ", "muted"))
    aims = [(f" {needed} ", "bold gold")] if (needed := stakes(game)) else []
    if (mark := game.to_beat) is not None:
        aims[:0] = (f" {_('To beat')} ", "muted"), (f"{mark} ", "bold text")
    canvas.right(canvas.height - 1, *aims, end=canvas.width - 2)

    spare = inside.height - TEXT_ROWS - SMALL_HEIGHT
    has_lanes = len(game.players) <= spare
    lanes = len(game.players) if has_lanes else min(1, spare)  # or a line for the order of play
    spare -= lanes
    dice_height = LARGE_HEIGHT if spare > LARGE_HEIGHT - SMALL_HEIGHT else SMALL_HEIGHT
    spare -= dice_height - SMALL_HEIGHT
    above, below = int(spare > 3), int(spare > 1)  # blank rows about the dice
    y = 1 + (spare - above - below) // 2
    figures = _figures(current) if isinstance(current, Rounds) else []
    inside.centre(y, *fitted([*news, *figures], inside.width))
    paint_dice(inside.part(0, y + 1 + above, inside.width, dice_height))
    paint_turn(inside.below(y + 1 + above + dice_height + below), turn)

    stadium = inside.below(inside.height - lanes)
    if isinstance(current, Lineup):
        _paint_roll_off(stadium, game, current)
    elif has_lanes:
        paint_lanes(stadium, game, current)
    else:
        _paint_order(stadium, game, current)


def _figures(contest: Rounds) -> list[Span]:
    figures: dict[str, object] = {}
    shape, attempt = contest.shape, contest.attempt
    if isinstance(shape, Run) and len(attempt.loose) > 1:
        figures[_("This set")] = shape.worth(attempt.loose)
    if isinstance(shape, Leap) and not attempt.run_up and attempt.kept:
        figures[_("Run-up")] = f"{running_mark(contest)}/{shape.limit}"
    elif attempt.kept:
        figures[_("So far")] = running_mark(contest)
    return [
        span
        for name, value in figures.items()
        for span in ((f"   {name} ", "muted"), (str(value), "bold text"))
    ]


def _paint_roll_off(canvas: Canvas, game: Decathlon, lineup: Lineup) -> None:
    faces = [*map(str, lineup.rolls), *"?" * len(lineup.waiting[0])]
    _paint_names(canvas, game, _("The highest die starts:"), lineup.waiting[0], faces)


def _paint_order(canvas: Canvas, game: Decathlon, contest: Contest) -> None:
    order = [s for s in contest.order if not (isinstance(contest, Heights) and contest.is_out(s))]
    _paint_names(canvas, game, _("Order of play:"), order, [""] * len(order))


def _paint_names(
    canvas: Canvas, game: Decathlon, label: str, seats: Sequence[int], notes: Sequence[str]
) -> None:
    """If they do not all fit, the line starts just before the player to move."""
    names = shorten_names(game.players, max(NAME_WIDTH - 1, canvas.width // len(seats) - 4))
    entries = [
        [
            (f" {'▶' if seat == game.seat else ' '}{names[seat]}", seat_ink(seat)),
            (note and f" {note}", "bold text"),
        ]
        for seat, note in zip(seats, notes, strict=False)
    ]
    width = sum(map(span_width, entries))
    if width + len(label) <= canvas.width:
        entries.insert(0, [(label, "muted")])
    elif width > canvas.width:
        del entries[: max(0, seats.index(game.seat) - 1)]
    canvas.centre(0, *(span for entry in entries for span in entry))
