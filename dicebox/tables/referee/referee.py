"""The referee: it checks each request, and grants it or says why not."""

import logging
import time

from attrs import evolve

from dicebox.core.errors import DiceboxError, IllegalMove, Message, SetupError, quote
from dicebox.core.names import clean_name, clean_text, find_name
from dicebox.play.outcomes import OVERTAKEN
from dicebox.tables import protocol as says
from dicebox.tables.codes import new_code
from dicebox.tables.limits import Limits
from dicebox.tables.referee import asking, next_game
from dicebox.tables.referee.audience import Viewer
from dicebox.tables.referee.bots import Chooser
from dicebox.tables.referee.calls import Call, calls_of
from dicebox.tables.referee.courier import ProfileOf
from dicebox.tables.referee.door import Door
from dicebox.tables.referee.entrance import Entrance
from dicebox.tables.referee.keeper import TableKeeper
from dicebox.tables.referee.moves import correct, note_aid, play, undo
from dicebox.tables.referee.people import REMOVED, People
from dicebox.tables.referee.ranking import RankingKeeper
from dicebox.tables.referee.store import TableStore
from dicebox.tables.referee.succession import named, renamed_at, renaming_dues
from dicebox.tables.referee.table import SharedTable, checked_limit
from dicebox.tables.views import NEVER, NO, ONLY_BY_LINK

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
        self.entrance = Entrance(self.tables, self.audience, limits)
        self.people = People(store, self.keeper, self.door, limits, profile_of)
        self._ranking = RankingKeeper(store, self.audience, self.door)
        self.people.on_merger = self._ranking.reread

    def arrive(self, viewer: Viewer) -> None:
        """A banned player is refused with a `DiceboxError`, and then must not `depart`."""
        self.door.check(*viewer.identities)
        if self.people.person_of(viewer.device) != viewer.player:  # since it logged in
            raise DiceboxError(REMOVED)
        self.audience.add(viewer)
        for table in self.tables.where(lambda outline: viewer.player in outline.names):
            self.audience.tell(table)
            self.keeper.chat.catch_up(viewer, table.code)
        self._ranking.tell(viewer)
        viewer.send(says.Ready())

    def depart(self, viewer: Viewer) -> None:
        self.audience.remove(viewer)
        for code in viewer.known:
            self.audience.tell(self.tables[code])
        self.audience.tell_lobby()
        self.keeper.courier.call()

    def calls_for(self, player: str) -> list[Call]:
        """What waits for a player, the longest wait first."""
        calls = (c for t in self.tables.of(player) for c in calls_of(t, self.audience.deadline(t)))
        return sorted((call for call in calls if call.player == player), key=lambda c: c.since)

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

    async def _grant(self, viewer: Viewer, request: says.Request) -> object:
        """Its answer, which for a request about a table is that table's code."""
        if viewer.dismissed:
            raise DiceboxError(viewer.dismissed)
        if viewer.by_link and isinstance(request, says.Create | says.SetListed | says.ReportDaily):
            raise DiceboxError(ONLY_BY_LINK)
        match request:
            case says.Introduce(name, was):
                self._call(viewer, name)
                await self._rename(viewer, was)
            case says.ReportDaily():
                await self._ranking.enter(viewer.player, request)
            case says.Create():
                return await self._create(viewer, request)
            case says.Join():
                return await self._join(viewer, request)
            case says.Decline(code) if table := self.tables.get(code):
                if viewer.player in table.invited:
                    await self.keeper.commit(table.without(viewer.player))
                elif viewer.player in table.owners:
                    await self.keeper.commit(next_game.decline(table, viewer.player))
            case says.AtTable(code):
                await self._grant_at(self._table_of(viewer, code), viewer, request)
                return code
            case _ if isinstance(request, says.AboutDevices):
                return await self.people.grant(viewer, request, self.entrance)
        return ""

    def _table_of(self, viewer: Viewer, code: str) -> SharedTable:
        if code not in viewer.known:
            raise DiceboxError("you are not at table {code}", code=quote(code))
        return self.tables[code]

    async def _grant_at(self, table: SharedTable, viewer: Viewer, request: says.AtTable) -> None:
        player, commit, here = viewer.player, self.keeper.commit, self.audience.present
        match request:
            case says.Follow():
                if table.code not in viewer.followed:
                    viewer.followed.add(table.code)
                    self.audience.tell(table, 0, only=viewer)
                self.keeper.bots.follow(table.code)
                self.keeper.scores.follow(table.code)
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
            case says.NextGame():
                await self._next_game(table, viewer, request)
            case says.StopWaiting():
                await commit(next_game.stop_waiting(table, player, here, self._limits.table_seats))
            case says.AnswerAsk(_, handle, grant):
                await self._answer(table, player, handle, grant)
            case says.TakeBack():
                await commit(asking.take_back(table, player))
            case says.NameTable(_, league):
                await commit(named(table, player, league))
            case says.ReadStandings():
                await self.keeper.scores.read(table.code)
            case says.NoteAid(_, aid):
                await commit(note_aid(table, player, aid))
            case says.Hurry() if player in table.owners:
                self.keeper.bots.hurry(table.code)
            case says.Fill(_, bot):
                await commit(table.fill(player, bot, here))
            case says.HandOver(_, seat, bot):
                await commit(table.hand_over(player, seat, bot, here))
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

    def _call(self, viewer: Viewer, name: str) -> None:
        viewer.name = clean_name(name)
        self.audience.tell_lobby()

    async def _rename(self, viewer: Viewer, was: str) -> None:
        player, name = viewer.player, viewer.name
        for table in self.tables.of(player) if was not in ("", name) else ():
            after = renamed_at(table, player, was, name)
            if after is not table and after.name_of(player) == name:
                await self.keeper.commit(after, renaming_dues(after, was, name))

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
        limits, outlines = self._limits, self.tables.outlines
        codes = self.tables.codes_where(lambda outline: outline.origin == viewer.address)
        if len(codes) >= (most := limits.tables_per_address):
            why = Message(
                "the limit on tables from one address is {most}: leave one first", most=most
            )
        elif len(outlines) >= limits.tables:
            codes = self.tables.codes_where(lambda outline: True)
            why = Message("this server holds {most} tables at most", most=limits.tables)
        else:
            return None
        long_ago = time.time() - REMATCH_SECONDS
        for code in codes:
            one = outlines[code]
            is_spare = one.is_done and (one.touched < long_ago or [*one.names] == [viewer.player])
            if is_spare and (table := self.tables.get(code)):
                return table
        raise SetupError(why)

    async def _create(self, viewer: Viewer, request: says.Create) -> str:
        self._check_seats(len(request.like.players))
        while (code := new_code()) in self._store.codes:
            pass
        table = evolve(
            SharedTable.create(code, request.like, viewer.player, request.aids, request.master),
            turn_limit=checked_limit(request.turn_limit),
            fixed_pools=request.fixed_pools,
            listed=request.listed,
            origin=viewer.address,
        )
        self._check_folder(viewer.player)
        leaving, spare = self._to_leave(viewer), self._to_clear(viewer)
        if spare:
            await self.keeper.delete(spare)
        if leaving and len(viewer.known) >= self._limits.tables_per_player:
            await self._leave(viewer.player, leaving)
        await self.keeper.commit(table)
        log.info("table %s (%s) created by %s", code, table.game.kind, viewer.player)
        self._call(viewer, table.name_of(viewer.player))
        return code

    async def _join(self, viewer: Viewer, request: says.Join) -> str:
        table, is_open = self.entrance.find(viewer, request.code)
        player, code, here = viewer.player, table.code, self.audience.present
        if player in table.seated and request.seat is None:
            return code
        name, seat = clean_name(request.name), request.seat if is_open else None
        leaving = None if code in viewer.known else self._to_leave(viewer)
        if is_open and not request.watch and seat is None and not table.is_directed_by(player):
            table = table.sit(player, name)
        if player not in table.seated and not request.watch and seat is None:
            seats = {one.name: one.place for one in asking.askable(table, here)}
            seat = seats.get(find_name(name, seats) or "")  # they may be back on another device
        if not request.watch:
            self._check_folder(player)
        if seat is not None or not is_open:
            self.entrance.guesses_at(viewer.address).take()
            table = asking.ask(table, player, name, seat, request.watch, here)
        if leaving and is_open:
            await self._leave(player, leaving)
        await self.keeper.commit(asking.let_in(table, player) if is_open else table)
        self._call(viewer, name)
        if is_open:
            self._show(code, viewer)
        return code

    def _show(self, code: str, *viewers: Viewer) -> None:
        for viewer in viewers:
            if code not in viewer.known:
                self.audience.bring_to(code, viewer)
                self.audience.tell(self.tables[code])
            self.keeper.chat.catch_up(viewer, code)

    async def _answer(self, table: SharedTable, player: str, handle: str, grant: int | str) -> None:
        here, handle_of = self.audience.present, self.audience.handle
        asked = next((a for a in asking.waiting(table) if handle_of(a.player) == handle), None)
        if asked is None:
            raise DiceboxError("that person is no longer asking")
        table.check_decides(player, here)
        after = asking.answer(table, asked, grant, here)
        gone = asked.player if asked.player in after.removed else ""
        await self.keeper.commit(after, gone=gone, removed=True)
        granted, viewers = grant not in (NO, NEVER), self.audience.of(asked.player)
        for viewer in viewers if granted else ():
            viewer.name = viewer.name or asked.name
            self._show(table.code, viewer)
        for viewer in viewers:
            viewer.send(says.Answered(table.code, granted))

    async def _next_game(self, table: SharedTable, viewer: Viewer, request: says.NextGame) -> None:
        player, terms = viewer.player, request.terms
        if request.number != table.number and (terms or player in table.seated):
            raise IllegalMove(OVERTAKEN)
        self._check_folder(player)
        if terms is None:
            after = next_game.play_again(table, player, viewer.name, self._limits.table_seats)
        else:
            self._check_seats(len(terms.like.players), len(table.seats))
            terms = (
                evolve(terms, listed=table.listed)
                if viewer.by_link or player != table.creator
                else terms
            )
            after = next_game.change_game(table, player, terms, self.audience.present)
        await self.keeper.commit(after)

    async def _remove(self, player: str, table: SharedTable, handle: str) -> None:
        people = {*table.owners, *(viewer.player for viewer in self.audience.at(table))}
        other = next((one for one in people if self.audience.handle(one) == handle), None)
        if other is None:
            raise DiceboxError("that person is no longer at the table")
        await self.keeper.commit(table.remove(player, other), gone=other, removed=True)
        log.info("%s is removed from table %s", other, table.code)

    async def _leave(self, player: str, table: SharedTable) -> None:
        if table.owners == [player]:
            await self.keeper.delete(table)
        else:
            await self.keeper.commit(table.without(player), gone=player)
