"""Compte tes 6 in words."""

from dicebox.core.dice import spell
from dicebox.core.language import _, in_context, plural
from dicebox.core.move import ROLL, Move
from dicebox.games.sixes.rules.game import Sixes
from dicebox.games.sixes.rules.pool import (
    CRITICAL,
    ORDINARY,
    SORTS,
    TWIST,
    WOUND,
    Pool,
    Sort,
    pool_named_by,
)
from dicebox.games.sixes.rules.throw import EFFECT_FACE, WOUND_FACE, Outcome, ThrownPool
from dicebox.pages.words import align, joined, verdict
from dicebox.spec.contracts import SheetData, Value


def title() -> str:
    return _("Compte tes 6")


def outcome_name(outcome: Outcome) -> str:
    names = {
        Outcome.FAILURE: _("Failure"),
        Outcome.SUCCESS: _("Success"),
        Outcome.CRITICAL: _("Critical"),
        Outcome.COMPLICATION: _("Success with a complication"),
        Outcome.OPPORTUNITY: _("Failure with an opportunity"),
        Outcome.DISASTER: _("Disaster"),
    }
    return names[outcome]


def sort_name(sort: Sort, count: int = 1) -> str:
    names = {
        ORDINARY: plural("ordinary die", "ordinary dice", count),
        CRITICAL: plural("critical die", "critical dice", count),
        TWIST: plural("twist die", "twist dice", count),
        WOUND: plural("wound die", "wound dice", count),
    }
    return names[sort]


def sort_tag(sort: Sort) -> str:
    """The word under a die."""
    tags = {CRITICAL: in_context("outcome", "critical"), TWIST: _("twist"), WOUND: _("wound")}
    return tags.get(sort, "")


def outcome_tag(outcome: str) -> str:
    """An outcome in one word."""
    tags: dict[str, str] = {
        Outcome.CRITICAL: in_context("outcome", "critical"),
        Outcome.SUCCESS: in_context("outcome", "success"),
        Outcome.COMPLICATION: in_context("outcome", "complication"),
        Outcome.OPPORTUNITY: in_context("outcome", "opportunity"),
        Outcome.FAILURE: in_context("outcome", "failure"),
        Outcome.DISASTER: in_context("outcome", "disaster"),
    }
    return tags[outcome]


def pool_in_view(game: Sixes, planned: Move | None = None) -> Pool:
    """The pool about to be thrown, or the one whose effects are being spent."""
    at = game.position
    due = None if game.effects else game.pool_due(planned or ROLL)
    return due or at.thrown or at.party.pools[0]


def purpose(game: Sixes) -> str:
    """What the last throw was for, in quotation marks, if it said."""
    note = next((record.move.note for record in reversed(game.history) if record.dice), None)
    return _("“{note}”", note=note) if note else ""


def pool_of(game: Sixes, name: str) -> Pool:
    return game.position.party.pools[game.players.index(name)]


def pool_words(pool: Pool) -> str:
    """As in "4 dice and 1 twist die"."""
    if not pool.is_mixed:
        return plural("{count} die", "{count} dice", pool.ordinary)
    return joined([f"{n} {sort_name(sort, n)}" for sort in SORTS if (n := pool[sort.place])])


def faces(throw: ThrownPool) -> str:
    """As in "6 3 1, twist dice 8 2"."""
    return ", ".join(
        spell(shown) if sort == ORDINARY else f"{sort_name(sort, len(shown))} {spell(shown)}"
        for sort in SORTS
        if (shown := throw.faces(sort))
    )


def reading(throw: ThrownPool, rule: str) -> str:
    """What a throw is, and what it gives."""
    outcome, gains = throw.outcome, []
    if effects := throw.effects(rule):
        gains.append(plural("{count} effect", "{count} effects", effects))
    elif outcome is Outcome.CRITICAL:
        gains.append(_("one opportunity"))
    elif outcome in (Outcome.SUCCESS, Outcome.COMPLICATION) and rule == "sixes":
        gains.append(_("no effect"))
    if throw.spark:
        gains.append(_("a spark"))
    return ", ".join([outcome_name(outcome), *gains])


def causes(throw: ThrownPool) -> str:
    """What the critical, wound and twist dice did, in the order that they are read."""
    said, critical = [], throw.outcome is Outcome.CRITICAL
    if throw.sixes == 1 and EFFECT_FACE in throw.faces(CRITICAL):
        said.append(_("The critical die's 6 is a critical by itself."))
    if throw.wounded:
        said.append(_("The wound die's 10 cancels the success."))
    elif critical and WOUND_FACE in throw.faces(WOUND):
        said.append(_("The wound die's 10 cannot cancel a critical."))
    twists = joined(list(map(str, throw.twists)))
    if throw.spark and critical:
        said.append(_("The twist dice's {faces} bring the spark.", faces=twists))
    elif throw.spark:
        said.append(_("The twist dice's {faces} bring the disaster.", faces=twists))
    elif twists and critical:
        said.append(_("The twist die's {face} cannot spoil a critical.", face=twists))
    elif throw.outcome is Outcome.COMPLICATION:
        said.append(_("The twist die's {face} brings the complication.", face=twists))
    elif twists:
        said.append(_("The twist die's {face} brings the opportunity.", face=twists))
    return " ".join(said)


def hits_left(hits: int) -> str:
    return plural("{count} hit", "{count} hits", hits) if hits else _("down")


def foes_standing(game: Sixes) -> str:
    standing = sum(map(bool, game.position.foes.hits))
    return plural("{count} foe standing", "{count} foes standing", standing)


