"""What waits for a player: their turns, and the seats and games that they are invited to."""

from collections.abc import Iterator
from datetime import UTC, datetime

from attrs import frozen

from dicebox.tables.referee.table import SharedTable

TURN, INVITATION = "turn", "invitation"


@frozen
class Call:
    reason: str
    player: str
    name: str  # of their seat
    code: str
    kind: str
    players: tuple[str, ...]
    since: int
    deadline: float | None  # when a bot takes the turn; like `since`, in seconds since 1970

    def facts(self) -> dict[str, object]:
        """For `turns --json` and `--notify`."""
        return {
            "reason": self.reason,
            "player": self.player,
            "name": self.name,
            "code": self.code,
            "kind": self.kind,
            "players": list(self.players),
            "since": _moment(self.since),
            "deadline": None if self.deadline is None else _moment(self.deadline),
        }


def _moment(seconds: float) -> str:
    return datetime.fromtimestamp(round(seconds), UTC).isoformat()


def calls_of(table: SharedTable, deadline: float | None = None) -> Iterator[Call]:
    game, since = table.game, table.turn.since or table.touched
    for seat, name in zip(table.seats, game.players, strict=True):
        if player := seat.invited or (seat.owner if seat.owner in table.unanswered else ""):
            offered = table.touched if table.offer else since
            yield Call(INVITATION, player, name, table.code, game.kind, game.players, offered, None)
        elif seat.owner and seat.owner == table.awaited:
            yield Call(TURN, seat.owner, name, table.code, game.kind, game.players, since, deadline)
