"""Playing and directing Compte tes 6 by clicking."""

from collections.abc import Mapping
from contextlib import suppress

from dicebox.core.errors import SetupError
from dicebox.core.language import _
from dicebox.core.move import END, ROLL
from dicebox.core.names import MAX_NAME_LENGTH, clean_name
from dicebox.games.sixes import text
from dicebox.games.sixes.html import UNTHROWN
from dicebox.games.sixes.rules.foes import MAX_HITS
from dicebox.games.sixes.rules.game import Sixes
from dicebox.games.sixes.rules.notation import ACTIONS, MAX_NOTE_LENGTH, foe_move
from dicebox.games.sixes.rules.pool import DEFAULT_POOL, SORTS, Pool, Sort, read_pool
from dicebox.pages.controls import Click, Controls, Hand, Target, move_button
from dicebox.pages.markup import Attribute, Content, Html, tag
from dicebox.pages.parts import name

FOE, HERO, STORY, POOL_OF = "foe", "hero", "story", "pool-of-"  # clicks that read fields
HIT_BUTTONS = 4  # with more foes than this, they are hit by clicking them


def controls(game: Sixes, hand: Hand) -> Controls:
    if game.over:
        sequel = Click("sequel").button(".button.primary", _("Next scene"))
        afresh = Click("sequel", "afresh").button(".button", _("Next, with no foes"))
        ways = [afresh if game.position.foes.total else None, sequel]
        return Controls(ways if hand.directs else None)
    own = _heros_controls(game, hand) if hand.to_move else Controls()
    more = [
        _other_dice(game, hand) if hand.to_move and not game.effects else None,
        _form(_field(STORY, _("what happens?"), STORY), _play(STORY, _("Write a note"))),
        _directing(game, hand) if hand.directs else None,
    ]
    summary = _("Dice and notes") if hand.other_pools else _("Notes")
    summary = _("Dice, notes, foes and heroes") if hand.directs else summary
    # A game master who has no turn to play came for these.
    folded = tag(
        "details.more", tag("summary", summary), more, open=hand.directs and not hand.plays
    )
    return Controls([own.bar, folded], own.targets, hand.planned)


def _heros_controls(game: Sixes, hand: Hand) -> Controls:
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
        bar.append(_form(_field("note", _("A note for the next action"))))
        return Controls(bar, targets)
    targets[UNTHROWN] = Click("play", str(ROLL), text.label(game, ROLL))
    if hand.other_pools and not hand.planned:
        bar.append(tag("label", _("Pool"), " ", _pool("pool", text.pool_in_view(game), str(ROLL))))
    return Controls(bar, targets)


def _other_dice(game: Sixes, hand: Hand) -> Content:
    pool, roll = text.pool_in_view(game, hand.planned), str(ROLL)
    steppers = tag("div.steppers", (_stepper(game, pool, sort) for sort in SORTS))
    faces = _field("faces", _("The faces of real dice, in order"), roll, inputmode="numeric")
    return [
        steppers if hand.other_pools else None,
        _form(_field("note", _("what is the throw for?"), roll)),
        _form(faces) if hand.typed_dice else None,
    ]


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


def _directing(game: Sixes, hand: Hand) -> Content:
    hits = tag("input", name="hits", type="number", value=1, min=0, max=MAX_HITS, data_enter=FOE)
    foe = _field(FOE, _("A foe's name"), FOE, maxlength=MAX_NAME_LENGTH)
    hero = _field(HERO, _("A new hero's name"), HERO, maxlength=MAX_NAME_LENGTH)
    faces = _field("corrected", _("The last throw's right faces"), inputmode="numeric")
    return [
        tag("div.subhead", _("Foes")),
        _form(foe),
        _form(tag("label", _("Hits"), " ", hits), _play(FOE, _("Set the foe"))),
        tag("div.subhead", _("Heroes")),
        [_hero_form(game, seat) for seat in range(len(game.players))],
        _form(hero, _play(HERO, _("Add a hero"))) if len(game.players) < game.seats[-1] else None,
        None if hand.fixed_pools is None else _form(_pools_switch(fixed=hand.fixed_pools)),
        tag("div.subhead", _("Scene")),
        _form(faces, Click("correct").button(".button", _("Correct"))) if game.dice else None,
        _form(_play(str(END), text.label(game, END))),
    ]


def _pools_switch(*, fixed: bool) -> Html:
    click = Click("pools", "free" if fixed else "fixed")
    return click.button(".button", text.pools_switch(fixed=fixed))


def _hero_form(game: Sixes, seat: int) -> Html:
    hero, key = game.players[seat], f"{POOL_OF}{seat}"
    pool, buttons = text.pool_of(game, hero), [_play(key, _("Set the pool"))]
    if hero not in game.present:
        buttons.append(_play(f"join {hero} {pool}", _("Come back")))
    elif len(game.present) > 1:
        buttons += [_play(f"call {hero}", _("Call on"))] * (hero != game.turn)
        buttons.append(_play(f"leave {hero}", _("Sit out")))
    return _form(tag("b.hero", name(hero)), _pool(key, pool, key), buttons)


def _form(*content: Content) -> Html:
    return tag("div.fields", content)


def _play(value: str, label: str) -> Html:
    return Click("play", value).button(".button", label)


def _field(key: str, label: str, enter: str | None = None, **attributes: Attribute) -> Html:
    attributes = {"maxlength": MAX_NOTE_LENGTH, "data_enter": enter, **attributes}
    return tag("input", name=key, placeholder=label, aria_label=label, **attributes)


def _pool(key: str, pool: Pool, enter: str) -> Html:
    shown, label = pool.brief if pool.is_mixed else str(pool.ordinary), _("Pool")
    size = max(5, len(shown))
    return tag("input", name=key, value=shown, size=size, aria_label=label, data_enter=enter)


def compose(game: Sixes, value: str, hand: Hand, fields: Mapping[str, str]) -> str:
    heroes = {f"{POOL_OF}{seat}": hero for seat, hero in enumerate(game.players)}
    if value == FOE:
        return foe_move(game.position.foes, fields.get(FOE, ""), fields.get("hits") or "1")
    if value == HERO:
        return f"join {clean_name(fields.get(HERO, ''))} {DEFAULT_POOL}"
    if value == STORY:
        return f"note: {fields.get(STORY, '')}"
    if value in heroes:
        return f"pool {heroes[value]} {read_pool(fields.get(value, ''))}"
    if value == ROLL:
        typed = fields.get("pool", "").strip()
        pool = read_pool(typed) if typed else text.pool_in_view(game, hand.planned)
        return str(game.rolling(pool, fields.get("note", "")))
    return f"{value}: {fields.get('note', '')}" if value.split(" ")[0] in ACTIONS else value
