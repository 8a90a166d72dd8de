"""A coach for anyone's game: exact where it can be solved, and else by playing it out.

For "points", a value is a true expected score, so the best is the lowest where the lowest wins.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

import numpy as np

from dicebox.analysis.advice import direction
from dicebox.analysis.results.wording import figure
from dicebox.core.errors import Message, SetupError
from dicebox.core.game import Game
from dicebox.core.language import _, percent
from dicebox.core.move import Move
from dicebox.games.own.casual import can_be_lost
from dicebox.games.own.checked import fault, shown
from dicebox.games.own.coach.edition import edition_of
from dicebox.games.own.coach.estimates import BOT_EFFORT, HINT_EFFORT, Verdict, estimated
from dicebox.games.own.coach.outcomes import OrderMatters, Outcomes
from dicebox.games.own.coach.store import tables_for
from dicebox.games.own.coach.table import NO_MOVE, SolvedGame
from dicebox.games.own.probe import Successors, rules_of
from dicebox.games.own.text import label
from dicebox.spec.coach import Figures, Goal

T = TypeVar("T")

TIE = 1e-7


def natural_goal(game: Game) -> Goal:
    return "win" if can_be_lost(rules_of(game)) else "points"


def seat_values(game: Game, goal: Goal) -> Figures:
    if game.over:
        scores, shares = rules_of(game).ending(game.position)
        return _figures(np.array(shares if goal == "win" else scores, float))
    values = _looked_up(game, goal, lambda table: table.values[table.place(game.position)])
    if values is not None:
        return _figures(values)
    verdict = _estimate(game, goal, HINT_EFFORT)
    return _figures(verdict.values[verdict.best], verdict.error)


def move_values(game: Game, goal: Goal) -> Figures:
    if game.over:
        return Figures(())
    verdict = _verdict(game, goal)
    return _figures(verdict.values[:, game.seat], verdict.error)


def best_move(game: Game, goal: Goal) -> Move:
    """Where it must estimate, it takes less trouble than `move_values`, since bots wait for it."""
    best = _looked_up(game, goal, lambda table: table.best_at(game.position))
    if best == NO_MOVE:
        raise SetupError("from here, best play never ends this game")
    return game.moves[_estimate(game, goal, BOT_EFFORT).best if best is None else best]


def default_bot(game: Game) -> str:
    with suppress(SetupError):
        if game.over or _looked_up(game, "points", lambda table: True):
            return "expert"
    return "casual"


def weighs(game: Game, move: Move) -> bool:
    return True


def habit(game: Game, move: Move, best: Move) -> Message:
    if bool(game.dice_due(move)) == bool(game.dice_due(best)):
        return Message("choosing a weaker move")
    return Message("throwing once too often") if game.dice_due(move) else Message("not throwing")


def why(game: Game, goal: Goal, played: Move | None = None) -> str:
    if len(game.moves) == 1:
        return _("There is only one move.")
    verdict = _verdict(game, goal)
    values = dict(zip(game.moves, verdict.values[:, game.seat].tolist(), strict=True))
    best, sign = game.moves[verdict.best], direction(game, goal)
    others = [move for move in game.moves if move != best]
    other = played if played in others else max(others, key=lambda move: sign * values[move])
    assert other is not None
    said = {"best": label(game, best), "other": label(game, other)}
    said |= {"value": figure(values[best], goal), "less": figure(values[other], goal)}
    if said["value"] == said["less"] or abs(values[best] - values[other]) < verdict.error:
        return _("“{best}” and “{other}” are too close to tell apart.", **said)
    if goal == "win":
        line = _("“{best}” wins {value} of the time, against {less} for “{other}”.", **said)
    else:
        line = _("“{best}” ends on {value} on average, against {less} for “{other}”.", **said)
    risks = () if verdict.error or sign < 0 else (_risk(game, goal, m) for m in (best, other))
    return f"{line} {next(filter(None, risks), '')}".rstrip()


def playouts(game: Game, bots: Sequence[str], count: int, rng: np.random.Generator) -> None:
    """The engine plays. What its bots need is solved here, before any worker asks for it."""
    goals: dict[str, Goal] = {"expert": "points", "champion": "win"}
    for bot in goals.keys() & bots:
        _looked_up(game, goals[bot], lambda table: True)


def batch_size(game: Game, bots: Sequence[str]) -> int:
    return 1


def best_play(game: Game) -> None:
    return None


def _looked_up(game: Game, goal: Goal, read: Callable[[SolvedGame], T]) -> T | None:
    """`None` if the game is too large to solve."""
    for table in tables_for(rules_of(game), goal, direction(game, goal)):
        with suppress(LookupError, OrderMatters):
            return None if table is None else read(table)
    cause = Message(
        "the same moves and dice do not always lead to the same position, near {position}",
        position=shown(game.position),
    )
    raise fault(type(game), cause)


def _estimate(game: Game, goal: Goal, effort: int) -> Verdict:
    rules, sign = rules_of(game), direction(game, goal)
    return estimated(rules, edition_of(rules.written), game.position, goal, sign, effort)


def _verdict(game: Game, goal: Goal) -> Verdict:
    def read(table: SolvedGame) -> Verdict:
        values = np.array([table.mean(after) for after in _outcomes(game, table)])
        own, best = (
            direction(game, goal) * values[:, game.seat],
            max(0, table.best_at(game.position)),
        )
        # The kernel's move can trail only where best replies go round in a circle.
        if (regret := float(own.max() - own[best])) > TIE:
            return Verdict(values, int(own.argmax()), regret)
        return Verdict(values, best)

    return _looked_up(game, goal, read) or _estimate(game, goal, HINT_EFFORT)


def _outcomes(game: Game, table: SolvedGame) -> list[Successors]:
    rules = rules_of(game)
    probe, outcomes = rules.probe(game.position), Outcomes(rules, table.ordered)
    return [outcomes.of(probe, *choice) for choice in rules.turn(probe)[1]]


def _figures(values: np.typing.NDArray[np.float64], error: float = 0.0) -> Figures:
    if np.isnan(values).any():
        raise SetupError("from here this game may never end, so it has no expected score")
    return Figures(tuple(values.tolist()), error)


def _risk(game: Game, goal: Goal, move: Move) -> str:
    """How often a throw loses the turn for nothing, if it sometimes does."""
    rules, seat = rules_of(game), game.seat
    after = _looked_up(game, goal, lambda table: _outcomes(game, table)[game.moves.index(move)])
    assert after is not None and seat is not None
    lost, total = 0, sum(after.values())
    for position, ways in after.items():
        mover, scores = rules.standing(rules.probe(position))
        lost += ways * (mover not in (seat, None) and scores[seat] <= game.standing[seat])
    if lost in (0, total):
        return ""
    return _(
        "“{move}” ends the turn with no points {chance} of the time.",
        move=label(game, move),
        chance=percent(lost / total, 0 if 0.01 < lost / total < 0.99 else 2),
    )
