"""The reasons to keep some dice and not others: what sets the keep apart, and what it comes to."""

from collections.abc import Callable

from dicebox.core.language import _, decimal, percent
from dicebox.games.decathlon.coach.facts import Facts, amount, odds
from dicebox.games.decathlon.rules.shapes import Attempt, Leap, Shape, Throw
from dicebox_kernels.decathlon.plan import MARK

VISIBLE = 0.001  # a smaller edge makes no reason


def in_keeping(facts: Facts, shape: Shape, attempt: Attempt) -> str:
    if facts.other == facts.move:
        return _("{move}: the rules allow no other keep.", move=facts.label)
    return f"{_difference(facts, shape, attempt)} {_outcome(facts)}"


def _difference(facts: Facts, shape: Shape, attempt: Attempt) -> str:
    kept, rather, move = facts.move.faces, facts.other.faces, facts.label
    if isinstance(shape, Leap) and not attempt.run_up:
        if len(kept) > len(rather):
            return _("{move}: it adds more dice to the jump.", move=move)
        room = shape.limit - sum(attempt.kept + kept)
        if sum(kept) < sum(rather):
            return _("{move}: it leaves more room, {room} under the limit.", move=move, room=room)
    stage, total = facts.plan.stage(facts.node)
    if isinstance(shape, Throw) and stage != MARK:
        then = facts.plan.options(facts.node)[0]
        if facts.choose(then):
            risk = odds(facts.foul_risk(then[0]))
            return _(
                "{move}, then stop on {total}: a throw fouls {risk} of the time.",
                move=move,
                total=total,
                risk=risk,
            )
    if len(kept) < len(rather):
        return _("{move}: more dice get another throw.", move=move)
    if len(kept) > len(rather):
        return _("{move}: fewer dice are left to chance.", move=move)
    return _("{move}: as many dice, but better ones.", move=move)


def _outcome(facts: Facts) -> str:
    """The plainest figure that favours the best move. If the mean does not, a high mark does."""
    marks, best, other = facts.plan.marks, facts.best or 0, facts.other_label
    chances = facts.mark_chances(facts.node), facts.mark_chances(facts.other_node)
    high, low = (float(each @ (marks - best).clip(0)) for each in chances)

    def reaching(mark: int) -> tuple[float, float]:
        first, second = (float(each[marks >= mark].sum()) for each in chances)
        return first, second

    def edge(mark: int) -> float:
        first, second = reaching(mark)
        return first - second

    if facts.needed is not None and edge(facts.needed) > VISIBLE:
        first, second = _apart(percent, *reaching(facts.needed), 0)
        return _(
            "You make the {needed} you need {first} of the time, against {second} with “{other}”.",
            needed=facts.needed,
            first=first,
            second=second,
            other=other,
        )
    if high - low > VISIBLE:
        first, second = _apart(decimal, high, low, 1)
        figures = {"first": first, "second": second, "other": other, "best": best}
        if facts.best is None:
            return _("The attempt averages {first}, against {second} with “{other}”.", **figures)
        return _(
            "You add {first} to your {best} on average, against {second} with “{other}”.", **figures
        )
    target = max((mark for mark in marks.tolist() if mark > best), key=edge)
    if edge(target) <= VISIBLE:
        return _("That gains {margin} on “{other}”.", margin=amount(facts.margin), other=other)
    first, second = _apart(percent, *reaching(target), 0)
    return _(
        "You make {target} or more {first} of the time, against {second} with “{other}”.",
        target=target,
        first=first,
        second=second,
        other=other,
    )


def _apart(
    spell: Callable[[float, int], str], high: float, low: float, places: int
) -> tuple[str, str]:
    """Two figures, with enough decimals to tell them apart."""
    while spell(high, places) == spell(low, places):
        places += 1
    return spell(high, places), spell(low, places)
