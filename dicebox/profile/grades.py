"""What a person gave away in each kept Decathlon: worked out when first wanted, then kept."""

from collections.abc import Iterator
from contextlib import suppress
from math import inf

from attrs import asdict, evolve, field, frozen

from dicebox.analysis.results import Review
from dicebox.core.errors import DiceboxError, SaveError
from dicebox.core.game import Game, check_kind
from dicebox.core.names import name_key
from dicebox.core.work import stage
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.profile.database import compact, reading, writing
from dicebox.profile.finished import number_of
from dicebox.profile.folder import Folder
from dicebox.saves.aids import had_stand_in
from dicebox.saves.codes import read_code
from dicebox.saves.strict import parse_json, structure
from dicebox.training.measure import losses, mean_by_event, whole_decathlon

GRADED_GAMES = 20  # a grade is of the latest games, so that it follows a person who improves
MISTAKES_A_GAME = 10
UNIT = 1000  # points are stored in thousandths

_Kept = tuple[int, str, str | None]  # a game's number, its code, and its stored losses


@frozen
class StoredLosses:
    by_event: dict[str, int] = field(factory=dict)
    mistakes: tuple[tuple[int, int], ...] = ()  # a move's index and its cost, costliest first


def recent_losses(folder: Folder, name: str, *, solve: bool) -> list[dict[str, float]] | None:
    """The losses by event in the latest games. Without `solve`, `None` if any is still unknown."""
    found = _graded(folder, name, GRADED_GAMES, solve=solve)
    return None if found is None else list(found.values())


def _grade_move(folder: Folder, name: str, game: Game) -> tuple[float | None, float] | None:
    """A person's grade just before a kept game and just after it, if it counts in their grade."""
    number = number_of(folder, game)
    found = _graded(folder, name, GRADED_GAMES + 1, number) if number else None
    if not found or number not in found:
        return None
    lost = list(found.values())
    before, after = (whole_decathlon(mean_by_event(lost[n:][:GRADED_GAMES])) for n in (1, 0))
    return None if after is None else (before, after)


def with_grades(folder: Folder, review: Review, game: Game) -> Review:
    grades = {}
    with suppress(SaveError):  # a history that cannot be read holds up no review
        grades = {name: move for name in review if (move := _grade_move(folder, name, game))}
    return evolve(review, grades=grades)


def _graded(
    folder: Folder, name: str, most: int, up_to: float = inf, *, solve: bool = True
) -> dict[int, dict[str, float]] | None:
    """By the game's number. One with no standard event played on dice pushes no other out."""
    found: dict[int, dict[str, float]] = {}
    while len(found) < most and (games := _decathlons(folder, name, most - len(found), up_to)):
        for number, code, stored in games:
            if (known := _parsed(stored)) is None and not solve:
                return None
            with stage(len(found), max(len(games), len(found) + 1)):
                known = known or _work_out(folder, name, number, code)
            if known.by_event:
                found[number] = {event: lost / UNIT for event, lost in known.by_event.items()}
            up_to = number - 1
    return found


def mistakes_of(folder: Folder, name: str) -> Iterator[tuple[Decathlon, int, float]]:
    """Each game with a mistake's index and cost: newest games first, costliest mistakes first."""
    for number, code, stored in _decathlons(folder, name, -1):
        mistakes = (_parsed(stored) or _work_out(folder, name, number, code)).mistakes
        if mistakes and (game := _decathlon_in(code)):
            yield from ((game, index, cost / UNIT) for index, cost in mistakes)


def _decathlons(folder: Folder, name: str, most: int, up_to: float = inf) -> list[_Kept]:
    with reading(folder) as database:
        return database.execute(
            "SELECT id, code, losses FROM seats JOIN games ON id = seats.game "
            "LEFT JOIN grades USING (person, game) WHERE person = ? AND seats.kind = ? "
            "AND seats.game <= ? AND losses IS NOT ? ORDER BY seats.game DESC LIMIT ?",
            (name_key(name), Decathlon.kind, up_to, compact(asdict(StoredLosses())), most),
        ).fetchall()


def _parsed(stored: str | None) -> StoredLosses | None:
    with suppress(SaveError):
        return structure(parse_json(stored or ""), StoredLosses, "")
    return None


def _decathlon_in(code: str) -> Decathlon | None:
    with suppress(DiceboxError):  # one damaged game does not hide the others
        return check_kind(read_code(code), Decathlon)
    return None


def _work_out(folder: Folder, name: str, number: int, code: str) -> StoredLosses:
    game, found = _decathlon_in(code), StoredLosses()
    if game and not had_stand_in(game, name):
        lost = losses(game, name, standard=True)
        found = StoredLosses(
            {event: round(UNIT * points) for event, points in lost.by_event.items()},
            tuple((m.index, round(UNIT * m.cost)) for m in lost.mistakes[:MISTAKES_A_GAME]),
        )
    with suppress(SaveError), writing(folder, wait=False) as database:  # or it is worked out again
        database.execute(
            "INSERT OR REPLACE INTO grades SELECT person, game, ? FROM seats "
            "WHERE person = ? AND game = ?",
            (compact(asdict(found)), name_key(name), number),
        )
    return found
