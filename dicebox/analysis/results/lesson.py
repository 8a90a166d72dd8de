"""A game as a friend would tell it: what decided it, when it turned, and one habit to change."""

from collections import defaultdict

from dicebox.analysis.results.accounts import VISIBLE, Accounts, Decision, least_cost
from dicebox.analysis.results.wording import figure
from dicebox.core.dice import spell
from dicebox.core.language import _, decimal, percent, sentence, translated
from dicebox.spec.registry import event_title, narrator, programme_of, tell_last

LEAST_SWING = {"points": 0.5, "win": 0.01}


def lesson(review: Accounts, name: str) -> list[str]:
    """A few short paragraphs on one player's game. The last is their grade, where it counts."""
    said = [_what_decided(review, name), _turning_point(review, name), _habit(review, name)]
    if review.circumstances.below_zero:
        said.append(_("The lowest score wins, so this review counts points below zero."))
    grade = _grade(*review.grades[name]) if name in review.grades else ""
    return list(filter(None, [*said, grade]))


def pupil(review: Accounts) -> str:
    """Whom a review speaks of: the person with the costliest mistake, or else the best result."""
    names = [name for name in review if name not in review.circumstances.bots] or list(review)
    erring = (slip.player for slip in review.visible_mistakes if slip.player in names)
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


def _what_decided(review: Accounts, name: str) -> str:
    """In a duel, both players' dice and choices count. Sums of chances are not told as figures."""
    own, about = review[name], review.circumstances
    dice, choices, rest = own.luck, own.decisions, own.rivals
    rival = next((other for other in review if other != name), "") if _is_duel(review) else ""
    if rival:
        dice, choices = dice - review[rival].luck, choices - review[rival].decisions
        rest += review[rival].luck + review[rival].decisions
    causes = {"dice": dice, "choices": choices, "rest": rest}
    shown = {cause: shift for cause, shift in causes.items() if abs(shift) >= VISIBLE[review.goal]}
    if not shown:
        return _("Neither dice nor choices have made a difference to {name}.", name=name)
    side = 1 if own.result > own.start else -1
    deciding = [cause for cause, shift in shown.items() if side * shift > 0] if about.over else []
    first = max(deciding or shown, key=lambda cause: abs(shown[cause]))
    others = _("the rivals' turns") if about.rivals else _("the story and the party")
    if about.marks or rival:
        others = _("the typed marks") if about.marks else _("the changes to the order of play")
    words = {"dice": _("the dice"), "choices": _("the choices"), "rest": others}[first]
    if not about.over:
        head = _("so far, {causes} have counted most", causes=words)
    elif rival and own.result in (0, 1) and abs(shown[first]) > side * (own.start - 0.5):
        head = _("{causes} decided it", causes=words)  # by more than any head start
    else:
        head = _("{causes} counted most", causes=words)
    parts = {
        "dice": _of_dice(review, name, rival, dice),
        "choices": _of_choices(review, name, rival, choices),
    }
    if rival and shown.keys() >= parts.keys() and dice * choices > 0:
        both = _(
            "{name} had the better luck, and chose better too.", name=name if dice > 0 else rival
        )
        return f"{sentence(head)} {both}"
    told = sorted(shown.keys() & parts.keys(), key=lambda cause: (cause != first, cause))
    said = [parts[cause] for cause in told]
    if about.rivals and not rival:
        head = _("for {name}, {finding}", name=name, finding=head)
        said += _of_the_winner(review, name)
    return " ".join([sentence(head), *said])


def _of_the_winner(review: Accounts, name: str) -> list[str]:
    """Whether luck was with the one who beat them, where all were reviewed."""
    game = review.game
    if not game.over or len(game.winners) != 1 or name in game.winners:
        return []
    if len(review) < len(game.players):
        return []
    (winner,) = game.winners
    edge = review[winner].luck - max(review[other].luck for other in review if other != winner)
    if abs(edge) < VISIBLE[review.goal]:
        return []
    if edge > 0:
        return [_("{name} won, with the best luck of all.", name=winner)]
    return [_("{name} won without having the best luck.", name=winner)]


