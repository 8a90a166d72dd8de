"""Playing Compte tes 6 by clicking."""

from collections.abc import Mapping

from dicebox.core.language import _
from dicebox.core.move import ROLL
from dicebox.core.names import MAX_NAME_LENGTH
from dicebox.games.sixes import text
from dicebox.games.sixes.html import UNTHROWN
from dicebox.games.sixes.rules.foes import MAX_HITS
from dicebox.games.sixes.rules.game import Sixes
from dicebox.games.sixes.rules.notation import ACTIONS, MAX_NOTE_LENGTH, foe_move
from dicebox.games.sixes.rules.pool import read_pool
from dicebox.pages.controls import Click, Controls, Hand, Target, move_button
from dicebox.pages.markup import Attribute, Content, Html, tag

FOE = "foe"
HIT_BUTTONS = 4  # with more foes than this, they are hit by clicking them


def controls(game: Sixes, hand: Hand) -> Controls:
    hits = [move for move in game.moves if move.verb == "hit"]
    unlisted = set(hits[HIT_BUTTONS:]) - {hand.best}
    bar: list[Content] = [
        move_button(move, text.label(game, move), hand, primary=move == ROLL)
        for move in game.moves
        if move not in unlisted
    ]
    targets: dict[Target, Click] = {
        str(move.name): Click("play", str(move), text.label(game, move)) for move in hits
    }
    if game.effects:
        note = _field("note", _("A note for the next action"), maxlength=MAX_NOTE_LENGTH)
        bar.append(tag("div.fields", note))
    else:
        targets[UNTHROWN] = Click("play", str(ROLL), text.label(game, ROLL))
        pool = tag("input", name="pool", value=game.dice_due(ROLL), size=5, data_enter=str(ROLL))
        bar.append(tag("label", _("Pool"), " ", pool))
    return Controls([bar, _foe_form()], targets)


def _foe_form() -> Html:
    hits = tag("input", name="hits", type="number", value=1, min=0, max=MAX_HITS, data_enter=FOE)
    form = tag(
        "div.fields",
        _field(FOE, _("A foe's name"), maxlength=MAX_NAME_LENGTH, data_enter=FOE),
        tag("label", _("Hits"), " ", hits),
        Click("play", FOE).button(".button", _("Set the foe")),
    )
    return tag("details.more", tag("summary", _("Add a foe, or change its hits")), form)


def _field(key: str, label: str, **attributes: Attribute) -> Html:
    return tag("input", name=key, placeholder=label, aria_label=label, **attributes)


def compose(game: Sixes, value: str, hand: Hand, fields: Mapping[str, str]) -> str:
    if value == FOE:
        return foe_move(game.position.foes, fields.get(FOE, ""), fields.get("hits") or "1")
    if value == ROLL:
        pool = fields.get("pool", "").strip()
        return value if not pool or read_pool(pool) == game.dice_due(ROLL) else f"{value} {pool}"
    return f"{value}: {fields.get('note', '')}" if value.split(" ")[0] in ACTIONS else value
