"""The referee: it checks each request, and grants it or says why not."""

import logging
import time

from attrs import evolve

from dicebox.core.errors import DiceboxError, IllegalMove, Message, SetupError, quote
from dicebox.core.names import clean_name, clean_text
from dicebox.tables import protocol as says
from dicebox.tables.codes import new_code, read_code
from dicebox.tables.limits import Limits, Rates, TokenBucket
from dicebox.tables.referee.audience import Viewer, identity
from dicebox.tables.referee.bots import Chooser
from dicebox.tables.referee.calls import Call, calls_of
from dicebox.tables.referee.courier import ProfileOf
from dicebox.tables.referee.door import Door
from dicebox.tables.referee.invitations import inviting, keeping_seats, same_offer
from dicebox.tables.referee.keeper import TableKeeper
from dicebox.tables.referee.moves import correct, next_scene, note_aid, play, undo
from dicebox.tables.referee.ranking import RankingKeeper
from dicebox.tables.referee.store import TableStore
from dicebox.tables.referee.table import SharedTable

log = logging.getLogger(__name__)

REMATCH_SECONDS = 3600  # for which a finished table gives way to nobody else's


class Referee:
    def __init__(
        self, store: TableStore, limits: Limits, choose: Chooser, profile_of: ProfileOf
    ) -> None:
        self._store, self._limits = store, limits
        self.keeper = TableKeeper(store, limits, choose, profile_of)
        self.tables, self.audience = self.keeper.tables, self.keeper.audience
        self.door = Door(store, self.keeper)
        self._ranking = RankingKeeper(store, self.audience, self.door)
        self._wrong_codes = Rates(limits.wrong_codes_per_minute)

    def arrive(self, viewer: Viewer) -> None:
        """A banned player is refused with a `DiceboxError`, and then must not `depart`."""
        self.door.check(viewer.player, viewer.address)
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

    def calls_for(self, player: str) -> list[Call]:
        """What waits for a player, the longest wait first."""
        calls = (c for t in self.tables.values() for c in calls_of(t, self.audience.deadline(t)))
        return sorted((call for call in calls if call.player == player), key=lambda c: c.since)

    def guesses_of(self, viewer: Viewer) -> TokenBucket:
        """Take from it for a wrong code. While it is empty, no code may be tried."""
        if (guesses := self._wrong_codes[viewer.address]).left < 1:
            raise DiceboxError("too many wrong codes: wait a minute")
        return guesses

    def announce(self, text: str) -> None:
        """From the host, to everyone."""
        message = says.HostSays(clean_text(Message("a message"), text, self._limits.chat_length))
        for viewer in self.audience.viewers:
            if not viewer.is_outside:
                viewer.send(message)

    async def handle(self, viewer: Viewer, request: says.Request) -> None:
        courier = self.keeper.courier
        if viewer.player in courier.refusals and isinstance(request, says.Create | says.Join):
            await courier.go_round(viewer.player)  # they may have made room since
        async with self.keeper.one_at_a_time:
            try:
                viewer.send(says.Reply(await self._grant(viewer, request)))
            except DiceboxError as error:
                viewer.send(says.Reply(refusal=error.reason))

    async def _grant(self, viewer: Viewer, request: says.Request) -> str:
        """The code of the table that the request is about, if any."""
        if viewer.dismissed:
            raise DiceboxError(viewer.dismissed)
        match request:
            case says.Introduce(name):
                self._rename(viewer, name)
            case says.ReportDaily():
                await self._ranking.enter(viewer.player, request)
            case says.Create():
                return await self._create(viewer, request)
            case says.Join():
                return await self._join(viewer, request)
            case says.Decline(code) if (t := self.tables.get(code)) and viewer.player in t.invited:
                await self.keeper.commit(t.without(viewer.player))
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
                after = play(table, player, version, move, dice)
                self._check_seats(len(after.seats), len(table.seats))
                await commit(after)
            case says.Undo(_, version):
                await commit(undo(table, player, version))
            case says.Correct():
                await commit(correct(table, player, request))
            case says.FixPools(_, fixed):
                await commit(table.fix_pools(player, fixed))
            case says.NextScene(_, scene, like):
                self._check_seats(len(like.players), len(table.seats))
                await commit(
                    inviting(next_scene(table, player, scene, like), self.audience.viewers)
                )
            case says.NoteAid(_, aid):
                await commit(note_aid(table, player, aid))
            case says.Hurry() if player in table.owners:
                self.keeper.bots.hurry(table.code)
            case says.Fill(_, bot):
                await commit(table.fill(player, bot))
            case says.HandOver(_, seat, bot):
                await commit(table.hand_over(player, seat, bot))
            case says.SetListed(_, listed):
                await commit(table.set_listed(player, listed))
            case says.Say(_, text):
                await self.keeper.chat.say(viewer, table, text)
            case says.Remove(_, handle):
                await self._remove(player, table, handle)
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

    def _check_folder(self, player: str) -> None:
        """Or the games that it cannot take would pile up outside its quota."""
        if cause := self.keeper.courier.refusals.get(player):
            raise SetupError("your last game is not kept yet: {cause}", cause=cause)

    def _to_leave(self, viewer: Viewer) -> SharedTable | None:
        """The person's oldest finished table gives way, so that rematches can go on all evening."""
        most = self._limits.tables_per_player
        if len(viewer.known) < most:
            return None
        if not (done := [self.tables[code] for code in viewer.known if self.tables[code].is_done]):
            raise SetupError("you can be at {most} tables at most: leave one first", most=most)
        return min(done, key=lambda table: table.touched)

    def _to_clear(self, viewer: Viewer) -> SharedTable | None:
        """At a limit, a finished table that nobody else may still want. Its game is kept."""
        limits, tables = self._limits, list(self.tables.values())
        own = [table for table in tables if table.origin == viewer.address]
        if len(own) >= (most := limits.tables_per_address):
            tables, why = (
                own,
                Message(
                    "the limit on tables from one address is {most}: leave one first", most=most
                ),
            )
        elif len(tables) >= limits.tables:
            why = Message("this server holds {most} tables at most", most=limits.tables)
        else:
            return None
        long_ago = time.time() - REMATCH_SECONDS
        spare = [
            table
            for table in tables
            if table.is_done and (table.touched < long_ago or table.owners == [viewer.player])
        ]
        if not spare:
            raise SetupError(why)
        return min(spare, key=lambda table: table.touched)

    async def _create(self, viewer: Viewer, request: says.Create) -> str:
        earlier = self._table_of(viewer, request.after) if request.after else None
        name = earlier.rematch_name(viewer.player) if earlier else None
        self._check_seats(len(request.like.players))
        while (code := new_code()) in self._store.codes:
            pass
        seat = request.master or name
        table = SharedTable.create(code, request.like, viewer.player, request.aids, seat)
        table = evolve(table.limited(request.turn_limit), fixed_pools=request.fixed_pools)
        if earlier and name:
            offered = self.tables.get(earlier.rematch)
            if offered and offered.open_seats and same_offer(offered, table):  # both asked at once
                return await self._join(viewer, says.Join(offered.code, name))
            table = keeping_seats(table, earlier)
        table = inviting(table, self.audience.viewers)
        self._check_folder(viewer.player)
        leaving, spare = self._to_leave(viewer), self._to_clear(viewer)
        if spare:
            await self.keeper.delete(spare)
        if leaving and len(viewer.known) >= self._limits.tables_per_player:
            await self._leave(viewer.player, leaving)
        if request.after in self.tables:  # first, so that the invitations come as a rematch
            await self.keeper.commit(evolve(self.tables[request.after], rematch=code))
        await self.keeper.commit(evolve(table, listed=request.listed, origin=viewer.address))
        log.info("table %s (%s) created by %s", code, table.game.kind, viewer.player)
        self._rename(viewer, table.name_of(viewer.player))
        return code

    async def _join(self, viewer: Viewer, request: says.Join) -> str:
        guesses, player = self.guesses_of(viewer), viewer.player
        code, ticket = read_code(request.code)
        table = self.tables.get(code)
        place = table.holder_of(ticket) if table else None
        if table is None or (ticket and place is None):
            guesses.take()
            raise DiceboxError("no table has the code {code}", code=quote(request.code.upper()))
        if player in table.owners:
            return code
        if player in table.removed or (
            viewer.is_barred(table) and place is None and player not in table.invited
        ):
            raise DiceboxError("you were removed from table {code}", code=code)
        name = clean_name(request.name)
        if place is not None:
            await self._pass_on_kept_seat(table, table.seat_at(place).owner, player)
            table, name = table.reclaim(player, place), table.name_at(place)
        elif not request.watch:
            table = table.sit(player, name)
        if player in table.owners:
            self._check_folder(player)
        if code not in viewer.known and (leaving := self._to_leave(viewer)):
            await self._leave(player, leaving)
        await self.keeper.commit(table)
        self._rename(viewer, name)
        if player not in table.owners:
            self.audience.bring_to(code, viewer)
            self.audience.tell(table)
        self.keeper.chat.catch_up(viewer, code)
        return code

    async def _pass_on_kept_seat(self, table: SharedTable, guest: str, player: str) -> None:
        """A guest who comes back with a ticket has a new id, at the rematch too."""
        rematch = self.tables.get(table.rematch)
        if rematch and guest in rematch.invited and player not in rematch.owners + rematch.invited:
            seats = (evolve(s, invited=player) if s.invited == guest else s for s in rematch.seats)
            await self.keeper.commit(evolve(rematch, seats=tuple(seats)))

    async def _remove(self, player: str, table: SharedTable, handle: str) -> None:
        """From the table, and from the rematch that the same creator offers there."""
        people = {*table.owners, *(viewer.player for viewer in self.audience.at(table))}
        other = next((one for one in people if self.audience.handle(one) == handle), None)
        if other is None:
            raise DiceboxError("that person is no longer at the table")
        identities = {other, *(identity(other, v.address) for v in self.audience.of(other))}
        rematch = self.tables.get(table.rematch)
        for one in [table, rematch] if rematch and rematch.creator == player else [table]:
            after = one.remove(player, other, identities)
            await self._without(other, after, removed=True)
        log.info("%s is removed from table %s", other, table.code)

    async def _leave(self, player: str, table: SharedTable) -> None:
        if table.owners == [player]:
            await self.keeper.delete(table)
            return
        await self._without(player, table.leave(player) if player in table.owners else table)

    async def _without(self, player: str, table: SharedTable, *, removed: bool = False) -> None:
        self.audience.forget(table.code, player, removed=removed)  # first, or they would watch
        try:
            await self.keeper.commit(table)
        finally:
            self.audience.tell(self.tables[table.code])
