"""Playing Compte tes 6 by clicking."""

from collections.abc import Mapping
from contextlib import suppress

from dicebox.core.errors import SetupError
from dicebox.core.language import _
from dicebox.core.move import ROLL
from dicebox.games.sixes import text
from dicebox.games.sixes.html import UNTHROWN
from dicebox.games.sixes.rules.game import Sixes
from dicebox.games.sixes.rules.notation import ACTIONS, MAX_NOTE_LENGTH
from dicebox.games.sixes.rules.pool import SORTS, Pool, Sort, read_pool
from dicebox.pages.controls import Click, Controls, Hand, Target, move_button
from dicebox.pages.markup import Attribute, Content, Html, tag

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
        return Controls(bar, targets, fields=_note(game, _("A note for the next action")))
    targets[UNTHROWN] = Click("play", str(ROLL), text.label(game, ROLL))
    pool = text.pool_in_view(game, hand.planned)
    steppers = tag("div.steppers", (_stepper(game, pool, sort) for sort in SORTS))
    typed = (
        tag("label", _("Pool"), " ", _pool(pool), **_draft(game))
        if hand.other_pools and not hand.planned
        else None
    )
    folded = (
        steppers if hand.other_pools else None,
        _note(game, _("what is the throw for?"), str(ROLL)),
    )
    return Controls(bar, targets, hand.planned, typed, folded)


def _stepper(game: Sixes, pool: Pool, sort: Sort) -> Html:
    def step(sign: str, by: int) -> Html:
        label = f"{sign} {text.sort_name(sort)}"
        with suppress(SetupError):
            roll = game.rolling(pool.changed(sort, by))
            return Click("plan", str(roll), label).button(".button", sign)
        return Click("plan", label=label).button(".button", sign, disabled=True)

    count = pool[sort.place]
    words = tag("span", f"{count} {text.sort_name(sort, count)}")
    return tag("div.stepper", step("−", -1), words, step("+", 1))


def _draft(game: Sixes) -> dict[str, Attribute]:
    return {"data_draft": f"turn {game.turn}", "data_sent_by": "play"}


def _note(game: Sixes, label: str, enter: str | None = None) -> Html:
    field = tag(
        "input",
        name="note",
        placeholder=label,
        aria_label=label,
        maxlength=MAX_NOTE_LENGTH,
        data_enter=enter,
    )
    return tag("div.fields", field, **_draft(game))


def _pool(pool: Pool) -> Html:
    shown = pool.brief if pool.is_mixed else str(pool.ordinary)
    size = max(5, len(shown))
    return tag(
        "input", name="pool", value=shown, size=size, aria_label=_("Pool"), data_enter=str(ROLL)
    )


def compose(game: Sixes, value: str, hand: Hand, fields: Mapping[str, str]) -> str:
    if value == ROLL:
        typed = fields.get("pool", "").strip()
        pool = read_pool(typed) if typed else text.pool_in_view(game, hand.planned)
        return str(game.rolling(pool, fields.get("note", "")))
    return f"{value}: {fields.get('note', '')}" if value.split(" ")[0] in ACTIONS else value
