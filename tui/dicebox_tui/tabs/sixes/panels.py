"""The heroes and their foes, and the table of sixes."""

from collections.abc import Callable
from functools import cache, partial

from dicebox import Sixes
from dicebox.language import _, current_language, decimal, percent, plural
from dicebox.sixes import odds
from dicebox.sixes.text import hits_left
from dicebox_tui.ui.canvas import Canvas, Span
from dicebox_tui.ui.themes import seat_ink

TABLE_POOLS = range(1, 11)
MOST_HEARTS = 6


def _window(count: int, room: int, focus: int) -> range:
    first = max(0, min(focus - room // 2, count - room))
    return range(first, min(count, first + room))


def _more(canvas: Canvas, hidden: int) -> None:
    if hidden:
        canvas.right(canvas.height - 1, (f" +{hidden} ", "muted"), end=canvas.width - 2)


def paint_heroes(canvas: Canvas, game: Sixes) -> None:
    inside = canvas.frame(_("Heroes"), _("damage"))
    seats = _window(len(game.players), inside.height, game.seat or 0)
    for y, seat in enumerate(seats):
        end = inside.right(y, (f" {game.standing[seat]}", "bold text"))
        marker = ("▶ " if seat == game.seat else "  ", "accent")
        name = game.players[seat]
        inside.part(0, y, end, 1).write(
            0, 0, marker, (name, f"bold {seat_ink(seat)}"), (f" {game.pools[name]}d6", "muted")
        )
    _more(canvas, len(game.players) - len(seats))


def paint_foes(
    canvas: Canvas, game: Sixes, aimed_at: str | None, aim: Callable[[str], object]
) -> None:
    inside = canvas.frame(_("Foes"))
    foes, full = list(game.position.foes), dict(game.options.foes)
    if not foes:
        inside.paragraph(0, _("None: an open dice roller. Press + to add one."), "muted")
    names = [name for name, _hits in foes]
    shown = _window(len(foes), inside.height, names.index(aimed_at) if aimed_at in names else 0)
    for y, (name, hits) in enumerate(foes[shown.start : shown.stop]):
        lost = max(0, full.get(name, 0) - hits)
        health: list[Span] = [(" " + "●" * hits, "bad"), ("○" * lost, "faint")]
        if not hits or hits + lost > MOST_HEARTS:
            health = [(f" {hits_left(hits)}", "bad" if hits else "muted")]
        end = inside.right(y, *health)
        ink = "strike muted" if not hits else "bold text" if name == aimed_at else "text"
        inside.part(0, y, end, 1).write(
            0, 0, ("▶ " if name == aimed_at else "  ", "accent"), (name, ink)
        )
        if hits:
            inside.target(0, y, inside.width, 1, partial(aim, name))
    _more(canvas, len(foes) - len(shown))


@cache
def _cell(pool: int, sixes: int, language: str) -> str:
    chance = 100 * float(odds.exactly(pool, sixes))
    return "" if sixes > pool else "·" if chance < 0.05 else decimal(chance)


def paint_odds(canvas: Canvas, pool: int) -> None:
    """Pools across and sixes down, so that the likely rows come first in a short panel."""
    inside = canvas.frame(_("Exactly k sixes, %"))
    width = (inside.width - 1) // len(TABLE_POOLS)
    inside.put(0, 0, "k", "muted")
    for place, column in enumerate(TABLE_POOLS, 1):
        end, marked = 1 + place * width, column == pool
        ink = "bold accent" if marked else "text"
        inside.right(
            0, (f"▼{column}d" if marked else f"{column}d", ink if marked else "muted"), end=end
        )
        for sixes in range(min(len(TABLE_POOLS) + 1, inside.height - 1)):
            inside.put(0, 1 + sixes, str(sixes), "muted")
            inside.right(1 + sixes, (_cell(column, sixes, current_language()), ink), end=end)


def forecast(game: Sixes, pool: int) -> str:
    """The chances of the throw to come, in a line."""
    parts = [
        plural("{count} die", "{count} dice", pool),
        _("success {chance}", chance=percent(float(odds.success(pool)), 0)),
        _("critical {chance}", chance=percent(float(odds.critical(pool)), 0)),
    ]
    if not game.endless and (chance := odds.down(game, pool)):
        parts.append(_("all down {chance}", chance=percent(float(chance))))
    return " · ".join(parts)
