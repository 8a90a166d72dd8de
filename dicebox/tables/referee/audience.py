"""Who is connected, and telling each of them what they may know."""

import asyncio
import hashlib
import secrets
import time
from collections.abc import Callable, Mapping

from attrs import define, evolve, field

from dicebox.core.errors import Message
from dicebox.tables.folders import is_guest
from dicebox.tables.protocol import Dismissed, LobbyNews, StepAside, TableGone, TableUpdate
from dicebox.tables.referee.clock import TurnClock
from dicebox.tables.referee.moves import can_undo
from dicebox.tables.referee.table import SharedTable
from dicebox.tables.views import ListedTable, RematchOffer, SeatView, TableView, without_seed

CROWD, CROWDED_LOBBY_SECONDS = 30, 1


def identity(player: str, address: str) -> str:
    """What a ban or a removal holds against: a guest has a new id at each connection."""
    return f"guest@{address}" if is_guest(player) and address else player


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
    dismissed: Message | None = None
    in_browser: bool = False  # whose page does not show who else is here
    by_link: bool = False  # let in by tables' links alone, so it learns of nothing else

    @property
    def is_outside(self) -> bool:
        return self.by_link and not self.known

    def dismiss(self, reason: Message) -> None:
        self.dismissed = reason
        self.send(Dismissed(reason))

    def is_barred(self, table: SharedTable) -> bool:
        return identity(self.player, self.address) in table.removed


