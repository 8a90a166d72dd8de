"""The heroes and their foes."""

from collections.abc import Callable
from functools import partial

from rich.cells import cell_len, set_cell_size

from dicebox import Sixes
from dicebox.core.language import _
from dicebox.games.sixes import text
from dicebox_tui.ui.canvas import Canvas, Span, shorten_names, span_width
from dicebox_tui.ui.themes import seat_ink

MOST_HEARTS = 6
BESIDE_A_FOE = 9  # columns: the aim, a few hits, and the gap to the next foe


def foe_columns(game: Sixes, width: int) -> int:
    """How many columns of foes fit in a panel, with their names whole."""
    longest = max(map(cell_len, game.position.foes.names), default=0)
    return max(1, (width - 2) // (longest + BESIDE_A_FOE))


def _window(count: int, room: int, focus: int) -> range:
    first = max(0, min(focus - room // 2, count - room))
    return range(first, min(count, first + room))


def _more(canvas: Canvas, hidden: int) -> None:
    if hidden:
        canvas.right(canvas.height - 1, (f" +{hidden} ", "bold accent"), end=canvas.width - 2)


def paint_heroes(canvas: Canvas, game: Sixes, call: Callable[[str], object] | None) -> None:
    """A hero's help, cover and tactics go on a row of their own, where there is room for it."""
    inside = canvas.frame(_("Heroes"), _("damage"))
    heroes = text.heroes(game)
    states = {name: ", ".join(text.hero_state(game, name)) for name in heroes}
    spare = inside.height - len(heroes)
    names = shorten_names(heroes, inside.width * 2 // 5)
    widest = max(map(cell_len, names))
    shown = _window(len(heroes), inside.height, heroes.index(game.turn or heroes[0]))
    y = 0
    for hero, name in zip(heroes[shown.start : shown.stop], names[shown.start :], strict=False):
        seat, present = game.players.index(hero), hero in game.present
        row = inside.part(0, y, inside.right(y, (f"  {game.standing[seat]}", "bold text")), 1)
        x = row.write(
            0,
            0,
            ("▶ " if hero == game.turn else "  ", "accent"),
            (set_cell_size(name, widest), f"bold {seat_ink(seat)}" if present else "muted"),
            (f"  {text.pool_of(game, hero).brief}  ", "muted"),
        )
        if call and present:
            inside.target(0, y, inside.width, 1, partial(call, hero))
        state = states[hero], "good" if present else "muted"
        if x + span_width([state]) <= row.width or not state[0]:
            row.write(x, 0, state)
        elif spare > 0:
            spare, y = spare - 1, y + 1
            inside.write(4, y, state)
        else:
            row.write(x, 0, (", ".join(text.hero_state(game, hero, brief=True)), state[1]))
        y += 1
    _more(canvas, len(heroes) - len(shown))


def paint_foes(
    canvas: Canvas,
    game: Sixes,
    aimed_at: str | None,
    aim: Callable[[str], object],
    *,
    directs: bool,
) -> None:
    """Where they do not all fit, the fallen give way to those still standing."""
    foes = game.position.foes
    inside = canvas.frame(_("Foes"), text.foes_standing(game) if foes and canvas.width > 35 else "")
    if not foes:
        invitation = _("None: an open dice roller. Press + to add one.")
        inside.paragraph(0, invitation if directs else _("None: an open dice roller."), "muted")
        return
    height = max(1, inside.height)
    columns = min(foe_columns(game, canvas.width), -(-len(foes) // height))
    listed = list(foes.names)
    if len(listed) > columns * height:
        listed.sort(key=lambda name: not foes.hits_of(name))
    focus = listed.index(aimed_at) if aimed_at in listed else 0
    shown = [listed[place] for place in _window(len(listed), columns * height, focus)]
    health = [_health(foes.hits_of(name), foes.lost_by(name)) for name in shown]
    width = (inside.width + 2) // columns
    widest = max(
        (span_width(hits) for foe, hits in zip(shown, health, strict=True) if foes.hits_of(foe)),
        default=0,
    )
    names = shorten_names(shown, width - 5 - widest)
    for place, foe in enumerate(shown):
        row = inside.part(place // height * width, place % height, width - 2, 1)
        standing, aimed = foes.hits_of(foe), foe == aimed_at
        ink = "strike muted" if not standing else "bold text" if aimed else "text"
        left = row.part(0, 0, row.right(0, *health[place]) - 1, 1)
        left.write(0, 0, ("▶ " if aimed else "  ", "accent"), (names[place], ink))
        if standing:
            row.target(0, 0, row.width, 1, partial(aim, foe))
    _more(canvas, len(foes) - len(shown))


def _health(hits: int, lost: int) -> list[Span]:
    if hits and hits + lost <= MOST_HEARTS:
        return [("●" * hits, "bad"), ("○" * lost, "faint")]
    return [(f"{hits} ●", "bad")] if hits else [(text.hits_left(0), "muted")]
