"""How each die on the Decathlon's table looks."""

from functools import partial

from dicebox import Move
from dicebox.core.language import _
from dicebox.games.decathlon.rules.events import shape_of
from dicebox.games.decathlon.rules.shapes import KEEP, Run
from dicebox.games.decathlon.tray import Tray, places_of
from dicebox_tui.tabs.decathlon.picking import Picking
from dicebox_tui.ui.dice import Die, Look


def _penalty(table: Tray, face: int) -> str:
    """What a die counts, if that is not its face."""
    shape = shape_of(table.event)
    worth = shape.worth([face]) if isinstance(shape, Run) else face
    return "" if worth == face else str(worth)


def kept_dice(table: Tray) -> list[Die]:
    if table.finish is not None and table.finish.mark is None:
        return [Die(face, Look.DULL, _("lost")) for face in table.kept]
    return [
        Die(face, Look.KEPT, f"{_('kept')} {_penalty(table, face)}".strip()) for face in table.kept
    ]


def settled_dice(table: Tray) -> list[Die]:
    """A throw that leaves nothing to choose: a roll-off, a jump or a foul."""
    if table.finish is None:
        return [Die(face, Look.LOOSE) for face in table.loose]
    look = Look.DULL if table.finish.mark is None else Look.LIT
    return [
        Die(face, Look.FOUL, "✕", "bold bad") if face in table.forbidden else Die(face, look)
        for face in table.loose
    ]


def set_dice(table: Tray, best: Move | None) -> list[Die]:
    """A run's set, to keep or rethrow whole."""
    if best is None:
        shape = shape_of(table.event)
        ink = "bold good" if isinstance(shape, Run) and shape.six > 6 else "bold bad"
        return [Die(face, Look.LOOSE, _penalty(table, face), ink) for face in table.loose]
    caption = f"★ {_('keep') if best == KEEP else _('rethrow')}"
    return [Die(face, Look.LOOSE, caption, "accent") for face in table.loose]


def dice_to_pick(
    table: Tray, picking: Picking, best: Move | None, *, mine: bool, numbered: bool
) -> list[Die]:
    """A throw to keep some of. The dice are `numbered` where the digits pick them by place."""
    selected = picking.selected
    hinted = places_of(picking.game, best) if best else frozenset()
    dice = []
    for place, face in enumerate(table.loose):
        look, sign = Look.LOOSE, ""
        if face in table.forbidden:
            look, sign = Look.FORBIDDEN, "✕"
        elif place in selected:
            look, sign = Look.SELECTED, "✓"
        starred = place in hinted
        sign += "★" * starred
        caption = f"[{place + 1}]{sign}" if mine and numbered else sign
        here = mine and place == picking.cursor
        ink = "bold accent" if here or starred or place in selected else "muted"
        click = partial(picking.toggle, place) if mine else None
        dice.append(Die(face, look, f"▶{caption or ' '}◀" if here else caption, ink, click))
    return dice
