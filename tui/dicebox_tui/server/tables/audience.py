"""Who is connected, and telling each of them what they may know."""

from collections import Counter
from collections.abc import Callable, Mapping

from attrs import define, evolve, field

from dicebox.core.errors import Message
from dicebox_tui.server.protocol import LobbyNews, StepAside, TableGone, TableUpdate
from dicebox_tui.server.tables.table import SharedTable
from dicebox_tui.server.views import ListedTable, RematchOffer, SeatView, TableView, without_seed


@define(eq=False)
class Viewer:
    """One connection's app."""

    player: str
    name: str
    address: str
    send: Callable[[object], None]
    known: set[str] = field(factory=set)  # the codes of the tables that it sits at or watches
    followed: set[str] = field(factory=set)  # those whose moves it gets
    lobby: LobbyNews | None = None  # as last sent


class Audience:
    def __init__(self, tables: Mapping[str, SharedTable]) -> None:
        self._tables = tables
        self.viewers: list[Viewer] = []
        self.present: Counter[str] = Counter()
        self.stalled: dict[str, Message] = {}  # by table: why its bot's move was not stored

    def add(self, viewer: Viewer) -> None:
        self.viewers.append(viewer)
        self.present[viewer.player] += 1

    def remove(self, viewer: Viewer) -> None:
        self.viewers.remove(viewer)
        self.present -= Counter([viewer.player])

    def of(self, player: str) -> list[Viewer]:
        return [viewer for viewer in self.viewers if viewer.player == player]

    def at(self, table: SharedTable) -> list[Viewer]:
        owners = table.owners
        return [v for v in self.viewers if table.code in v.known or v.player in owners]

    def step_aside(self, player: str) -> None:
        for viewer in self.of(player):
            viewer.send(StepAside())

    def tell(self, table: SharedTable, kept: int | None = None, only: Viewer | None = None) -> None:
        """Send the table as it stands, with the moves after its first `kept`."""
        code, history = table.code, table.game.history
        kept = len(history) if kept is None else kept
        records, shared = history[kept:], self._view_of(table)
        for viewer in [only] if only else self.at(table):
            viewer.known.add(code)
            view = self._for(viewer, table, shared)
            follows = code in viewer.followed
            viewer.send(TableUpdate(view, kept, records) if follows else TableUpdate(view))

    def forget(self, code: str, player: str | None = None) -> None:
        """Take a table off one player's screens, or off everyone's."""
        for viewer in self.viewers:
            if code in viewer.known and player in (None, viewer.player):
                viewer.known.discard(code)
                viewer.followed.discard(code)
                viewer.send(TableGone(code))

    def tell_lobby(self) -> None:
        """Send who is here and the listed tables, to those for whom that is news."""
        names = {viewer.player: viewer.name for viewer in self.viewers if viewer.name}
        listed = (t for t in self._tables.values() if t.listed and not t.game.over)
        tables = sorted(map(_listing, listed), key=lambda table: not table.open_seats)
        for viewer in self.viewers:
            others = tuple(name for player, name in names.items() if player != viewer.player)
            if (news := LobbyNews(others, tuple(tables))) != viewer.lobby:
                viewer.lobby = news
                viewer.send(news)

    def _view_of(self, table: SharedTable) -> TableView:
        """What anyone at the table may know."""
        game, owners = table.game, table.owners
        seats = (
            SeatView(name, bot, bool(s.owner), s.owner in self.present, s.owner == table.creator, n)
            for s, name, bot, n in zip(
                table.seats, game.players, game.setup.bots, game.standing, strict=True
            )
        )
        watchers = {v.player: v.name for v in self.at(table) if v.player not in owners}
        return TableView(
            code=table.code,
            opening=(game if game.over else without_seed(game)).rewind(0),
            seats=tuple(seats),
            aids=table.aids,
            listed=table.listed,
            started=table.started,
            turn=game.seat,
            winners=game.winners,
            version=table.version,
            watchers=tuple(watchers.values()),
            stalled=self.stalled.get(table.code),
        )

    def _for(self, viewer: Viewer, table: SharedTable, view: TableView) -> TableView:
        if (rematch := self._tables.get(table.rematch)) and not rematch.game.over:
            host = rematch.game.players[rematch.seat_of(rematch.creator) or 0]
            view = evolve(view, rematch=RematchOffer(rematch.code, host, not rematch.started))
        if (mine := table.seat_of(viewer.player)) is None:
            return view
        seat = table.seats[mine]
        return evolve(view, mine=mine, ticket=seat.ticket, bot_played=seat.bot_played)


def _listing(table: SharedTable) -> ListedTable:
    names = tuple(name for at, name in enumerate(table.game.players) if at not in table.open_seats)
    return ListedTable(table.code, table.game.kind, names, len(table.open_seats), table.aids)
