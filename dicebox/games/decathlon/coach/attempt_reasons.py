"""The reasons for a move in a run, a throw or a long jump."""

from collections import Counter

from dicebox.core.language import _, decimal, plural
from dicebox.games.decathlon.coach.facts import Facts, odds
from dicebox.games.decathlon.coach.places import midway_of
from dicebox.games.decathlon.rules.shapes import KEEP, STOP, Attempt, Leap, Run, Shape, Throw
from dicebox_kernels.decathlon.plan import MARK


def in_attempt(facts: Facts, shape: Shape, attempt: Attempt) -> str:
    if isinstance(shape, Run):
        return _in_run(facts, shape, attempt)
    if not attempt.loose and len(facts.options) == 1:
        return _opening_throw(facts)
    if isinstance(shape, Leap) and not attempt.run_up:
        return _in_run_up(facts, shape, attempt)
    if attempt.loose:
        return _keeping(facts, shape, attempt)
    return _stop_or_roll(facts, sum(attempt.kept))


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
    worth = shape.worth(attempt.loose)
    if not attempt.loose:
        return plural(
            "Roll: with {count} rethrow left, plan to keep {enough} or more.",
            "Roll: with {count} rethrows left, plan to keep {enough} or more.",
            left,
            enough=enough,
        )
    if facts.move == KEEP:
        return plural(
            "Keep: this is worth {worth}; with {count} rethrow left you keep from {enough} up.",
            "Keep: this is worth {worth}; with {count} rethrows left you keep from {enough} up.",
            left,
            worth=worth,
            enough=enough,
        )
    return plural(
        "Rethrow: this is worth {worth}, and with {count} rethrow left you can aim for {enough}.",
        "Rethrow: this is worth {worth}, and with {count} rethrows left you can aim for {enough}.",
        left,
        worth=worth,
        enough=enough,
    )


def _opening_throw(facts: Facts) -> str:
    if facts.needed is not None:
        return _("Roll: you need {needed} {to_lead}.", needed=facts.needed, to_lead=facts.to_lead)
    if facts.best is not None:
        return _("Roll: your {best} is safe, and only a better mark counts.", best=facts.best)
    mark = decimal(facts.expected_mark(facts.node))
    return _("Roll: from here, an attempt can average {mark}.", mark=mark)


def _in_run_up(facts: Facts, shape: Leap, attempt: Attempt) -> str:
    kept = attempt.kept + facts.move.faces
    room = shape.limit - sum(kept)
    if len(kept) == shape.dice:
        return _(
            "{move}: a full run-up, so you jump with all {n} dice.", move=facts.label, n=len(kept)
        )
    if attempt.loose:
        return plural(
            "{move}: that makes {count} die to jump with, and leaves {room} under the limit.",
            "{move}: that makes {count} dice to jump with, and leaves {room} under the limit.",
            len(kept),
            move=facts.label,
            room=room,
        )
    risk = odds(facts.foul_risk(facts.options[0]))
    if facts.move == STOP:
        return _(
            "Take off: with {room} left under the limit, another throw fouls {risk} of the time.",
            room=room,
            risk=risk,
        )
    return _("Roll on: one more die to jump with is worth the {risk} risk of a foul.", risk=risk)


def _keeping(facts: Facts, shape: Shape, attempt: Attempt) -> str:
    stage, total = facts.plan.stage(facts.node)
    if stage == MARK:
        if facts.best is not None and total <= facts.best:
            return _(
                "{move}: nothing here can beat your {best}.", move=facts.label, best=facts.best
            )
        return _("{move}: that ends the attempt on {total}.", move=facts.label, total=total)
    if not isinstance(shape, Throw):
        return plural(
            "{move}: throwing the other die again, the jump can average {mark}.",
            "{move}: throwing the other {count} again, the jump can average {mark}.",
            stage.left,
            move=facts.label,
            mark=decimal(facts.expected_mark(facts.node)),
        )
    next_options = facts.plan.options(facts.node)[0]
    figures = {"move": facts.label, "total": total, "risk": odds(facts.foul_risk(next_options[0]))}
    if facts.choose(next_options):
        return _(
            "{move}, then stop on {total}: another throw would foul {risk} of the time.", **figures
        )
    spurned = Counter(shape.keepable(attempt.loose)) - Counter(facts.move.faces)
    if spurned and max(spurned) < max(shape.faces):
        return _(
            "{move} and no more: the rest can do better, and the foul risk is {risk}.", **figures
        )
    return _("{move}: that makes {total}, and the next throw fouls {risk} of the time.", **figures)


def _stop_or_roll(facts: Facts, total: int) -> str:
    best, needed = facts.best, facts.needed
    figures = {
        "move": facts.label,
        "total": total,
        "best": best,
        "loss": total - (best or 0),
        "needed": needed,
        "to_lead": facts.to_lead,
        "risk": odds(facts.foul_risk(facts.options[0])),
    }
    outdone = best is not None and total <= best
    if facts.move == STOP:
        if outdone:
            return _("{move}: nothing here can beat your {best}.", **figures)
        if needed is not None:
            return _(
                "Stop: {total} is enough {to_lead}, and a throw fouls {risk} of the time.",
                **figures,
            )
        if best is None:
            return _(
                "Stop: another throw adds too little for the {risk} risk of losing {loss}.",
                **figures,
            )
        return _(
            "Stop: another throw adds too little for the {risk} risk of losing {loss}, "
            "back to {best}.",
            **figures,
        )
    if outdone:
        return _("Roll on: {total} does not beat your {best}, so a foul costs nothing.", **figures)
    if needed is not None and total < needed:
        return _(
            "Roll on: you need {needed} {to_lead}, which is worth the {risk} risk of a foul.",
            **figures,
        )
    if best is None:
        return _(
            "Roll on: what another throw adds is worth the {risk} risk of losing {loss}.", **figures
        )
    return _(
        "Roll on: your {best} is safe, so another throw is worth the {risk} risk of losing {loss}.",
        **figures,
    )
