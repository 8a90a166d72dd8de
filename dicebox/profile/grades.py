"""What a person gave away in each kept Decathlon: worked out when first wanted, then kept."""

from collections.abc import Iterator
from contextlib import suppress

from attrs import asdict, field, frozen

from dicebox.core.errors import DiceboxError, SaveError
from dicebox.core.game import check_kind
from dicebox.core.names import name_key
from dicebox.core.work import stage
from dicebox.games.decathlon.rules.game import Decathlon
from dicebox.profile.database import reading, writing
from dicebox.profile.finished import compact
from dicebox.profile.folder import Folder
from dicebox.saves.aids import had_stand_in
from dicebox.saves.codes import read_code
from dicebox.saves.strict import parse_json, structure
from dicebox.training.measure import losses

GRADED_GAMES = 20  # a grade is of the latest games, so that it follows a person who improves
MISTAKES_A_GAME = 10
UNIT = 1000  # points are stored in thousandths


@frozen
class StoredLosses:
    by_event: dict[str, int] = field(factory=dict)
    mistakes: tuple[tuple[int, int], ...] = ()  # a move's index and its cost, costliest first


def recent_losses(folder: Folder, name: str, *, solve: bool) -> list[dict[str, float]] | None:
    """The losses by event in the latest games. Without `solve`, `None` if any is still unknown."""
    games = _decathlons(folder, name, GRADED_GAMES)
    found = []
    for place, (number, code, stored) in enumerate(games):
        if (known := _parsed(stored)) is None and not solve:
            return None
        with stage(place, len(games)):
            known = known or _work_out(folder, name, number, code)
        found.append({event: lost / UNIT for event, lost in known.by_event.items()})
    return found


def mistakes_of(folder: Folder, name: str) -> Iterator[tuple[Decathlon, int, float]]:
    """Each game with a mistake's index and cost: newest games first, costliest mistakes first."""
    for number, code, stored in _decathlons(folder, name, -1):
        mistakes = (_parsed(stored) or _work_out(folder, name, number, code)).mistakes
        if mistakes and (game := _decathlon_in(code)):
            yield from ((game, index, cost / UNIT) for index, cost in mistakes)


def _decathlons(folder: Folder, name: str, most: int) -> list[tuple[int, str, str | None]]:
    with reading(folder) as database:
        return database.execute(
            "SELECT id, code, losses FROM seats JOIN games ON id = seats.game "
            "LEFT JOIN grades USING (person, game) WHERE person = ? AND seats.kind = ? "
            "ORDER BY seats.game DESC LIMIT ?",
            (name_key(name), Decathlon.kind, most),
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
        lost = losses(game, name)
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
