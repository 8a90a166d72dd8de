"""Compte tes 6 in a notebook: the pool, the foes, the heroes and the odds."""

from dicebox.core.language import _, percent, plural
from dicebox.core.move import Move
from dicebox.games.sixes import text
from dicebox.games.sixes.odds import exactly, outcomes
from dicebox.games.sixes.rules.game import Sixes
from dicebox.games.sixes.rules.pool import CRITICAL, Pool, Sort
from dicebox.games.sixes.rules.throw import EFFECT_FACE, SUCCESS_FACE, tells
from dicebox.pages.charts import Column, columns
from dicebox.pages.controls import Controls
from dicebox.pages.markup import Content, Html, flags, tag
from dicebox.pages.parts import (
    COLOURS,
    card,
    die,
    last_move,
    meter,
    name,
    player,
    pointed_die,
    recent_moves,
    table,
)
from dicebox.pages.words import verdict

UNTHROWN = -1  # no foe's name, and no die's place
BIG_DICE = 10
DRAWN_HITS = 8
DRAWN_CHANCES = 7


def draw(game: Sixes, controls: Controls) -> Html:
    felt = tag(
        "div.felt.tavern",
        tag("div.foes", (controls.over(foe, _foe(foe, hits)) for foe, hits in game.foes.items())),
        tag("div.tray", _pool(game, controls)),
        _outcome(game, controls.planned),
        tag("div.said", last_move(game, text.tell)),
        recent_moves(game, text.tell),
    )
    rule = f" ({_('base rule')})" if game.options.rule == "base" else ""
    return card(
        text.title() + rule,
        f"{text.round_name(game.round)} · {text.whereabouts(game)}",
        felt,
        tag("div.bar", tag("b", verdict(game)), controls.fields),
        tag("div.halves", _heroes(game), _chances(game, controls.planned)),
    )


def _foe(foe: str, hits: int) -> Html:
    hearts = tag("span.hearts", "♥" * hits if hits <= DRAWN_HITS else "♥", aria_hidden="true")
    left = tag("small", hearts, " ", text.hits_left(hits))
    return tag(f"div.plate.foe{flags(down=not hits)}", tag("b", name(foe)), " ", left)


def _pool(game: Sixes, controls: Controls) -> Html:
    throw = None if controls.planned else game.last_throw
    pool = throw.pool if throw else text.pool_in_view(game, controls.planned)
    faces = throw.dice if throw else [None] * sum(pool)
    dice = [_die(pool, sort, face) for sort, face in zip(pool.sorts, faces, strict=True)]
    return tag("div.dice", dice) if throw else controls.over(UNTHROWN, tag("span", dice))


def _die(pool: Pool, sort: Sort, face: int | None) -> Html:
    size = flags(medium=sum(pool) > BIG_DICE)
    lit = face is not None and tells(sort, face)
    dim = face is not None and not lit and (sort.sides, face) != (EFFECT_FACE, SUCCESS_FACE)
    look = flags(thrown=face) + size + flags(lit=lit, dim=dim, starred=sort == CRITICAL)
    drawn = die(face, look) if sort.sides == EFFECT_FACE else pointed_die(face, sort.sides, look)
    if not pool.is_mixed:
        return drawn
    caption = text.sort_tag(sort)
    return tag("span.sorted", drawn, tag("small", caption, "!" * bool(caption and lit)))


def _outcome(game: Sixes, planned: Move | None) -> Content:
    if (throw := game.last_throw) is None or planned:
        aim = _("A {low} or a {high} succeeds.", low=SUCCESS_FACE, high=EFFECT_FACE)
        return tag("div.banner.centred", tag("b.event", aim))
    left = plural("{count} effect to spend", "{count} effects to spend", game.effects)
    chip = [" ", tag("span.chip.lit", left)] if game.effects else None
    reading = tag("b.event", name(text.throw_line(game, throw)))
    return tag("div.banner.centred", reading, chip)


def _heroes(game: Sixes) -> Html:
    rows: list[list[Content]] = [
        [_hero(game, who), game.pools[who], game.scores[who]] for who in text.heroes(game)
    ]
    return table([[_("Heroes"), _("Pool"), _("Damage")], *rows])


def _hero(game: Sixes, who: str) -> Content:
    chips = [[" ", tag("span.chip", name(words))] for words in text.hero_state(game, who)]
    return tag(f"span{flags(turn=who == game.turn)}", player(game, who)), chips


def _chances(game: Sixes, planned: Move | None) -> Html:
    """Those of the mover's pool; once it is thrown, with what came of it marked."""
    pool = text.pool_in_view(game, planned)
    throw = game.last_throw if game.effects or game.over else None
    if not pool.is_mixed:
        return _sixes(pool.ordinary, throw.sixes if throw else None)
    came = throw.outcome if throw else None
    rows: list[list[Content]] = [
        [text.outcome_tag(o), meter(float(p), COLOURS[1 if o == came else -1]), percent(float(p))]
        for o, p in outcomes(pool).items()
    ]
    return table([[_("Outcome"), str(pool), _("Chance")], *rows], 2)


def _sixes(pool: int, thrown: int | None) -> Html:
    """The likeliest counts of sixes."""
    chances = {k: float(exactly(pool, k)) for k in range(pool + 1)}
    likeliest = sorted(chances, key=lambda k: -chances[k])[:DRAWN_CHANCES]
    bars = [
        Column(str(k), str(k), chances[k], COLOURS[1] if k == thrown else COLOURS[-1])
        for k in sorted(likeliest)
    ]
    title = plural("Sixes on {count} die", "Sixes on {count} dice", pool)
    return tag("div", tag("div.subhead", title), columns(bars, 50))
