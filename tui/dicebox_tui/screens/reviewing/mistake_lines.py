"""A review's mistakes as lines, with as much of each as the width allows."""

from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size

from dicebox import Game
from dicebox.analysis.results import Decision
from dicebox.analysis.results.wording import figure
from dicebox.core.language import _
from dicebox.spec.coach import Goal
from dicebox.spec.registry import narrator
from dicebox_tui.ui.canvas import Span, shorten_names, span_width
from dicebox_tui.ui.themes import seat_ink


def best_span(game: Game, slip: Decision) -> Span:
    return f"★ {narrator(game.kind).label(game.rewind(slip.index), slip.best)}", "accent"


def mistake_lines(
    game: Game, mistakes: Sequence[Decision], goal: Goal, width: int
) -> list[list[Span]]:
    """Headings first. Short of room, the dice close up, and then the best move is left out."""
    for tight, with_best in ((False, True), (True, True), (False, False), (True, False)):
        columns = _columns(game, mistakes, goal, tight)
        lines = _aligned(columns if with_best else columns[:-1], 1 if tight else 2)
        if max(map(span_width, lines), default=0) <= width:
            break
    return lines


def _columns(game: Game, mistakes: Sequence[Decision], goal: Goal, tight: bool) -> list[list[Span]]:
    heads = [_("Cost"), _("Player"), _("Event"), _("Dice"), _("So far"), _("Played"), _("Best")]
    rows = [[(head, "muted") for head in heads]]
    names = shorten_names(game.players, 8 if tight else 14)
    several = len({slip.player for slip in mistakes}) > 1 or (len(names) > 1 and not tight)
    for slip in mistakes:
        seat = game.players.index(slip.player)
        rows.append(
            [
                (figure(-slip.cost, goal, signed=True), "bold bad"),
                (names[seat] * several, seat_ink(seat)),
                (slip.where, "text"),
                (("" if tight else " ").join(map(str, slip.dice)), "bold text"),
                ("" if slip.total is None else str(slip.total), "text"),
                (narrator(game.kind).label(game.rewind(slip.index), slip.move), "text"),
                best_span(game, slip),
            ]
        )
    columns = map(list, zip(*rows, strict=True))
    return [column for column in columns if any(text for text, _ink in column[1:])]


def _aligned(columns: Sequence[Sequence[Span]], gap: int) -> list[list[Span]]:
    padded = [_padded(column, gap) for column in columns[:-1]]
    return list(map(list, zip(*padded, *columns[-1:], strict=True)))


def _padded(column: Sequence[Span], gap: int) -> list[Span]:
    width = gap + max(cell_len(text) for text, _ink in column)
    return [(set_cell_size(text, width), ink) for text, ink in column]
