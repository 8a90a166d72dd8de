"""How each die on the Decathlon's table looks."""

from collections.abc import Callable
from functools import partial

from dicebox import Move
from dicebox.decathlon.rules.events import EVENTS
from dicebox.decathlon.rules.shapes import KEEP, Run
from dicebox.decathlon.tray import Tray
from dicebox.language import _
from dicebox_tui.tabs.decathlon.picking import Picking
from dicebox_tui.ui.dice import Die, Look


def _penalty(table: Tray, face: int) -> str:
    """What a die counts, if that is not its face."""
    shape = EVENTS[table.event]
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
        return [Die(face, Look.LOOSE, _penalty(table, face), "bold bad") for face in table.loose]
    caption = f"★ {_('keep') if best == KEEP else _('rethrow')}"
    return [Die(face, Look.LOOSE, caption, "accent") for face in table.loose]


def dice_to_pick(
    table: Tray, picking: Picking, best: Move | None, toggle: Callable[[int], object] | None
) -> list[Die]:
    """A throw to keep some of. With no `toggle`, someone else is choosing."""
    starred = table.places_of(best) if best else frozenset()
    dice = []
    for place, face in enumerate(table.loose):
        look, sign = Look.LOOSE, ""
        if face in table.forbidden:
            look, sign = Look.FORBIDDEN, "✕"
        elif place in picking.selected:
            look, sign = Look.SELECTED, "✓"
        sign += "★" * (place in starred)
        caption, here = sign, toggle is not None and place == picking.cursor
        if toggle is not None:
            caption = f"[{place + 1}]{sign}"
        ink = "bold accent" if here or place in starred | picking.selected else "muted"
        click = None if toggle is None else partial(toggle, place)
        dice.append(Die(face, look, f"▶{caption}◀" if here else caption, ink, click))
    return dice
