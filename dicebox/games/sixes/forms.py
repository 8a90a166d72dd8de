"""The forms of a scene: the game master's, and a note. Each gives the move to play."""

from collections.abc import Iterable

from dicebox.core.language import _
from dicebox.core.move import END
from dicebox.core.names import clean_name
from dicebox.games.sixes import text
from dicebox.games.sixes.rules.foes import MAX_HITS
from dicebox.games.sixes.rules.game import Sixes
from dicebox.games.sixes.rules.notation import MAX_NOTE_LENGTH, foe_move
from dicebox.games.sixes.rules.pool import (
    CRITICAL,
    DEFAULT_POOL,
    MAX_POOL_LENGTH,
    ORDINARY,
    TWIST,
    WOUND,
    Pool,
    read_pool,
)
from dicebox.pages.forms import Form, FormField, Values, question


def asides(game: Sixes) -> dict[str, Form]:
    note = FormField("note", _("Note"), hint=_("what happens?"), longest=MAX_NOTE_LENGTH)
    label = _("Write a note")
    return {"note": Form(label, label, [note], lambda given: f"note: {given['note']}")}


def directions(game: Sixes) -> dict[str, Form]:
    here, away = game.present, [hero for hero in game.players if hero not in game.present]
    others = [hero for hero in here if hero != game.turn]
    end = text.label(game, END)
    forms = {
        "foe": foe_form(game),
        "call": others and _about_a_hero(_("Call on"), others, "call"),
        "die": _die_form(game),
        "pool": pool_form(game),
        "sit-out": len(here) > 1 and _about_a_hero(_("Sit out"), here, "leave"),
        "come-back": away and _return_form(game, away),
        "hero": len(game.players) < game.seats[-1] and _hero_form(),
        "end": question(end, "", end, lambda: END),
    }
    return {key: form for key, form in forms.items() if isinstance(form, Form)}


def foe_form(game: Sixes, aimed_at: str = "") -> Form:
    fields = [
        FormField("foe", _("Name"), value=aimed_at, hint=_("add a foe…")),
        FormField(
            "hits", _("Hits"), "number", game.foes.get(aimed_at, 1), numbers=range(MAX_HITS + 1)
        ),
    ]
    return Form(
        _("Add or change a foe"),
        _("Set the foe"),
        fields,
        lambda given: foe_move(game.position.foes, clean_name(given["foe"]), given["hits"]),
        [_("A new name adds a foe, and “Guard x4” adds four."), _("0 hits takes a foe down.")],
    )


def _die_form(game: Sixes) -> Form:
    def move(given: Values) -> str:
        sort, by = changes[given["change"]]
        return f"pool {given['hero']} {text.pool_of(game, given['hero']).changed(sort, by)}"

    sorts = TWIST, WOUND, CRITICAL, ORDINARY
    changes = {f"{by:+}{sort.written}": (sort, by) for by in (1, -1) for sort in sorts}
    names = {
        key: f"{'+' if by > 0 else '−'} 1 {text.sort_name(s)}" for key, (s, by) in changes.items()
    }
    change = FormField("change", _("Die"), "one", next(iter(names)), choices=names)
    return Form(_("Add or take away a die"), _("Change the pool"), [_whose(game), change], move)


def _whose(game: Sixes) -> FormField:
    pools = {who: f"{who} ({text.pool_of(game, who).brief})" for who in game.players}
    return FormField("hero", _("Hero"), "one", game.turn, choices=pools)


def pool_form(game: Sixes, hero: str = "") -> Form:
    """With a `hero`, it begins from their pool, and does not ask whose."""
    whose = [] if hero else [_whose(game)]
    return Form(
        hero or _("Set the pool"),
        _("Set the pool"),
        [*whose, pool_field(text.pool_of(game, hero) if hero else "")],
        lambda given: f"pool {hero or given['hero']} {read_pool(given['pool'])}",
        [sorts_note()],
    )


def pool_field(pool: Pool | str) -> FormField:
    return FormField("pool", _("Pool"), "text", str(pool), "4d6 + 2d8", MAX_POOL_LENGTH)


def sorts_note() -> str:
    return _("d6* is a critical die, d8 a twist die and d10 a wound die.")


def _hero_form() -> Form:
    return Form(
        _("Add a hero"),
        _("Add a hero"),
        [FormField("name", _("Name"), hint=_("add a name…")), pool_field(Pool(DEFAULT_POOL))],
        lambda given: f"join {clean_name(given['name'])} {read_pool(given['pool'])}",
        [sorts_note()],
    )


def _one_of(heroes: Iterable[str]) -> FormField:
    names = {hero: hero for hero in heroes}
    return FormField("hero", _("Hero"), "one", next(iter(names)), choices=names)


def _about_a_hero(label: str, heroes: Iterable[str], verb: str) -> Form:
    return Form(label, label, [_one_of(heroes)], lambda given: f"{verb} {given['hero']}")


def _return_form(game: Sixes, away: list[str]) -> Form:
    label = _("Come back")
    return Form(
        label,
        label,
        [_one_of(away)],
        lambda given: f"join {given['hero']} {game.pools[given['hero']]}",
    )
