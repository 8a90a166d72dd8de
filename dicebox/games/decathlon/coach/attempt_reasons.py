"""The reasons to throw or not: in a run, a throw or a long jump."""

from dicebox.core.language import _, decimal, plural
from dicebox.games.decathlon.coach.facts import Facts, Gamble, amount, odds
from dicebox.games.decathlon.coach.places import midway_of
from dicebox.games.decathlon.rules.shapes import KEEP, STOP, Attempt, Run, Shape


def in_attempt(facts: Facts, shape: Shape, attempt: Attempt) -> str:
    if isinstance(shape, Run):
        return _in_run(facts, shape, attempt)
    if len(facts.options) == 1:
        return _opening_throw(facts)
    return _stop_or_roll(facts, shape)


def throwing_again(facts: Facts) -> Gamble:
    """Where the choice is to throw or to stop."""
    throw, stop = facts.options.tolist()
    return facts.gamble(throw, stop, facts.foul_risk(throw))


def _in_run(facts: Facts, shape: Run, attempt: Attempt) -> str:
    left = shape.rethrows - attempt.rethrows_used
    if not left:
        if attempt.loose:
            return _("Keep: no rethrow is left.")
        return _("Roll: no rethrow is left, so this throw will stand.")
    node = midway_of(facts.contest, facts.plan).node
    choices = zip(facts.layer(node).throws, facts.choose(facts.plan.options(node)), strict=True)
    keeps = {shape.worth(throw.faces): choice == 0 for throw, choice in choices}
    enough = min((worth for worth, kept in keeps.items() if kept), default=None)
    if enough is None or not all(kept for worth, kept in keeps.items() if worth > enough):
        return _("{move}: here a higher throw does not always win more often.", move=facts.label)
    if not attempt.loose:
        return plural(
            "Roll: with {count} rethrow left, keep from {enough} up.",
            "Roll: with {count} rethrows left, keep from {enough} up.",
            left,
            enough=enough,
        )
    rule = plural(
        "{move}: this is worth {worth}, and with {count} rethrow left you keep from {enough} up.",
        "{move}: this is worth {worth}, and with {count} rethrows left you keep from {enough} up.",
        left,
        move=facts.label,
        worth=shape.worth(attempt.loose),
        enough=enough,
    )
    if facts.move == KEEP:
        return f"{rule} {_('A rethrow loses {margin} on average.', margin=amount(facts.margin))}"
    return f"{rule} {_('A rethrow gains {margin} on average.', margin=amount(facts.margin))}"


def _opening_throw(facts: Facts) -> str:
    if facts.needed is not None:
        return _("Roll: you need {needed} {to_lead}.", needed=facts.needed, to_lead=facts.to_lead)
    if facts.best is not None:
        return _("Roll: your {best} is safe, and only a better mark counts.", best=facts.best)
    mark = decimal(facts.expected_mark(facts.node))
    return _("Roll: from here, an attempt can average {mark}.", mark=mark)


def _stop_or_roll(facts: Facts, shape: Shape) -> str:
    risk, loss, gain = throwing_again(facts)
    best, needed = facts.best, facts.needed
    reach = int(facts.plan.highest[facts.nodes[STOP]])  # the most that stopping can make
    figures = {"move": facts.label, "best": best, "risk": odds(risk), "success": odds(1 - risk)}
    figures |= {"loss": amount(loss), "gain": amount(gain), "to_lead": facts.to_lead}
    if risk == 1:
        return _("{move}: another throw is sure to foul.", **figures)
    if not risk:
        return _("Roll on: this throw cannot foul, and you gain {gain} on average.", **figures)
    if best is not None and reach <= best:
        return _("Roll on: stopping cannot beat your {best}, so a foul costs nothing.", **figures)
    if facts.move != STOP and needed is not None and reach < needed:
        return _(
            "Roll on: you need {needed} {to_lead}, which is worth the {risk} risk of a foul.",
            needed=needed,
            **figures,
        )
    if facts.move == STOP:
        odds_of_it = _(
            "{move}: on average you lose {loss} by a foul ({risk}), "
            "and gain {gain} after a good throw ({success}).",
            **figures,
        )
    else:
        odds_of_it = _(
            "Roll on: on average you gain {gain} after a good throw ({success}), "
            "and lose {loss} by a foul ({risk}).",
            **figures,
        )
    return f"{odds_of_it} {_fallback(facts, shape)}".strip()


def _fallback(facts: Facts, shape: Shape) -> str:
    """Why a foul costs less than the dice on the table."""
    if facts.best is not None:
        return _("Your {best} is safe.", best=facts.best)
    left = shape.attempts - 1 - facts.moment.turn
    if not left:
        return ""
    return plural("You have {count} more attempt.", "You have {count} more attempts.", left)
