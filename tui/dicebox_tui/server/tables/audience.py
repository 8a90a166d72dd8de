"""Who is connected, and telling each of them what they may know."""

from collections import Counter
from collections.abc import Callable, Container

from attrs import define, field

from dicebox_tui.server.protocol import StepAside, TableGone, TableUpdate
from dicebox_tui.server.tables.table import SharedTable
from dicebox_tui.server.views import SeatView, TableView, without_seed


@define(eq=False)
class Viewer:
    """One connection's app."""

    player: str
    address: str
    send: Callable[[object], None]
    known: set[str] = field(factory=set)  # the codes of the tables that it sits at or watches
    followed: set[str] = field(factory=set)  # those whose moves it gets


def view_of(table: SharedTable, player: str, present: Container[str], watchers: int) -> TableView:
    game, mine = table.game, table.seat_of(player)
    seats = (
        SeatView(name, bot, bool(s.owner), s.owner in present, s.owner == table.creator, score)
        for s, name, bot, score in zip(
            table.seats, game.players, game.setup.bots, game.standing, strict=True
        )
    )
    return TableView(
        code=table.code,
        opening=(game if game.over else without_seed(game)).rewind(0),
        seats=tuple(seats),
        aids=table.aids,
        started=table.started,
        turn=game.seat,
        winners=game.winners,
        version=table.version,
        watchers=watchers,
        mine=mine,
        ticket="" if mine is None else table.seats[mine].ticket,
        bot_played=mine is not None and table.seats[mine].bot_played,
    )


class Audience:
    def __init__(self) -> None:
        self._viewers: set[Viewer] = set()
        self.present: Counter[str] = Counter()

    def add(self, viewer: Viewer) -> None:
        self._viewers.add(viewer)
        self.present[viewer.player] += 1

    def remove(self, viewer: Viewer) -> None:
        self._viewers.remove(viewer)
        self.present -= Counter([viewer.player])

    def of(self, player: str) -> list[Viewer]:
        return [viewer for viewer in self._viewers if viewer.player == player]

    def step_aside(self, player: str) -> None:
        for viewer in self.of(player):
            viewer.send(StepAside())

    def tell(self, table: SharedTable, kept: int | None = None, only: Viewer | None = None) -> None:
        """Send the table as it stands, with the moves after its first `kept`."""
        code, owners, history = table.code, table.owners, table.game.history
        kept = len(history) if kept is None else kept
        records = history[kept:]
        viewers = [v for v in self._viewers if code in v.known or v.player in owners]
        watchers = len({viewer.player for viewer in viewers} - {*owners})
        for viewer in [only] if only else viewers:
            viewer.known.add(code)
            view = view_of(table, viewer.player, self.present, watchers)
            viewer.send(
                TableUpdate(view, kept, records) if code in viewer.followed else TableUpdate(view)
            )

    def forget(self, code: str, player: str | None = None) -> None:
        """Take a table off one player's screens, or off everyone's."""
        for viewer in self._viewers:
            if code in viewer.known and player in (None, viewer.player):
                viewer.known.discard(code)
                viewer.followed.discard(code)
                viewer.send(TableGone(code))
