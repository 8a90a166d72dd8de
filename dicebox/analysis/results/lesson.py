"""The sentences that open a review: what decided the game, the costliest habit, and the grade."""

from collections import defaultdict
from typing import NamedTuple

from dicebox.analysis.results.accounts import Accounts, Decision
from dicebox.analysis.results.wording import figure
from dicebox.core.language import _, decimal, sentence, translated
from dicebox.spec.coach import Goal
from dicebox.spec.registry import event_title

VISIBLE: dict[Goal, float] = {"points": 0.005, "win": 0.0005}  # less than this shows as 0


class Cause(NamedTuple):
    name: str
    shift: float


def lesson(review: Accounts, name: str) -> list[str]:
    """Two sentences on one player's game, and a third where it counts in their grade."""
    said = [_what_decided(review, name), _habit(review, name)]
    return [*said, _grade(*review.grades[name])] if name in review.grades else said


def pupil(review: Accounts) -> str:
    """Whom a review speaks of: the person with the costliest mistake, or else the best result."""
    names = [name for name in review if name not in review.circumstances.bots] or list(review)
    erring = (slip.player for slip in review.mistakes if slip.player in names)
    return next(erring, max(names, key=lambda name: review[name].result))


def costliest_habit(review: Accounts, name: str) -> list[Decision]:
    """The mistakes of one sort, in one event, that together cost the most."""
    sorts = defaultdict(list)
    for slip in review[name].mistakes:
        sorts[slip.event, str(review.habits[slip.index])].append(slip)
    return max(sorts.values(), key=lambda slips: sum(slip.cost for slip in slips), default=[])


def _is_duel(review: Accounts) -> bool:
    """Whether all that one player gains, the other loses."""
    if review.goal != "win" or len(review) != 2 or review.circumstances.players != 2:
        return False
    first, second = (account.values for account in review.values())
    return all(abs(a + b - 1) < VISIBLE["win"] for a, b in zip(first, second, strict=True))


def _causes(review: Accounts, name: str) -> list[Cause]:
    """What moved a player's prospects, weightiest first. In a duel, both players' part counts."""
    own, about = review[name], review.circumstances
    dice, choices, rest = own.luck, own.decisions, own.rivals
    others = _("the rivals' turns") if about.rivals else _("the story and the party")
    if about.marks:
        others = _("the rivals and the typed marks") if about.rivals else _("the typed marks")
    if _is_duel(review):
        (rival,) = (account for other, account in review.items() if other != name)
        dice, choices = dice - rival.luck, choices - rival.decisions
        rest = rest + rival.luck + rival.decisions
        others = _("the typed marks") if about.marks else _("the changes to the order of play")
    causes = [Cause(_("the dice"), dice), Cause(_("the choices"), choices), Cause(others, rest)]
    shown = [cause for cause in causes if abs(cause.shift) >= VISIBLE[review.goal]]
    return sorted(shown, key=lambda cause: -abs(cause.shift))


def _what_decided(review: Accounts, name: str) -> str:
    causes, own, goal = _causes(review, name), review[name], review.goal
    if not causes:
        if goal == "win":
            return _("Neither dice nor choices moved {name}'s chance to win.", name=name)
        return _("Neither dice nor choices moved {name}'s expected score.", name=name)
    (first, shift), *lesser = causes
    head = _("{causes} counted most", causes=first)
    if not review.circumstances.over:
        head = _("so far, {causes} have counted most", causes=first)
    elif _is_duel(review) and own.result in (0, 1):
        side = 1 if own.result else -1
        if side * shift > max(0, side * (own.start - 0.5)):  # more than any head start
            head = _("{causes} decided it", causes=first)
    moved = {"name": name, "shift": figure(shift, goal, signed=True)}
    if _is_duel(review):
        effect = _("on balance they moved {name}'s chance to win by {shift}", **moved)
    elif goal == "win":
        effect = _("they moved {name}'s chance to win by {shift}", **moved)
    else:
        effect = _("they moved {name}'s expected score by {shift}", **moved)
    rest = [
        _("{causes} by {shift}", causes=cause.name, shift=figure(cause.shift, goal, signed=True))
        for cause in lesser
    ]
    if rest:
        effect = _("{first}, and {last}", first=", ".join([effect, *rest[:-1]]), last=rest[-1])
    return sentence(_("{finding}: {figures}", finding=head, figures=effect))


def _habit(review: Accounts, name: str) -> str:
    if not review[name].choices:
        return _("{name} had no choice to make.", name=name)
    if not (slips := costliest_habit(review, name)):
        return _("{name} made no mistake.", name=name)
    cost, event = sum(slip.cost for slip in slips), slips[0].event
    if cost < VISIBLE[review.goal]:
        return _("{name}'s mistakes were too small to show.", name=name)
    habit, lost = translated(review.habits[slips[0].index]), figure(cost, review.goal)
    said = {
        "name": name,
        "habit": f"{habit} ({event_title(event)})" if event else habit,
        "times": _("twice") if len(slips) == 2 else _("{count} times", count=len(slips)),
        "cost": lost if review.goal == "win" else _("{number} points", number=lost),
    }
    if len(slips) == 1:
        return _("{name}'s costliest mistake was {habit}, which cost {cost}.", **said)
    return _("{name}'s costliest habit was {habit}: {times}, for {cost} in all.", **said)


def _grade(before: float | None, after: float) -> str:
    grades = {"before": decimal(before or 0), "after": decimal(after)}
    if before is None:
        return _(
            "This game sets a first grade: {after} points given away in a Decathlon.", **grades
        )
    if grades["before"] == grades["after"]:
        return _("The grade stays at {after} points given away in a Decathlon.", **grades)
    if after < before:
        return _("The grade improves, from {before} to {after} points given away.", **grades)
    return _("The grade slips, from {before} to {after} points given away.", **grades)
