"""Replaying a game to part luck from decisions."""

from collections.abc import Iterable, Sequence

from attrs import evolve

from dicebox.analysis.advice import best_by, check_goal, default_goal, direction
from dicebox.analysis.results import Account, Decision, Distribution, Review
from dicebox.analysis.results.accounts import Circumstances
from dicebox.core.checks import listed
from dicebox.core.errors import Message, SetupError
from dicebox.core.game import Game, check_game
from dicebox.core.history import Record
from dicebox.core.move import Move, is_mark
from dicebox.core.setup import MAX_PLAYERS, check_player
from dicebox.core.work import report
from dicebox.spec.coach import Coach, Figures, Goal
from dicebox.spec.contracts import Facing
from dicebox.spec.registry import coach_of, programme_of

GRID = 2.0**-32  # floats on this grid add without rounding, so the parts meet the result exactly
NOISE = 1e-8
TIE = 1e-6  # the solvers' precision: a smaller cost is no mistake


def review(game: Game, goal: Goal | None = None, *, players: Iterable[str] | None = None) -> Review:
    """For each player, what luck gave and what each decision cost, in a game finished or not.

    The accounts are kept in chance to win ("win") where there are rivals, and else in expected
    score ("points"). Give `goal` to choose, and `players` to review only those, which is quicker.
    More than 16 players are reviewed in points, unless `goal` says otherwise. Where the lowest
    score wins, points are counted below zero, so that good luck is still a gain.

    >>> import dicebox
    >>> game = dicebox.autoplay(dicebox.new("decathlon", ["Ada"], seed=7), "casual")
    >>> ada = review(game)["Ada"]
    >>> round(ada.start, 1), ada.decisions < 0
    (219.7, True)
    >>> ada.start + ada.luck + ada.decisions == ada.result == game.scores["Ada"]
    True
    """
    coach, seats = coach_of(check_game(game)), _seats(game, players)
    rivalry = coach.natural_goal(game) == "win"
    usual = default_goal(game, len(seats))
    goal = usual if goal is None else check_goal(goal)
    records = list(game.history)
    own = {index for index, record in enumerate(records) if record.player in seats}
    worth: dict[Goal, list[Figures]] = {aim: [] for aim in (goal, usual) if aim in (goal, "win")}
    choices: list[Decision] = []
    weighed: set[int] = set()
    for index in range(len(records) + 1):
        report(index, len(records) + 1)
        position = game.rewind(index)
        # While others play, the values stand still, and catch up at the next move that matters.
        due = index in (0, len(records)) or index in own or index - 1 in own
        for aim, figures in worth.items():
            figures.append(coach.seat_values(position, aim) if due else figures[-1])
        if index in own and (choice := _judge(coach, position, records[index], goal)):
            choices.append(choice)
            weighed |= {index} if coach.weighs(position, choice.move) else set()
    report(len(records) + 1, len(records) + 1)

    accounts, ranks, sign = {}, _percentiles(coach, game), direction(game, goal)
    for name, seat in seats.items():
        made = tuple(choice for choice in choices if choice.player == name)
        values = _track(worth[goal], seat, sign)
        accounts[name] = _account(name, records, values, made, weighed, ranks[seat])
    winning = worth.get("win", []) if rivalry else []
    chances = {name: _track(winning, seat) for name, seat in seats.items() if winning}
    marked = any(is_mark(record.move) for record in records)
    about = Circumstances(rivalry, marked, game.over, len(game.players), tuple(game.bots), sign < 0)
    habits = {c.index: coach.habit(game.rewind(c.index), c.move, c.best) for c in choices if c.cost}
    errors = _error(worth[goal]), _error(winning)
    return Review(accounts, game, goal, chances, *errors, about, habits)


def _seats(game: Game, players: Iterable[str] | None) -> dict[str, int]:
    names = game.players if players is None else listed(Message("players"), players, MAX_PLAYERS)
    asked = {check_player(name, game.players) for name in names}
    if not asked:
        raise SetupError("choose at least one player")
    return {name: seat for seat, name in enumerate(game.players) if name in asked}


def _percentiles(coach: Coach[Game], game: Game) -> Sequence[float | None]:
    """Where the points made in this game rank, without any head start."""
    chances = coach.best_play(game) if game.over else None
    if chances is None:
        return [None] * len(game.players)
    best_play = Distribution(chances)
    starts, ends = (coach.seat_values(at, "points").values for at in (game.rewind(0), game))
    return [
        best_play.percentile(end - round(start - best_play.mean))
        for start, end in zip(starts, ends, strict=True)
    ]


def _on_grid(value: float) -> float:
    return round(value / GRID) * GRID


def _track(worth: Sequence[Figures], seat: int, sign: int = 1) -> tuple[float, ...]:
    return tuple(_on_grid(sign * figures.values[seat]) for figures in worth)


def _error(worth: Sequence[Figures]) -> float:
    return max((figures.error for figures in worth), default=0.0)


def _judge(coach: Coach[Game], position: Game, record: Record, goal: Goal) -> Decision | None:
    """The decision that a move was, unless it was forced. A matter of taste costs nothing."""
    moves = position.moves
    played = evolve(record.move, note=None) if record.move.note else record.move
    if len(moves) < 2 or played not in moves:
        return None
    if not coach.weighs(position, played):
        return decision(position, played, played, 0.0)
    figures, sign = coach.move_values(position, goal), direction(position, goal)
    values = [sign * value for value in figures.values]
    cost = max(values) - values[moves.index(played)]
    best = played if cost < TIE else best_by(figures, position, goal)
    cost = 0.0 if best == played else _on_grid(cost)
    return decision(position, played, best, cost)


def decision(position: Game, move: Move, best: Move, cost: float) -> Decision:
    """A choice made in this position, with what the player saw."""
    player, programme = str(position.turn), programme_of(position.kind)
    seen = (
        programme.facing(position) if programme else Facing(position.dice, position.scores[player])
    )
    return Decision(len(position.history), player, move, best, cost, **seen._asdict())


def _account(
    name: str,
    records: Sequence[Record],
    values: tuple[float, ...],
    choices: tuple[Decision, ...],
    weighed: set[int],
    percentile: float | None,
) -> Account:
    decisions = 0.0 - sum(choice.cost for choice in choices)
    # A move that is neither thrown nor weighed, such as a mark or a new foe, is no one's doing.
    shifts = (
        values[index + 1] - values[index]
        for index, record in enumerate(records)
        if record.player != name or not (record.dice or index in weighed)
    )
    rivals = sum((shift for shift in shifts if abs(shift) > NOISE), 0.0)
    luck = values[-1] - values[0] - decisions - rivals
    return Account(values[0], luck, decisions, rivals, values[-1], values, choices, percentile)
