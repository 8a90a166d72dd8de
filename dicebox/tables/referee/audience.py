"""Who is connected, and telling each of them what they may know."""

import asyncio
import hashlib
import secrets
import time
from collections.abc import Callable, Iterable

from attrs import Factory, define, evolve, field

from dicebox.core.errors import Message
from dicebox.profile.standings import Standings
from dicebox.tables.protocol import Dismissed, LobbyNews, StepAside, TableGone, TableUpdate
from dicebox.tables.referee import asking
from dicebox.tables.referee.clock import TurnClock
from dicebox.tables.referee.links import Links
from dicebox.tables.referee.moves import can_undo
from dicebox.tables.referee.shelf import Shelf
from dicebox.tables.referee.table import Benched, SharedTable
from dicebox.tables.views import (
    BROWSER,
    GUEST,
    KEY,
    AskView,
    ListedTable,
    OfferView,
    SeatView,
    TableView,
    without_seed,
)

CROWD, CROWDED_LOBBY_SECONDS = 30, 1
MOST_LISTED = 50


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
    device: str = field(default=Factory(lambda self: self.player, takes_self=True))
    sort: str = KEY  # of its device
    label: str = ""  # by which its owner knows that device
    by_link: bool = False  # let in by tables' links alone, so it learns of nothing else

    @property
    def is_outside(self) -> bool:
        return self.by_link and not self.known

    def dismiss(self, reason: Message) -> None:
        self.dismissed = reason
        self.send(Dismissed(reason))

    @property
    def identities(self) -> set[str]:
        """What a ban holds against: a guest can be another person at each connection."""
        return {self.player, *[f"{GUEST}@{self.address}"] * (self.sort == GUEST)}


class Audience:
    def __init__(self, tables: Shelf, clock: TurnClock) -> None:
        self._tables, self._clock = tables, clock
        self._salt = secrets.token_bytes(16)
        self._common, self._lobby_is_due = LobbyNews(), False
        self.viewers: list[Viewer] = []
        self.present: dict[str, list[Viewer]] = {}  # by player
        self._knowing: dict[str, dict[Viewer, None]] = {}  # by table: a move searches no crowd
        self.stalled: dict[str, Message] = {}  # by table: why its bot's move was not stored
        self.thinking: set[str] = set()  # the tables whose bot is taking long
        self.standings: dict[str, Standings | None] = {}  # by table
        self.links = Links()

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

    def is_watched(self, code: str) -> bool:
        return bool(self._knowing.get(code))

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
        records, shared = None, self._view_of(table)
        for viewer in [only] if only else self.at(table):
            self.bring_to(code, viewer)
            view = self._for(viewer, table, shared)
            if code not in viewer.followed:
                viewer.send(TableUpdate(view))
            elif viewer.sort == BROWSER:
                viewer.send(TableUpdate(view, kept, history=history))
            else:
                records = history[kept:] if records is None else records
                viewer.send(TableUpdate(view, kept, records))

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
        latest = self._tables.codes_where(lambda outline: outline.listed)[-MOST_LISTED:]
        listed = filter(None, map(self._tables.get, sorted(latest)))
        tables = tuple(sorted(map(listing, listed), key=lambda table: not table.open_seats))
        if tables != self._common.listed:
            self._common = LobbyNews((), tables)
        invitations: dict[str, list[ListedTable]] = {}
        for table in self._tables.where(
            lambda one: one.invited and self.present.keys() & one.invited
        ):
            for player in table.invited:
                invitation = evolve(listing(table), invited_by=_host(table))
                invitations.setdefault(player, []).append(invitation)
        for viewer in viewers:
            # One for all the browsers, of which there may be hundreds.
            news = LobbyNews() if viewer.by_link else self._common
            if own := invitations.get(viewer.player):
                codes = {invitation.code for invitation in own}
                news = LobbyNews((), (*own, *(t for t in news.listed if t.code not in codes)))
            if viewer.sort != BROWSER:  # whose page does not show who else is here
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
            )
            for seat, name, bot, score in zip(
                table.seats, game.players, game.setup.bots, game.standing, strict=True
            )
        )
        watchers = {v.player: v.name for v in self.at(table) if v.player not in owners}
        bench = (one for one in table.bench if one is not table.master)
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
            thinking=table.code in self.thinking and bool(table.bot_to_move),
            watcher_handles=tuple(map(self.handle, watchers)),
            turn_limit=table.turn_limit,
            deadline=self.deadline(table),
            overdue=table.turn.overdue,
            link=self.links.to(table),
            number=table.number,
            offer=_offer(table),
            standings=self.standings.get(table.code),
            bench=tuple(self._benched(table, one) for one in bench),
            askable=tuple(asking.askable(table, self.present)),
            master=self._benched(table, table.master) if table.master else None,
            fixed_pools=table.fixed_pools,
            earlier=table.earlier,
            ruling=table.ruling,
        )

    def _benched(self, table: SharedTable, one: Benched) -> SeatView:
        is_here, is_creator = one.player in self.present, one.player == table.creator
        handle = self.handle(one.player)
        return SeatView(one.name, None, True, is_here, is_creator, 0, handle, waits=one.waits)

    def _for(self, viewer: Viewer, table: SharedTable, view: TableView) -> TableView:
        player, asks = viewer.player, asking.waiting(table)
        if any(ask.player == player for ask in asks):
            view = evolve(view, asked=True)
        if own := table.benched(player):
            lent = asking.has_lent(table, player)
            view = evolve(view, benched=self._benched(table, own), lent=lent)
        if (mine := table.seat_of(player)) is None:
            return view
        decides, inside = table.decides(player, self.present), (*table.let_in, *table.owners)
        return evolve(
            view,
            mine=mine,
            bot_played=table.seat_at(mine).bot_played,
            can_undo=can_undo(table, player),
            decides=decides,
            asks=tuple(
                AskView(self.handle(ask.player), ask.name, ask.seat, ask.player in inside)
                for ask in asks
                if decides and ask.player != player
            ),
        )


def _offer(table: SharedTable) -> OfferView | None:
    def names(players: Iterable[str]) -> tuple[str, ...]:
        return tuple(table.name_of(player) for player in players if player in table.owners)

    if (offer := table.offer) is None:
        return None
    accepted, declined, awaited = map(names, (offer.accepted, offer.declined, table.unanswered))
    opening = without_seed(offer.opening) if offer.kind else None
    terms = offer.terms.aids, offer.terms.turn_limit
    return OfferView(offer.by, offer.kind, accepted, declined, awaited, *terms, opening)


def _host(table: SharedTable) -> str:
    return table.name_at(table.seat_of(table.creator) or 0)


def listing(table: SharedTable) -> ListedTable:
    names = tuple(name for at, name in enumerate(table.game.players) if at not in table.open_seats)
    names = (table.master.name, *names) if table.master else names
    free = len(table.free_seats)
    return ListedTable(
        table.code,
        table.game.kind,
        names,
        free,
        table.aids,
        table.turn_limit,
        league=table.game.league,
        opening=without_seed(table.game).rewind(0),
    )
