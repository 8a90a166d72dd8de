"""A review's mistakes as lines, with as much of each as the width allows."""

from collections.abc import Callable, Mapping, Sequence

from rich.cells import cell_len, set_cell_size

from dicebox import Game
from dicebox.analysis.results import Decision
from dicebox.analysis.results.review import mistake_columns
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
    cells = mistake_columns(mistakes, goal, game)
    for tight, with_best in ((False, True), (True, True), (False, False), (True, False)):
        columns = _inked(game, cells, tight)
        lines = _aligned(columns if with_best else columns[:-1], 1 if tight else 2)
        if max(map(span_width, lines), default=0) <= width:
            break
    return lines


def _inked(game: Game, cells: Mapping[str, Sequence[str]], tight: bool) -> list[list[Span]]:
    names = shorten_names(game.players, 8 if tight else 14)
    several = len(set(cells["player"][1:])) > 1 or (len(names) > 1 and not tight)

    def player(name: str) -> Span:
        seat = game.players.index(name)
        return names[seat] * several, seat_ink(seat)

    inks: dict[str, Callable[[str], Span]] = {
        "cost": lambda cost: (f"-{cost}", "bold bad"),
        "player": player,
        "event": lambda event: (event, "text"),
        "dice": lambda dice: (dice.replace(" ", "") if tight else dice, "bold text"),
        "total": lambda total: (total, "text"),
        "move": lambda move: (move, "text"),
        "best": lambda move: (f"★ {move}", "accent"),
    }
    columns = [[(cells[key][0], "muted"), *map(ink, cells[key][1:])] for key, ink in inks.items()]
    return [column for column in columns if any(text for text, _ink in column[1:])]


def _aligned(columns: Sequence[Sequence[Span]], gap: int) -> list[list[Span]]:
    padded = [_padded(column, gap) for column in columns[:-1]]
    return list(map(list, zip(*padded, *columns[-1:], strict=True)))


def _padded(column: Sequence[Span], gap: int) -> list[Span]:
    width = gap + max(cell_len(text) for text, _ink in column)
    return [(set_cell_size(text, width), ink) for text, ink in column]
