"""Compte tes 6 in a notebook: the pool, the foes, the heroes and the chance of sixes."""

from dicebox.core.language import _, plural
from dicebox.games.sixes import text
from dicebox.games.sixes.odds import exactly
from dicebox.games.sixes.rules.game import Sixes
from dicebox.games.sixes.rules.pool import EFFECT_FACE, SUCCESS_FACE
from dicebox.pages.charts import Column, columns
from dicebox.pages.controls import Controls
from dicebox.pages.markup import Content, Html, flags, tag
from dicebox.pages.parts import COLOURS, card, die, last_move, name, player, recent_moves, table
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
        _outcome(game),
        tag("div.said", last_move(game, text.tell)),
        recent_moves(game, text.tell),
    )
    rule = f" ({_('base rule')})" if game.options.rule == "base" else ""
    return card(
        text.title() + rule,
        f"{text.round_name(game.round)} · {text.whereabouts(game)}",
        felt,
        tag("div.bar", tag("b", verdict(game)), controls.bar),
        tag("div.halves", _heroes(game), _chances(game)),
    )


def _foe(foe: str, hits: int) -> Html:
    hearts = tag("span.hearts", "♥" * hits if hits <= DRAWN_HITS else "♥", aria_hidden="true")
    left = tag("small", hearts, " ", text.hits_left(hits))
    return tag(f"div.plate.foe{flags(down=not hits)}", tag("b", name(foe)), " ", left)


def _pool(game: Sixes, controls: Controls) -> Html:
    small = flags(medium=_pool_size(game) > BIG_DICE)
    if not game.dice:
        return controls.over(UNTHROWN, tag("span", [die(None, small)] * _pool_size(game)))
    dice = (
        die(face, f".thrown{small}{flags(lit=face == EFFECT_FACE, dim=face < SUCCESS_FACE)}")
        for face in game.dice
    )
    return tag("div.dice", dice)


def _pool_size(game: Sixes) -> int:
    return len(game.dice) or game.pools[game.turn or game.players[0]]


def _outcome(game: Sixes) -> Content:
    if not game.dice:
        aim = _("A {low} or a {high} succeeds.", low=SUCCESS_FACE, high=EFFECT_FACE)
        return tag("div.banner.centred", tag("b.event", aim))
    left = plural("{count} effect to spend", "{count} effects to spend", game.effects)
    chip = [" ", tag("span.chip.lit", left)] if game.effects else None
    reading = tag("b.event", name(text.throw_line(game)))
    return tag("div.banner.centred", reading, chip)


def _heroes(game: Sixes) -> Html:
    rows: list[list[Content]] = [
        [_hero(game, who), game.pools[who], game.scores[who]] for who in text.heroes(game)
    ]
    return table([[_("Heroes"), _("Pool"), _("Damage")], *rows])


def _hero(game: Sixes, who: str) -> Content:
    chips = [[" ", tag("span.chip", name(words))] for words in text.hero_state(game, who)]
    return tag(f"span{flags(turn=who == game.turn)}", player(game, who)), chips


def _chances(game: Sixes) -> Html:
    """The likeliest counts of sixes for the mover's pool; once thrown, with its count marked."""
    thrown = game.dice.count(EFFECT_FACE) if game.effects or game.over else None
    pool = game.pools[game.turn] if game.turn and thrown is None else _pool_size(game)
    chances = {k: float(exactly(pool, k)) for k in range(pool + 1)}
    likeliest = sorted(chances, key=lambda k: -chances[k])[:DRAWN_CHANCES]
    bars = [
        Column(str(k), str(k), chances[k], COLOURS[1] if k == thrown else COLOURS[-1])
        for k in sorted(likeliest)
    ]
    title = plural("Sixes on {count} die", "Sixes on {count} dice", pool)
    return tag("div", tag("div.subhead", title), columns(bars, 50))
