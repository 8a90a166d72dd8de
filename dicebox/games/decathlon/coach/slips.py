"""How people go wrong: the habit behind a mistake, and the choices that tempt nobody."""

from dicebox.core.dice import FACES
from dicebox.core.errors import Message
from dicebox.core.move import Move
from dicebox.games.decathlon.coach.attempt_reasons import throwing_again
from dicebox.games.decathlon.coach.facts import Facts
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.games.decathlon.rules.heights import SKIP, Heights
from dicebox.games.decathlon.rules.position import Contest
from dicebox.games.decathlon.rules.shapes import KEEP, STOP, Attempt, Leap, Run, Shape, Throw

LOPSIDED = 2.5  # a throw whose stake or whose prize is this many times the other is no dilemma


def habit(game: Decathlon, move: Move, best: Move) -> Message:
    contest = game.position.current
    assert isinstance(contest, Contest)
    if isinstance(contest, Heights):
        if SKIP in (move, best):
            return (
                Message("skipping bars") if move == SKIP else Message("jumping instead of skipping")
            )
        if (move.number or 0) < (best.number or 0):
            return Message("jumping with too few dice")
        return Message("jumping with too many dice")
    if isinstance(contest.shape, Run):
        return Message("keeping low throws") if move == KEEP else Message("rethrowing good throws")
    if not move.faces:
        return Message("stopping too soon") if move == STOP else Message("throwing once too often")
    if len(move.faces) == len(best.faces):
        return Message("keeping the wrong dice")
    if len(move.faces) < len(best.faces):
        return Message("keeping too few dice")
    return Message("keeping too many dice")


def temptation(game: Decathlon) -> float | None:
    """The points given away by the best wrong move that makes any sense; `None` if none does."""
    contest = game.position.current
    assert isinstance(contest, Contest)
    facts = Facts(game, contest, "points")
    if isinstance(contest, Heights):
        return facts.margin
    shape, attempt = contest.shape, contest.attempt
    if isinstance(shape, Run):
        highest = shape.size * max(shape.worth([face]) for face in FACES)
        return facts.margin if 0 < shape.worth(attempt.loose) < highest - 1 else None
    if not attempt.loose:
        risk, loss, gain = throwing_again(facts)
        less, more = sorted((risk * loss, (1 - risk) * gain))
        return facts.margin if more < LOPSIDED * less else None
    costs = (
        facts.result(facts.node) - facts.result(node)
        for move, node in facts.nodes.items()
        if move != facts.move
        and facts.plan.highest[node] > (facts.best or 0)
        and _is_sensible(shape, attempt, move)
    )
    return min(costs, default=None)


def _is_sensible(shape: Shape, attempt: Attempt, keep: Move) -> bool:
    """It takes the best dice first, and throws no die again that could not be better."""
    low = isinstance(shape, Leap) and not attempt.run_up
    faces = shape.faces if isinstance(shape, Throw) else FACES
    ranked = sorted((face for face in attempt.loose if face in faces), reverse=not low)
    taken, left = ranked[: len(keep.faces)], ranked[len(keep.faces) :]
    return sorted(taken) == sorted(keep.faces) and (min if low else max)(faces) not in left