class Audience:
    def __init__(self, tables: Mapping[str, SharedTable], clock: TurnClock) -> None:
        self._tables, self._clock = tables, clock
        self._salt = secrets.token_bytes(16)
        self._common, self._lobby_is_due = LobbyNews(), False
        self.viewers: list[Viewer] = []
        self.present: dict[str, list[Viewer]] = {}  # by player
        self._knowing: dict[str, dict[Viewer, None]] = {}  # by table: a move searches no crowd
        self.stalled: dict[str, Message] = {}  # by table: why its bot's move was not stored
        self.link_to: Callable[[SharedTable], str] = lambda _table: ""

    def add(self, viewer: Viewer) -> None:
        self.viewers.append(viewer)
        self.present.setdefault(viewer.player, []).append(viewer)

    def remove(self, viewer: Viewer) -> None:
        self.viewers.remove(viewer)
        self.present[viewer.player].remove(viewer)
        if not self.present[viewer.player]:
            del self.present[viewer.player]
        for code in viewer.known:
            del self._knowing[code][viewer]

    def of(self, player: str) -> list[Viewer]:
        return list(self.present.get(player, ()))

    def at(self, table: SharedTable) -> list[Viewer]:
        owners = (viewer for owner in table.owners for viewer in self.of(owner))
        return list(self._knowing.get(table.code, {}) | dict.fromkeys(owners))

    def bring_to(self, code: str, viewer: Viewer) -> None:
        viewer.known.add(code)
        self._knowing.setdefault(code, {})[viewer] = None

    def handle(self, player: str) -> str:
        """It outlasts a change of name, so that a mute does too, and tells nothing of the key."""
        return hashlib.blake2s(player.encode(), key=self._salt, digest_size=8).hexdigest()

    def deadline(self, table: SharedTable) -> float | None:
        left = self._clock.left(table)
        return None if left is None else time.time() + left

    def step_aside(self, player: str) -> None:
        for viewer in self.of(player):
            viewer.send(StepAside())

    def tell(self, table: SharedTable, kept: int | None = None, only: Viewer | None = None) -> None:
        """Send the table as it stands, with the moves after its first `kept`."""
        code, history = table.code, table.game.history
        kept = len(history) if kept is None else kept
        records, shared = history[kept:], self._view_of(table)
        for viewer in [only] if only else self.at(table):
            self.bring_to(code, viewer)
            view = self._for(viewer, table, shared)
            follows = code in viewer.followed
            viewer.send(TableUpdate(view, kept, records) if follows else TableUpdate(view))

    def forget(self, code: str, player: str | None = None, *, removed: bool = False) -> None:
        """Take a table off one player's screens, or off everyone's."""
        knowing = self._knowing.get(code, {}) if player else self._knowing.pop(code, {})
        for viewer in list(knowing):
            if player in (None, viewer.player):
                del knowing[viewer]
                viewer.known.discard(code)
                viewer.followed.discard(code)
                viewer.send(TableGone(code, removed))

    def tell_lobby(self) -> None:
        """Send who is here, invitations and the listed tables, to those for whom that is news.

        Each arrival is news for every terminal, so in a crowd the news of a second goes together.
        """
        if len(self.viewers) <= CROWD:
            self._send_lobby(self.viewers)
            return
        self._send_lobby([viewer for viewer in self.viewers if viewer.lobby is None])
        if not self._lobby_is_due:
            self._lobby_is_due = True
            asyncio.get_running_loop().call_later(CROWDED_LOBBY_SECONDS, self._send_due_lobby)

    def _send_due_lobby(self) -> None:
        self._lobby_is_due = False
        self._send_lobby(self.viewers)

    def _send_lobby(self, viewers: list[Viewer]) -> None:
        names = {v.player: v.name for v in self.viewers if v.name and not v.is_outside}
        listed = (t for t in self._tables.values() if t.listed and not t.game.over)
        tables = tuple(sorted(map(listing, listed), key=lambda table: not table.open_seats))
        if tables != self._common.listed:
            self._common = LobbyNews((), tables)
        invitations: dict[str, list[ListedTable]] = {}
        for table in self._tables.values():
            for player in table.invited:
                invitation = evolve(listing(table), invited_by=_host(table))
                invitations.setdefault(player, []).append(invitation)
        for viewer in viewers:
            if viewer.by_link:
                continue
            news = self._common  # one for all the browsers, of which there may be hundreds
            if own := invitations.get(viewer.player):
                codes = {invitation.code for invitation in own}
                offered = {self._tables[code].rematch for code in viewer.known}  # shown there
                shown = [invitation for invitation in own if invitation.code not in offered]
                shown += [table for table in tables if table.code not in codes]
                news = LobbyNews((), tuple(shown))
            if not viewer.in_browser:
                others = tuple(name for player, name in names.items() if player != viewer.player)
                news = LobbyNews(others, news.listed)
            if news is not viewer.lobby and news != viewer.lobby:
                viewer.lobby = news
                viewer.send(news)

    def _view_of(self, table: SharedTable) -> TableView:
        """What anyone at the table may know."""
        game, owners = table.game, table.owners
        seats = (
            SeatView(
                name,
                bot,
                owned=bool(seat.owner),
                present=seat.owner in self.present,
                creator=seat.owner == table.creator,
                score=score,
                handle=self.handle(seat.owner) if seat.owner else "",
                invited=bool(seat.invited),
                kept=seat.kept,
            )
            for seat, name, bot, score in zip(
                table.seats, game.players, game.setup.bots, game.standing, strict=True
            )
        )
        watchers = {v.player: v.name for v in self.at(table) if v.player not in owners}
        master, here = None, table.creator in self.present
        if table.master:
            master = SeatView(table.master.name, None, True, here, True, 0)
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
            watcher_handles=tuple(map(self.handle, watchers)),
            turn_limit=table.turn_limit,
            deadline=self.deadline(table),
            overdue=table.turn.overdue,
            link=self.link_to(table),
            master=master,
            fixed_pools=table.fixed_pools,
            earlier=table.earlier,
            ruling=table.ruling,
        )

    def _for(self, viewer: Viewer, table: SharedTable, view: TableView) -> TableView:
        if (rematch := self._tables.get(table.rematch)) and not rematch.game.over:
            has_room = bool(rematch.free_seats) or viewer.player in rematch.invited
            view = evolve(view, rematch=RematchOffer(rematch.code, _host(rematch), has_room))
        if (mine := table.seat_of(viewer.player)) is None:
            return view
        seat, undoes = table.seat_at(mine), can_undo(table, viewer.player)
        return evolve(
            view, mine=mine, ticket=seat.ticket, bot_played=seat.bot_played, can_undo=undoes
        )


def _host(table: SharedTable) -> str:
    return table.name_at(table.seat_of(table.creator) or 0)


def listing(table: SharedTable) -> ListedTable:
    names = tuple(name for at, name in enumerate(table.game.players) if at not in table.open_seats)
    names = (table.master.name, *names) if table.master else names
    free = len(table.free_seats)
    return ListedTable(table.code, table.game.kind, names, free, table.aids, table.turn_limit)
