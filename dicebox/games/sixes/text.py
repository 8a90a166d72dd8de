"""Compte tes 6 in words."""

from dicebox.core.dice import Dice, spell
from dicebox.core.language import _, plural
from dicebox.core.move import Move
from dicebox.games.sixes.rules.game import Sixes
from dicebox.games.sixes.rules.pool import Outcome, effects_of, outcome_of
from dicebox.pages.words import align, joined, tell_throw, verdict
from dicebox.spec.contracts import SheetData, Value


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


def foes_standing(game: Sixes) -> str:
    standing = sum(map(bool, game.position.foes.hits))
    return plural("{count} foe standing", "{count} foes standing", standing)


def round_name(number: int) -> str:
    return _("Round {number}", number=number)


def whereabouts(game: Sixes) -> str:
    if game.over:
        return _("Finished")
    return foes_standing(game) if game.position.foes else _("Open roller")


def thrower(game: Sixes) -> str | None:
    """Who threw `game.dice`, which is not always the hero to move."""
    return next((record.player for record in reversed(game.history) if record.dice), None)


def throw_line(game: Sixes) -> str:
    """The last throw's reading, under the name of the hero who made it."""
    return _("{name}: {reading}", name=thrower(game), reading=reading(game.dice, game.options.rule))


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
    }
    return labels[move.verb]


def tell(before: Sixes, after: Sixes) -> str:
    record = after.history[-1]
    name, move = record.player, record.move
    if move.verb == "roll":
        return f"{tell_throw(after)} {reading(record.dice, after.options.rule)}."
    line = _spending(name, move, after) or _directing(move)
    return f"{line} {_('“{note}”', note=move.note)}" if move.note else line


def _spending(name: str, move: Move, after: Sixes) -> str | None:
    match move.verb:
        case "pass":
            return _("{name} passes.", name=name)
        case "hit":
            hits = hits_left(after.position.foes.hits_of(str(move.name)))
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
            return _("{name} now throws {count}d6.", name=name, count=number)
        case "join":
            return _("{name} joins the scene, with {count}d6.", name=name, count=number)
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
    if game.dice:
        whose = "" if thrower(game) == game.turn else f" ({thrower(game)})"
        lines.append(f"{spell(game.dice)} - {reading(game.dice, game.options.rule)}{whose}")
    if game.effects:
        lines.append(plural("{count} effect to spend", "{count} effects to spend", game.effects))
    return "\n".join([*lines, verdict(game)])
