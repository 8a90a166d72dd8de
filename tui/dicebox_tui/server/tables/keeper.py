"""The tables as they stand. A change is stored first, and only then shown to anyone."""

import asyncio
import logging
import time

from attrs import evolve

from dicebox import DiceboxError, IllegalMove
from dicebox.core.errors import Message
from dicebox_tui.server.data import is_guest
from dicebox_tui.server.limits import Limits
from dicebox_tui.server.tables.audience import Audience
from dicebox_tui.server.tables.bots import BotTurns, Chooser
from dicebox_tui.server.tables.chat import ChatRooms
from dicebox_tui.server.tables.store import TableStore
from dicebox_tui.server.tables.table import SharedTable

log = logging.getLogger(__name__)

DAY = 24 * 3600


class TableKeeper:
    """Whoever calls `commit` or `delete` holds `one_at_a_time`."""

    def __init__(self, store: TableStore, limits: Limits, choose: Chooser) -> None:
        self._store, self._limits = store, limits
        self.tables = {table.code: table for table in store.tables()}
        self.audience = Audience(self.tables)
        self.chat = ChatRooms(self.audience, limits)
        pause = limits.bot_pause_ms / 1000
        self.bots = BotTurns(self.tables, choose, self._play_bot, self._bots_stalled, pause)
        self.one_at_a_time = asyncio.Lock()

    async def maintain(self) -> None:
        """Resume the bots' turns, then clear away abandoned tables for as long as it runs."""
        for code in self.tables:
            self.bots.follow(code)
        while True:
            async with self.one_at_a_time:
                for table in [table for table in self.tables.values() if self._expired(table)]:
                    try:
                        await self.delete(table)
                    except DiceboxError:
                        break  # the store has logged why
            await asyncio.sleep(DAY / 24)

    async def close(self) -> None:
        async with self.one_at_a_time:
            await self.bots.stop()

    async def commit(self, table: SharedTable) -> None:
        """A change adds one move, or takes some back."""
        before, moves = self.tables.get(table.code), len(table.game.history)
        if table is before:
            return
        same_players = before is not None and before.game.players == table.game.players
        kept = min(moves, len(before.game.history)) if before and same_players else 0
        if moves > max(kept, self._limits.table_moves):
            raise IllegalMove("a table holds {most} moves at most", most=self._limits.table_moves)
        table = evolve(table, touched=int(time.time()))
        await asyncio.to_thread(self._store.save, table, kept)
        self.tables[table.code] = table
        self.audience.stalled.pop(table.code, None)
        self.audience.tell(table, kept)
        if before is None or _outline(before) != _outline(table):
            self._tell_others_of(table.code)
        self.bots.follow(table.code)

    async def delete(self, table: SharedTable) -> None:
        await asyncio.to_thread(self._store.delete, table.code)
        del self.tables[table.code]
        self.audience.stalled.pop(table.code, None)
        self.audience.forget(table.code)
        self.chat.close(table.code)
        self._tell_others_of(table.code)
        self.bots.follow(table.code)
        log.info("table %s removed", table.code)

    def _tell_others_of(self, code: str) -> None:
        self.audience.tell_lobby()
        for table in self.tables.values():
            if table.rematch == code:
                self.audience.tell(table)

    def _expired(self, table: SharedTable) -> bool:
        if any(owner in self.audience.present for owner in table.owners):
            return False
        days = 1 if all(map(is_guest, table.owners)) else self._limits.table_days
        return time.time() - table.touched > days * DAY

    async def _play_bot(self, seen: SharedTable, move: str) -> None:
        async with self.one_at_a_time:
            table = self.tables.get(seen.code)
            if table and (table.version, table.bot_to_move) == (seen.version, seen.bot_to_move):
                await self.commit(table.play_bot(move))

    def _bots_stalled(self, code: str, why: Message) -> None:
        if code not in self.audience.stalled:
            self.audience.stalled[code] = why
            self.audience.tell(self.tables[code])


def _outline(table: SharedTable) -> object:
    """What the lobby and an invitation show of a table."""
    return table.listed, table.creator, table.game.players, table.open_seats, table.game.over