def _of_dice(review: Accounts, name: str, rival: str, shift: float) -> str:
    if rival:
        return _("{name} had the better luck.", name=name if shift > 0 else rival)
    points = decimal(abs(shift), 1 + (abs(shift) < 1))
    if review.goal == "win":
        lucky, unlucky = _("{name} was lucky.", name=name), _("{name} was unlucky.", name=name)
    else:
        lucky = _("Luck gave {name} {points} points.", name=name, points=points)
        unlucky = _("Luck took {points} points from {name}.", name=name, points=points)
    return lucky if shift > 0 else unlucky


def _of_choices(review: Accounts, name: str, rival: str, shift: float) -> str:
    if rival:
        return _("{name} chose better.", name=name if shift > 0 else rival)
    if review.goal == "win":
        return _("Better choices would have helped {name}.", name=name)
    points = decimal(abs(shift), 1 + (abs(shift) < 1))
    return _("{name}'s choices gave away {points} points.", name=name, points=points)


def _turning_point(review: Accounts, name: str) -> str:
    """The move that did most to bring the game where it went."""
    game, values, goal = review.game, review[name].values, review.goal
    side = 1 if values[-1] >= values[0] else -1
    # The values stand still while those who are not reviewed play.
    weighed = [at for at, made in enumerate(game.history) if made.player in review]
    index = max(weighed, key=lambda at: side * (values[at + 1] - values[at]), default=None)
    least = max(LEAST_SWING[goal], 3 * least_cost(review))  # or noise would pass for a turn
    if index is None or side * (values[index + 1] - values[index]) < least:
        return ""
    programme = programme_of(game.kind)
    event = programme and programme.facing(game.rewind(index)).event
    when = _("move {number}", number=index + 1) + (f" ({event_title(event)})" if event else "")
    spelt = (percent(v, 0) if goal == "win" else decimal(v, 1) for v in values[index : index + 2])
    moved = dict(zip(("before", "after"), spelt, strict=True))
    if goal == "win":
        head = _("It turned at {when}.", when=when)
        effect = _("{name}'s chance to win went from {before} to {after}.", name=name, **moved)
    else:
        head = _("The biggest swing came at {when}.", when=when)
        effect = _("{name}'s expected score went from {before} to {after}.", name=name, **moved)
    return f"{head} {tell_last(game.rewind(index + 1))} {effect}"


def _habit(review: Accounts, name: str) -> str:
    if not review[name].choices:
        return _("{name} had no choice to make.", name=name)
    if not (slips := costliest_habit(review, name)):
        return _("{name} made no mistake.", name=name)
    if (worst := slips[0]).cost < least_cost(review):
        return _("{name}'s mistakes were too small to show.", name=name)
    habit, lost = translated(review.habits[worst.index]), figure(worst.cost, review.goal)
    times = _("twice") if len(slips) == 2 else _("{count} times", count=len(slips))
    where = ", ".join(
        filter(None, [worst.event and event_title(worst.event), times * (len(slips) > 1)])
    )
    position, label = review.game.rewind(worst.index), narrator(review.game.kind).label
    said = {
        "name": name,
        "habit": f"{habit} ({where})" if where else habit,
        "dice": spell(worst.dice).replace(" ", "\u00a0")
        or (_("the bar at {height}", height=worst.bar) * bool(worst.bar)),
        "played": label(position, worst.move),
        "best": label(position, worst.best),
        "cost": _("{share} in the chance to win", share=lost)
        if review.goal == "win"
        else _("{number} points", number=lost),
    }
    example = (
        _("With {dice}, “{best}” beats “{played}” by {cost}.", **said)
        if said["dice"]
        else _("“{best}” beats “{played}” by {cost}.", **said)
    )
    return f"{_('One thing for {name} to change: {habit}.', **said)} {example}"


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
