"""Where a game's table comes from: memory, the cache, or else the solver."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from random import Random
from threading import Lock
from traceback import clear_frames
from weakref import WeakValueDictionary

from attrs import astuple, frozen

import dicebox
from dicebox.core.dice import sides_of
from dicebox.core.errors import SetupError
from dicebox.core.work import announce
from dicebox.disk import cache
from dicebox.games.own.coach import limits
from dicebox.games.own.coach.edition import Edition, edition_of
from dicebox.games.own.coach.outcomes import TooLarge
from dicebox.games.own.coach.solving import solved
from dicebox.games.own.coach.table import SolvedGame
from dicebox.games.own.probe import Rules, rules_for
from dicebox.spec.coach import Goal

VERSION = 1  # of the solver and of a table's bytes
MOST_TABLES = 6
COMPARED_MOVES = 400
WAIT_SECONDS = 0.1


@frozen(cache_hash=True)
class Problem:
    edition: Edition
    rules: Rules
    goal: Goal
    sign: int
    by_digest: bool


_answers: dict[Problem, SolvedGame | SetupError | None] = {}
_solving: "WeakValueDictionary[Problem, Lock]" = WeakValueDictionary()
_registry = Lock()


def tables_for(rules: Rules, goal: Goal, sign: int) -> Iterator[SolvedGame | None]:
    """The usual table, and then one that cannot miss a position. `None` is for too large a game."""
    if len(rules.players) > limits.PLAYERS:
        yield None
        return
    edition = edition_of(rules.written)
    yield _answer(Problem(edition, _nameless(rules, edition), goal, sign, True))
    yield _answer(Problem(edition, rules, goal, sign, False))


def forget() -> None:
    """Drop the tables held in memory."""
    _answers.clear()


def _answer(problem: Problem) -> SolvedGame | None:
    """Threads that want the same table share one solving, and those that want another go ahead."""
    try:
        answer = _answers[problem]
    except KeyError:
        announce()
        with _registry:
            turn = _solving.setdefault(problem, Lock())
        while not turn.acquire(timeout=WAIT_SECONDS):
            announce()  # so that a thread that waits can be cancelled too
        try:
            answer = _answers[problem] if problem in _answers else _fetched(problem)
            with _registry:
                _answers[problem] = answer
                for oldest in list(_answers)[:-MOST_TABLES]:
                    del _answers[oldest]
        finally:
            turn.release()
    if isinstance(answer, SetupError):
        raise type(answer)(answer.message) from answer.__cause__
    return answer


def _fetched(problem: Problem) -> SolvedGame | SetupError | None:
    if problem.edition.digest is None or not problem.by_digest:
        return _solved(problem)
    rules = problem.rules
    game = VERSION, dicebox.__version__, problem.edition.digest, astuple(rules.options)
    table_mark, too_large_mark = (
        sha256(repr((game, rules.players, about)).encode()).digest()
        for about in ((problem.goal, problem.sign), (limits.POSITIONS, limits.EDGES, limits.CALLS))
    )
    with cache.sole_solver(table_mark, announce):
        if content := cache.fetch(table_mark):
            return SolvedGame.from_bytes(content, len(rules.players))
        if cache.fetch(too_large_mark):
            return None
        answer = _solved(problem)
        if answer is None:
            cache.keep(too_large_mark, b"too large")
        elif isinstance(answer, SolvedGame):
            with suppress(MemoryError):
                if content := answer.as_bytes():
                    cache.keep(table_mark, content)
        return answer


def _solved(problem: Problem) -> SolvedGame | SetupError | None:
    try:
        return solved(problem.rules, problem.goal, problem.sign, problem.by_digest)
    except (TooLarge, MemoryError):
        return None
    except SetupError as error:
        clear_frames(error.__traceback__)  # they hold every position
        return error


@lru_cache(32)
def _nameless(rules: Rules, _edition: Edition) -> Rules:
    """The rules under names that nobody can have, if the same dice then give the same games."""
    names = tuple(f"P{seat + 1} " for seat in range(len(rules.players)))
    nameless = rules_for(rules.game_type, rules.options, names)
    with suppress(SetupError):
        if list(_random_games(rules)) == list(_random_games(nameless)):
            return nameless
    return rules


def _random_games(rules: Rules) -> Iterator[object]:
    lots, position = Random(0), rules.opening()
    for _ in range(COMPARED_MOVES):
        probe = rules.probe(position)
        seat, choices = rules.turn(probe)
        yield position, seat, choices or rules.ending(position)
        if not choices:
            position = rules.opening()
            continue
        move, handful = lots.choice(choices)
        dice = tuple(lots.randint(1, sides) for sides in sides_of(handful))
        (position,) = rules.successors(probe, move, [(dice, 1)])
