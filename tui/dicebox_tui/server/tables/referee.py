"""The referee: it holds the seeds, checks each request, saves the result, then tells everyone."""

import asyncio
import logging
import time

from attrs import evolve

from dicebox import DiceboxError, IllegalMove, SetupError
from dicebox.core.errors import quote
from dicebox_tui.server import protocol as says
from dicebox_tui.server.data import is_guest
from dicebox_tui.server.limits import Limits, PerMinute
from dicebox_tui.server.tables.audience import Audience, Viewer
from dicebox_tui.server.tables.bots import BotTurns, Chooser
from dicebox_tui.server.tables.codes import new_code, read_code
from dicebox_tui.server.tables.store import TableStore
from dicebox_tui.server.tables.table import SharedTable

log = logging.getLogger(__name__)

DAY = 24 * 3600


class Referee:
    def __init__(self, store: TableStore, limits: Limits, choose: Chooser) -> None:
        self._store, self._limits = store, limits
        self.tables = {table.code: table for table in store.tables()}
        self.audience = Audience()
        self._bots = BotTurns(self.tables, choose, self._play_bot, limits.bot_pause_ms / 1000)
        self._one_at_a_time = asyncio.Lock()
        self._wrong_codes = PerMinute(limits.wrong_codes_per_minute)
        self._last_moves: dict[str, tuple[str, float]] = {}  # by table: who, and when

    async def maintain(self) -> None:
        """Resume the bots' turns, then clear away abandoned tables for as long as it runs."""
        for code in self.tables:
            self._bots.wake(code)
        while True:
            async with self._one_at_a_time:
                for table in [table for table in self.tables.values() if self._expired(table)]:
                    try:
                        await self._delete(table)
                    except DiceboxError:
                        break  # the store has logged why
            await asyncio.sleep(DAY / 24)

    async def close(self) -> None:
        async with self._one_at_a_time:
            await self._bots.stop()

    def arrive(self, viewer: Viewer) -> None:
        self.audience.add(viewer)
        for table in sorted(self._tables_of(viewer.player), key=lambda table: table.touched):
            self.audience.tell(table)
        viewer.send(says.Ready())

    def depart(self, viewer: Viewer) -> None:
        self.audience.remove(viewer)
        for code in viewer.known:
            self.audience.tell(self.tables[code])

    async def handle(self, viewer: Viewer, request: says.Request) -> None:
        async with self._one_at_a_time:
            try:
                viewer.send(says.Reply(await self._grant(viewer, request)))
            except DiceboxError as error:
                viewer.send(says.Reply(refusal=getattr(error, "reason", error.message)))

    async def _grant(self, viewer: Viewer, request: says.Request) -> str:
        if isinstance(request, says.Create):
            return await self._create(viewer, request)
        if isinstance(request, says.Join):
            return await self._join(viewer, request)
        if request.code not in viewer.known:
            raise DiceboxError("you are not at table {code}", code=quote(request.code))
        table, player = self.tables[request.code], viewer.player
        match request:
            case says.Follow():
                if table.code not in viewer.followed:
                    viewer.followed.add(table.code)
                    self.audience.tell(table, 0, only=viewer)
                self._bots.wake(table.code)
            case says.PlayMove(_, version, move, dice):
                await self._move(player, table.play(player, version, move, dice))
            case says.Undo(_, version):
                await self._move(player, table.undo(player, version))
            case says.NoteHint():
                await self._commit(table.note_hint(player))
            case says.Hurry() if player in table.owners:
                self._bots.hurry(table.code)
            case says.Fill(_, bot):
                await self._commit(table.fill(player, bot))
            case says.HandOver(_, seat, bot):
                await self._commit(table.hand_over(player, seat, bot))
            case says.Leave():
                await self._leave(player, table)
            case _:
                raise IllegalMove("you are only watching this table")
        return table.code

    # Coming and going.

    def _tables_of(self, player: str) -> list[SharedTable]:
        return [table for table in self.tables.values() if player in table.owners]

    def _check_room_for(self, viewer: Viewer) -> None:
        most = self._limits.tables_per_player
        if len(viewer.known) >= most:
            raise SetupError("you can be at {most} tables at most: leave one first", most=most)

    async def _create(self, viewer: Viewer, request: says.Create) -> str:
        limits = self._limits
        self._check_room_for(viewer)
        if len(request.like.players) > limits.table_seats:
            raise SetupError("a table has {most} seats at most", most=limits.table_seats)
        while (code := new_code()) in self._store.codes:
            pass
        table = SharedTable.create(code, request.like, viewer.player, request.aids)
        if len(self.tables) >= limits.tables:
            finished = [other for other in self.tables.values() if other.game.over]
            if not finished:
                raise SetupError("this server holds {most} tables at most", most=limits.tables)
            await self._delete(min(finished, key=lambda other: other.touched))
        await self._commit(table)
        log.info("table %s (%s) created by %s", code, table.game.kind, viewer.player)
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
        if code not in viewer.known:
            self._check_room_for(viewer)
        if place is not None:
            await self._commit(table.reclaim(player, place))
        elif request.name is not None and table.open_seats:
            await self._commit(table.sit(player, request.name))
        else:
            viewer.known.add(code)
            self.audience.tell(table)
        return code

    async def _leave(self, player: str, table: SharedTable) -> None:
        if table.owners == [player]:
            await self._delete(table)
            return
        if player in table.owners:
            await self._commit(table.leave(player))
        self.audience.forget(table.code, player)
        self.audience.tell(self.tables[table.code])

    def _expired(self, table: SharedTable) -> bool:
        if any(owner in self.audience.present for owner in table.owners):
            return False
        days = 1 if all(map(is_guest, table.owners)) else self._limits.table_days
        return time.time() - table.touched > days * DAY

    async def _delete(self, table: SharedTable) -> None:
        await asyncio.to_thread(self._store.delete, table.code)
        del self.tables[table.code]
        self._last_moves.pop(table.code, None)
        self.audience.forget(table.code)
        log.info("table %s removed", table.code)

    # Moves.

    async def _move(self, player: str, table: SharedTable) -> None:
        # The app runs beside the referee, so a doubled key can find the next position ready.
        last, when = self._last_moves.get(table.code, ("", 0))
        now = time.monotonic()
        if last == player and now - when < self._limits.move_gap_ms / 1000:
            raise IllegalMove("that key came twice, and counted once")
        await self._commit(table)
        self._last_moves[table.code] = player, now

    async def _play_bot(self, seen: SharedTable, move: str) -> None:
        async with self._one_at_a_time:
            table = self.tables.get(seen.code)
            if table and (table.version, table.bot_to_move) == (seen.version, seen.bot_to_move):
                await self._commit(table.play_bot(move))

    async def _commit(self, table: SharedTable) -> None:
        """Only what is on disk is ever shown. A change adds one move, or takes some back."""
        before, moves = self.tables.get(table.code), len(table.game.history)
        if table is before:
            return
        kept = min(moves, len(before.game.history)) if before else 0
        if moves > max(kept, self._limits.table_moves):
            raise IllegalMove("a table holds {most} moves at most", most=self._limits.table_moves)
        table = evolve(table, touched=int(time.time()))
        await asyncio.to_thread(self._store.save, table, kept)
        self.tables[table.code] = table
        self.audience.tell(table, kept)
        self._bots.wake(table.code)
