"""The referee: it checks each request, and grants it or says why not."""

import logging

from attrs import evolve

from dicebox import DiceboxError, IllegalMove, SetupError
from dicebox.core.errors import quote
from dicebox.core.names import clean_name
from dicebox_tui.server import protocol as says
from dicebox_tui.server.limits import Limits, PerMinute
from dicebox_tui.server.tables.audience import Viewer
from dicebox_tui.server.tables.bots import Chooser
from dicebox_tui.server.tables.codes import new_code, read_code
from dicebox_tui.server.tables.keeper import TableKeeper
from dicebox_tui.server.tables.ranking import RankingKeeper
from dicebox_tui.server.tables.store import TableStore
from dicebox_tui.server.tables.table import SharedTable

log = logging.getLogger(__name__)


class Referee:
    def __init__(self, store: TableStore, limits: Limits, choose: Chooser) -> None:
        self._store, self._limits = store, limits
        self.keeper = TableKeeper(store, limits, choose)
        self.tables, self.audience = self.keeper.tables, self.keeper.audience
        self._ranking = RankingKeeper(store, self.audience)
        self._wrong_codes = PerMinute(limits.wrong_codes_per_minute)

    def arrive(self, viewer: Viewer) -> None:
        self.audience.add(viewer)
        own = [table for table in self.tables.values() if viewer.player in table.owners]
        for table in sorted(own, key=lambda table: table.touched):
            self.audience.tell(table)
            self.keeper.chat.catch_up(viewer, table.code)
        self._ranking.tell(viewer)
        viewer.send(says.Ready())

    def depart(self, viewer: Viewer) -> None:
        self.audience.remove(viewer)
        for code in viewer.known:
            self.audience.tell(self.tables[code])
        self.audience.tell_lobby()

    async def handle(self, viewer: Viewer, request: says.Request) -> None:
        async with self.keeper.one_at_a_time:
            try:
                viewer.send(says.Reply(await self._grant(viewer, request)))
            except DiceboxError as error:
                viewer.send(says.Reply(refusal=getattr(error, "reason", error.message)))

    async def _grant(self, viewer: Viewer, request: says.Request) -> str:
        """The code of the table that the request is about, if any."""
        match request:
            case says.Introduce(name):
                self._rename(viewer, name)
            case says.ReportDaily():
                await self._ranking.enter(viewer.player, request)
            case says.Create():
                return await self._create(viewer, request)
            case says.Join():
                return await self._join(viewer, request)
            case says.AtTable(code):
                await self._grant_at(self._table_of(viewer, code), viewer, request)
                return code
        return ""

    def _table_of(self, viewer: Viewer, code: str) -> SharedTable:
        if code not in viewer.known:
            raise DiceboxError("you are not at table {code}", code=quote(code))
        return self.tables[code]

    async def _grant_at(self, table: SharedTable, viewer: Viewer, request: says.AtTable) -> None:
        player, commit = viewer.player, self.keeper.commit
        match request:
            case says.Follow():
                if table.code not in viewer.followed:
                    viewer.followed.add(table.code)
                    self.audience.tell(table, 0, only=viewer)
                self.keeper.bots.follow(table.code)
            case says.PlayMove(_, version, move, dice):
                after = table.play(player, version, move, dice)
                self._check_seats(len(after.seats), len(table.seats))
                await commit(after)
            case says.Undo(_, version):
                await commit(table.undo(player, version))
            case says.NoteAid(_, aid):
                await commit(table.note_aid(player, aid))
            case says.Hurry() if player in table.owners:
                self.keeper.bots.hurry(table.code)
            case says.Fill(_, bot):
                await commit(table.fill(player, bot))
            case says.HandOver(_, seat, bot):
                await commit(table.hand_over(player, seat, bot))
            case says.SetListed(_, listed):
                await commit(table.set_listed(player, listed))
            case says.Say(_, text):
                self.keeper.chat.say(viewer, table, text)
            case says.Leave():
                await self._leave(player, table)
            case _:
                raise IllegalMove("you are only watching this table")

    def _rename(self, viewer: Viewer, name: str) -> None:
        viewer.name = clean_name(name)
        self.audience.tell_lobby()

    def _check_seats(self, count: int, already: int = 0) -> None:
        if count > max(already, self._limits.table_seats):
            raise SetupError("a table has {most} seats at most", most=self._limits.table_seats)

    async def _make_room_for(self, viewer: Viewer) -> None:
        """The oldest finished table gives way, so that rematches can go on all evening."""
        most = self._limits.tables_per_player
        if len(viewer.known) < most:
            return
        finished = [self.tables[code] for code in viewer.known if self.tables[code].game.over]
        if not finished:
            raise SetupError("you can be at {most} tables at most: leave one first", most=most)
        await self._leave(viewer.player, min(finished, key=lambda table: table.touched))

    async def _create(self, viewer: Viewer, request: says.Create) -> str:
        name = None
        if request.after:
            earlier = self._table_of(viewer, request.after)
            name = earlier.rematch_name(viewer.player)
            if (offered := self.tables.get(earlier.rematch)) and offered.open_seats:
                return await self._join(viewer, says.Join(offered.code, name))  # both asked at once
        self._check_seats(len(request.like.players))
        while (code := new_code()) in self._store.codes:
            pass
        table = SharedTable.create(code, request.like, viewer.player, request.aids, name)
        await self._make_room_for(viewer)
        if len(self.tables) >= (most := self._limits.tables):
            finished = [other for other in self.tables.values() if other.game.over]
            if not finished:
                raise SetupError("this server holds {most} tables at most", most=most)
            await self.keeper.delete(min(finished, key=lambda other: other.touched))
        await self.keeper.commit(evolve(table, listed=request.listed))
        log.info("table %s (%s) created by %s", code, table.game.kind, viewer.player)
        self._rename(viewer, table.game.players[table.seat_of(viewer.player) or 0])
        if request.after in self.tables:
            await self.keeper.commit(evolve(self.tables[request.after], rematch=code))
        return code

    async def _join(self, viewer: Viewer, request: says.Join) -> str:
        guesses, player = self._wrong_codes[viewer.address], viewer.player
        if guesses.left < 1:
            raise DiceboxError("too many wrong codes: wait a minute")
        code, ticket = read_code(request.code)
        table = self.tables.get(code)
        place = table.holder_of(ticket) if table else None
        if table is None or (ticket and place is None):
            guesses.take()
            raise DiceboxError("no table has the code {code}", code=quote(request.code.upper()))
        if player in table.owners:
            return code
        name = clean_name(request.name)
        if place is not None:
            table, name = table.reclaim(player, place), table.game.players[place]
        elif not request.watch:
            table = table.sit(player, name)
        if code not in viewer.known:
            await self._make_room_for(viewer)
        await self.keeper.commit(table)
        self._rename(viewer, name)
        if player not in table.owners:
            viewer.known.add(code)
            self.audience.tell(table)
        self.keeper.chat.catch_up(viewer, code)
        return code

    async def _leave(self, player: str, table: SharedTable) -> None:
        if table.owners == [player]:
            await self.keeper.delete(table)
            return
        if player in table.owners:
            await self.keeper.commit(table.leave(player))
        self.audience.forget(table.code, player)
        self.audience.tell(self.tables[table.code])