def round_name(number: int) -> str:
    return _("Round {number}", number=number)


def chapter(game: Sixes) -> str:
    return round_name(game.round)


def whereabouts(game: Sixes) -> str:
    if game.over:
        return _("Finished")
    return foes_standing(game) if game.position.foes else _("Open roller")


def thrower(game: Sixes) -> str | None:
    """Who threw `game.dice`, which is not always the hero to move."""
    return next((record.player for record in reversed(game.history) if record.dice), None)


def throw_line(game: Sixes, throw: ThrownPool) -> str:
    """The last throw's reading, under the name of the hero who made it."""
    return _("{name}: {reading}", name=thrower(game), reading=reading(throw, game.options.rule))


def hero_state(game: Sixes, name: str, *, brief: bool = False) -> list[str]:
    """What to show beside a hero: that they sit out, or their help, cover and tactics."""
    if name not in game.present:
        return [_("sits out")]
    boons = [boon for boon in game.boons if boon.hero == name]
    helpers = [boon.giver for boon in boons if boon.verb == "help"]
    own = {"reposition": _("in cover"), "tactic": _("tactic")}
    help_ = _("help") if brief else _("help from {names}", names=joined(helpers))
    words = [help_] if helpers else []
    return words + [own[boon.verb] for boon in boons if boon.verb in own]


def heroes(game: Sixes) -> list[str]:
    """Those who are or have been in the scene."""
    return [name for seat, name in enumerate(game.players) if seat not in game.position.party.late]


def label(game: Sixes, move: Move) -> str:
    labels = {
        "roll": _("Roll"),
        "pass": _("Pass"),
        "hit": _("Hit {name}", name=move.name),
        "tactic": _("Tactic"),
        "reposition": _("Reposition"),
        "help": _("Help {name}", name=move.name),
        "narrate": _("Narrate"),
        "note": _("Note"),
        "end": _("End the scene"),
    }
    return labels[move.verb]


def tell(before: Sixes, after: Sixes) -> str:
    record = after.history[-1]
    name, move = record.player, record.move
    note = move.note and _("“{note}”", note=move.note)
    if record.dice and (throw := after.last_throw):
        rolls = _("{name} rolls {dice}.", name=name, dice=faces(throw))
        parts = [rolls, note, f"{reading(throw, after.options.rule)}.", causes(throw)]
    else:
        parts = [_spending(name, move, after) or _directing(move), note]
    return " ".join(filter(None, parts))


def _spending(name: str, move: Move, after: Sixes) -> str | None:
    match move.verb:
        case "pass":
            return _("{name} passes.", name=name)
        case "hit":
            left = after.position.foes.hits_of(str(move.name))
            hits = plural("{count} hit left", "{count} hits left", left) if left else hits_left(0)
            return _("{name} hits {foe} ({hits}).", name=name, foe=move.name, hits=hits)
        case "tactic":
            return _("{name} makes a tactical move.", name=name)
        case "reposition":
            return _("{name} repositions.", name=name)
        case "help":
            return _("{name} helps {hero}.", name=name, hero=move.name)
        case "narrate":
            return _("{name} shapes the story.", name=name)
    return None


def _directing(move: Move) -> str:
    name, number = move.name, move.number or 0
    match move.verb:
        case "foe":
            return _("Foe {foe}: {hits}.", foe=name, hits=hits_left(number))
        case "foes":
            return _("New foes, {group}: {hits} each.", group=name, hits=hits_left(number))
        case "call":
            return _("The game master calls on {name}.", name=name)
        case "pool":
            return _("{name} now throws {pool}.", name=name, pool=str(pool_named_by(move)))
        case "join":
            pool = str(pool_named_by(move))
            return _("{name} joins the scene, with {pool}.", name=name, pool=pool)
        case "note":
            return ""
        case "end":
            return _("The game master ends the scene.")
    return _("{name} sits out.", name=name)


def table(game: Sixes) -> SheetData:
    rows: list[tuple[Value, ...]] = [
        (name, "hero", game.pools[name], damage, None) for name, damage in game.scores.items()
    ]
    rows += [(name, "foe", None, None, hits) for name, hits in game.foes.items()]
    return SheetData(("name", "side", "pool", "damage", "hits"), tuple(rows))


def sheet(game: Sixes) -> str:
    names = heroes(game)
    rows = [[name, str(game.pools[name]), str(game.scores[name])] for name in names]
    headings, *party = align([[_("Heroes"), _("Pool"), _("Damage")], *rows])
    states = [", ".join(hero_state(game, name)) for name in names]
    party = [f"{row}  {state}".rstrip() for row, state in zip(party, states, strict=True)]
    head = title() if game.options.rule == "sixes" else f"{title()} ({_('base rule')})"
    lines = [head, "", headings, *party, ""]
    if game.foes:
        foes = [[name, hits_left(hits)] for name, hits in game.foes.items()]
        lines += [*align([[_("Foes"), ""], *foes]), ""]
    if game.round > 1:
        lines.append(round_name(game.round))
    if throw := game.last_throw:
        whose = "" if thrower(game) == game.turn else f" ({thrower(game)})"
        lines.append(f"{faces(throw)} - {reading(throw, game.options.rule)}{whose}")
        lines += filter(None, [causes(throw)])
    if game.effects:
        lines.append(plural("{count} effect to spend", "{count} effects to spend", game.effects))
    return "\n".join([*lines, verdict(game)])
