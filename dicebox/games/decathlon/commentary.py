"""What a commentator says of a Decathlon: what each move risks, and what is at stake."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, log10

from dicebox.core.dice import FACES
from dicebox.core.language import _, percent, plural
from dicebox.core.move import Move
from dicebox.games.decathlon.rules.events import HONOURS, shape_of
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.games.decathlon.rules.heights import SKIP, Bar, Heights
from dicebox.games.decathlon.rules.position import Contest
from dicebox.games.decathlon.rules.rounds import Rounds
from dicebox.games.decathlon.rules.shapes import KEEP, STOP, Leap, Push, Run, Shape
from dicebox.games.decathlon.text import event_rule, label
from dicebox.games.decathlon.tray import totals_with


def rule(game: Decathlon) -> str:
    return event_rule(game.event, jumping=bool(game.run_up)) if game.event else ""


def offer(game: Decathlon, move: Move) -> str:
    contest = game.position.current
    if isinstance(contest, Heights):
        return _offer_at_the_bar(game, contest, move)
    assert isinstance(contest, Rounds)
    shape, attempt = contest.shape, contest.attempt
    if isinstance(shape, Run):
        if move == KEEP:
            points = shape.worth(attempt.loose)
            return plural("Keep: {count} point", "Keep: {count} points", points)
        return plural("Rethrow: {count} left", "Rethrow: {count} left", game.rethrows or 0)
    running_up = isinstance(shape, Leap) and not attempt.run_up
    total, left = game.total + sum(move.faces), shape.dice_due(attempt) - len(move.faces)
    if move.faces:
        outcome = _after_keeping(shape, total, left, running_up)
        return _("{move}: {risk}", move=label(game, move), risk=outcome)
    if move == STOP:
        if running_up:
            return plural("Take off with {count} die", "Take off with {count} dice", len(game.kept))
        return _("Stop on {total}", total=total)
    if isinstance(shape, Push):
        return _("Roll: a {foul} fouls", foul=shape.foul)
    safe = range(1, shape.limit - total + 1) if isinstance(shape, Leap) else shape.faces
    foul = (sum(face not in safe for face in FACES) / len(FACES)) ** left
    if not foul:
        return plural("Roll {count} die: no risk", "Roll {count} dice: no risk", left)
    risk = percent(foul, max(0, ceil(-log10(foul)) - 2))
    return plural(
        "Roll {count} die: {risk} to foul", "Roll {count} dice: {risk} to foul", left, risk=risk
    )


def _after_keeping(shape: Shape, total: int, left: int, running_up: bool) -> str:
    if running_up and isinstance(shape, Leap):
        return plural(
            "{count} of {limit} pips", "{count} of {limit} pips", total, limit=shape.limit
        )
    if not left:
        return _("a mark of {mark}", mark=total)
    return plural("{count} die left", "{count} dice left", left)


def _offer_at_the_bar(game: Decathlon, contest: Heights, move: Move) -> str:
    bar, count = contest.shape, contest.dice_due(move)
    if move == SKIP:
        if contest.height == bar.heights[-1]:
            return _("Skip the last bar")
        return _("Skip to {height}", height=contest.height + bar.rise)
    if bar.foul is None and move.number is None:
        return plural("Jump: {count} miss and out", "Jump: {count} misses and out", bar.tries)
    if count * bar.reach // bar.dice < contest.height:
        risk = _("cannot reach {height}", height=contest.height)
    elif bar.foul is None:
        risk = _("needs {height}", height=contest.height)
    else:
        # No figure: the risk of a foul alone favours too few dice, and the whole risk is a hint.
        risk = _("needs {height}, and no {foul}", height=contest.height, foul=bar.foul)
    return _("{move}: {risk}", move=label(game, move), risk=risk)


def ending(game: Decathlon) -> str:
    return ""


# The race for first place.


def stakes(game: Decathlon) -> str:
    """In the last event, the least mark that the mover needs, or else how far ahead they are."""
    contest = game.position.current
    last = len(game.position.done) == len(game.options.events) - 1
    if not (last and isinstance(contest, Contest) and len(game.players) > 1):
        return ""
    seat, results, marks = contest.seat, contest.results, _marks(contest.shape)
    waiting = {at for at in contest.order if at != seat and _can_improve(contest, at)}
    at_best = [marks[-1] if at in waiting else result for at, result in enumerate(results)]

    def margin(mark: int | None, others: Sequence[int | None]) -> int:
        totals = totals_with(game, [*others[:seat], mark, *others[seat + 1 :]])
        return totals.pop(seat) - max(totals)

    def needed(others: Sequence[int | None], by: int = 1) -> int | None:
        """Nothing is needed that a mark already made, or the very worst, would give."""
        worst = results[seat] if results[seat] is not None or marks[0] > 0 else marks[0]
        enough = (mark for mark in marks if margin(mark, others) >= by)
        return None if margin(worst, others) >= by else next(enough, None)

    ahead, sure = margin(results[seat], results), needed(at_best)
    if sure is not None and not waiting:
        return _("{mark} to win", mark=sure)
    if ahead > 0 and sure is not None:
        return _("Ahead by {points}, {mark} to be sure", points=ahead, mark=sure)
    if ahead > 0:
        return _("Ahead by {points}", points=ahead)
    if waiting and set(results) == {None}:
        return _("Behind by {points}", points=-ahead) if ahead else ""
    if (mark := needed(results)) is not None:
        return _("{mark} to lead", mark=mark)
    return "" if (mark := needed(results, by=0)) is None else _("{mark} to draw", mark=mark)


def is_decided(game: Decathlon) -> bool:
    """Whether no dice can take first place from the leader."""
    contest, to_come = game.position.current, game.options.events[len(game.position.done) :]
    lows, highs = list(game.standing), list(game.standing)
    for place, event in enumerate(to_come):
        for seat in range(len(game.players)):
            marks = _marks(shape_of(event))
            low, high = min(0, marks[0]), marks[-1]
            if game.options.scoring == "medals":
                low, high = 0, HONOURS[0]
            elif not place and isinstance(contest, Contest):
                made = contest.results[seat]
                low = low if made is None else made
                high = high if _can_improve(contest, seat) else made or 0
            lows[seat] += low
            highs[seat] += high
    leader = lows.index(max(lows))
    return all(lows[leader] > high for seat, high in enumerate(highs) if seat != leader)


@lru_cache(128)
def _marks(shape: Shape | Bar) -> list[int]:
    return list(shape.heights) if isinstance(shape, Bar) else sorted(shape.possible_marks)


def _can_improve(contest: Contest, seat: int) -> bool:
    if isinstance(contest, Heights):
        return not contest.is_out(seat)
    return len(contest.marks[seat]) < contest.shape.attempts
