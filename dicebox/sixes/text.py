"""Compte tes 6 in words."""

from dicebox.core.dice import Dice, spell
from dicebox.core.move import Move
from dicebox.language import _, plural
from dicebox.sixes.rules.game import Sixes
from dicebox.sixes.rules.pool import Outcome, effects_of, outcome_of
from dicebox.text import SheetData, Value, align, tell_throw, verdict


def title() -> str:
    return _("Compte tes 6")


def outcome_name(outcome: Outcome) -> str:
    names = {
        Outcome.FAILURE: _("Failure"),
        Outcome.SUCCESS: _("Success"),
        Outcome.CRITICAL: _("Critical"),
    }
    return names[outcome]


def reading(dice: Dice, rule: str) -> str:
    """What a throw is, and what it gives."""
    outcome, effects = outcome_of(dice), effects_of(dice, rule)
    if effects:
        gain = plural("{count} effect", "{count} effects", effects)
    elif outcome is Outcome.CRITICAL:
        gain = _("one opportunity")
    elif outcome is Outcome.SUCCESS and rule == "sixes":
        gain = _("no effect")
    else:
        return outcome_name(outcome)
    return f"{outcome_name(outcome)}, {gain}"


def hits_left(hits: int) -> str:
    return plural("{count} hit", "{count} hits", hits) if hits else _("down")


def progress(game: Sixes) -> str:
    if game.over:
        return _("Finished")
    if not game.foes:
        return _("Open roller")
    standing = sum(hits > 0 for hits in game.foes.values())
    return plural("{count} foe standing", "{count} foes standing", standing)


def label(game: Sixes, move: Move) -> str:
    labels = {
        "roll": _("Roll"),
        "pass": _("Pass"),
        "hit": _("Hit {name}", name=move.name),
        "tactic": _("Tactic"),
        "reposition": _("Reposition"),
        "help": _("Help {name}", name=move.name),
        "narrate": _("Narrate"),
    }
    return labels[move.verb]


def tell(before: Sixes, after: Sixes) -> str:
    record = after.history[-1]
    name, move = record.player, record.move
    if move.verb == "roll":
        return f"{tell_throw(after)} {reading(record.dice, after.options.rule)}."
    hits = hits_left(after.foes.get(str(move.name), 0))
    lines = {
        "pass": _("{name} passes.", name=name),
        "foe": _("Foe {foe}: {hits}.", foe=move.name, hits=hits),
        "hit": _("{name} hits {foe} ({hits}).", name=name, foe=move.name, hits=hits),
        "tactic": _("{name} makes a tactical move.", name=name),
        "reposition": _("{name} repositions.", name=name),
        "help": _("{name} helps {hero}.", name=name, hero=move.name),
        "narrate": _("{name} shapes the story.", name=name),
    }
    line = lines[move.verb]
    return f"{line} {_('“{note}”', note=move.note)}" if move.note else line


def table(game: Sixes) -> SheetData:
    rows: list[tuple[Value, ...]] = [
        (name, "hero", game.pools[name], damage, None) for name, damage in game.scores.items()
    ]
    rows += [(name, "foe", None, None, hits) for name, hits in game.foes.items()]
    return SheetData(("name", "side", "pool", "damage", "hits"), tuple(rows))


def sheet(game: Sixes) -> str:
    heroes = [[name, str(game.pools[name]), str(damage)] for name, damage in game.scores.items()]
    head = title() if game.options.rule == "sixes" else f"{title()} ({_('base rule')})"
    lines = [head, "", *align([[_("Heroes"), _("Pool"), _("Damage")], *heroes]), ""]
    if game.foes:
        foes = [[name, hits_left(hits)] for name, hits in game.foes.items()]
        lines += [*align([[_("Foes"), ""], *foes]), ""]
    if game.dice:
        lines.append(f"{spell(game.dice)} - {reading(game.dice, game.options.rule)}")
    if game.effects:
        lines.append(plural("{count} effect to spend", "{count} effects to spend", game.effects))
    return "\n".join([*lines, verdict(game)])
