"""The tables as they stand. A change is stored first, and only then shown to anyone."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import chain

from attrs import evolve

from dicebox.core.errors import DiceboxError, IllegalMove, Message
from dicebox.core.history import History
from dicebox.tables.limits import Limits
from dicebox.tables.referee.audience import Audience
from dicebox.tables.referee.bots import BotTurns, Chooser
from dicebox.tables.referee.calls import Call, calls_of
from dicebox.tables.referee.chat import ChatRooms
from dicebox.tables.referee.clock import TurnClock
from dicebox.tables.referee.courier import Courier, ProfileOf
from dicebox.tables.referee.dues import Due, dues_of, last_dues
from dicebox.tables.referee.invitations import inviting
from dicebox.tables.referee.moves import play_bot
from dicebox.tables.referee.next_game import settled
from dicebox.tables.referee.scores import ScoreKeeper
from dicebox.tables.referee.shelf import Shelf
from dicebox.tables.referee.store import Outline, TableStore
from dicebox.tables.referee.table import SharedTable, TurnTime

log = logging.getLogger(__name__)

DAY = 24 * 3600


class TableKeeper:
    """Whoever calls `commit` or `delete` holds `one_at_a_time`."""

    def __init__(
        self, store: TableStore, limits: Limits, choose: Chooser, profile_of: ProfileOf
    ) -> None:
        self._store, self._limits = store, limits
        self.tables = Shelf(store)
        self.clock = TurnClock(self.tables.in_use, store.clock())
        self.audience = Audience(self.tables, self.clock)
        self.chat = ChatRooms(store, self.audience, limits)
        self.call_absent: Callable[[Call], object] = lambda _call: None  # it must not block
        pause = limits.bot_pause_ms / 1000
        self.bots = BotTurns(
            self.tables, choose, self._play_bot, self._bots_stalled, self._bot_thinks, pause
        )
        self.one_at_a_time = asyncio.Lock()
        self.courier = Courier(store, self.audience, profile_of, self.one_at_a_time)
        self.scores = ScoreKeeper(self.tables, self.audience, profile_of, self._is_owed)
        self.courier.on_delivery = self.scores.follow_history

    def _is_owed(self, player: str) -> bool:
        """Whether a game is about to reach their history."""
        dues, stuck = self._store.dues.items(), self.courier.lacking_games
        is_due = any(due.player == player and number not in stuck for number, due in dues)
        return is_due and player not in self.courier.refusals

    async def maintain(self) -> None:
        """Resume the bots' turns, then keep time and clear away old tables until cancelled."""
        for code in self.tables.in_use:
            self.bots.follow(code)
        await asyncio.gather(self.clock.run(self.call_time), self._clear_away())

    async def call_time(self) -> None:
        """Store the clock, and give to bots the turns whose limit has run out."""
        async with self.one_at_a_time:
            await asyncio.to_thread(self._store.note_clock, int(self.clock.now()))
            for code, left in self.clock.running().items():
                if not left:
                    table = self.tables[code]
                    await self.commit(evolve(table, turn=evolve(table.turn, overdue=True)))

    async def _clear_away(self) -> None:
        while True:
            async with self.one_at_a_time:
                self._put_back_the_idle()
            with suppress(DiceboxError):  # the store has logged why
                for code in self.tables.codes_where(self._expired):
                    async with self.one_at_a_time:
                        if code in self.tables and self._expired(self.tables.outlines[code]):
                            await self.delete(self.tables[code])
            await asyncio.sleep(DAY / 24)

    def _put_back_the_idle(self) -> None:
        for code in list(self.tables.in_use):
            outline = self.tables.outlines[code]
            if not (outline.is_busy or outline.listed or self.audience.is_watched(code)):
                del self.tables.in_use[code]
                self._let_go_of(code)

    def _let_go_of(self, code: str) -> None:
        self.audience.stalled.pop(code, None)
        self.audience.standings.pop(code, None)
        self.audience.forget(code)
        self.chat.close(code)

    async def close(self) -> None:
        async with self.one_at_a_time:
            await self.bots.stop()
            await self.scores.stop()
            if self.clock.running():
                with suppress(DiceboxError):  # the store has logged why
                    self._store.note_clock(int(self.clock.now()))

    async def commit(
        self, table: SharedTable, dues: Iterable[Due] = (), gone: str = "", *, removed: bool = False
    ) -> None:
        """The player who is `gone` is told so, and sees no more of the table."""
        before = self.tables.get(table.code)
        if table is before:
            return
        table = settled(table, self._limits.table_seats)
        if before is None or before.number != table.number:
            table = inviting(table, self.audience.viewers)
        moves = len(table.game.history)
        kept = _moves_in_common(before.game.history, table.game.history) if before else 0
        if moves > max(kept, self._limits.table_moves):
            raise IllegalMove("a table holds {most} moves at most", most=self._limits.table_moves)
        table = evolve(table, touched=int(time.time()))
        if before is None or before.whose_turn != table.whose_turn:
            table = evolve(table, turn=TurnTime(table.touched, int(self.clock.now())))
        if table.game.over and not (before and before.game.over):
            table = evolve(table, ended=table.touched)
        dues = chain(dues_of(before, table), dues)
        await asyncio.to_thread(
            self._store.save, table, kept, dues, before.game if before else None
        )
        self.tables[table.code] = table
        if gone:
            self.audience.forget(table.code, gone, removed=removed)
        self.audience.stalled.pop(table.code, None)
        if table.game.over and not (before and before.game.over):
            self.audience.standings.pop(table.code, None)  # they lack this game
        self.audience.tell(table, kept)
        self.courier.call()
        if before is None or _outline(before) != _outline(table):
            self.audience.tell_lobby()
        if before is None or _tallied(before) != _tallied(table):
            self.scores.follow(table.code)
        self.bots.follow(table.code)
        called = {(call.reason, call.player) for call in calls_of(before)} if before else set()
        for call in calls_of(table, self.audience.deadline(table)):
            if (
                call.reason,
                call.player,
            ) not in called and call.player not in self.audience.present:
                self.call_absent(call)

    async def delete(self, table: SharedTable) -> None:
        await asyncio.to_thread(self._store.delete, table.code, last_dues(table))
        self.courier.call()
        del self.tables[table.code]
        self._let_go_of(table.code)
        self.audience.tell_lobby()
        self.bots.follow(table.code)
        log.info("table %s removed", table.code)

    def _expired(self, table: Outline) -> bool:
        days = self._limits.league_days if table.is_a_league else self._limits.table_days
        is_old = time.time() - table.touched > days * DAY
        return is_old and self.audience.present.keys().isdisjoint(table.names)

    async def _play_bot(self, seen: SharedTable, move: str) -> None:
        async with self.one_at_a_time:
            table = self.tables.get(seen.code)
            if table and (table.version, table.bot_to_move) == (seen.version, seen.bot_to_move):
                await self.commit(play_bot(table, move))

    def _bot_thinks(self, code: str, is_at_work: bool) -> None:
        if is_at_work != (code in self.audience.thinking):
            self.audience.thinking ^= {code}
            if table := self.tables.in_use.get(code):
                self.audience.tell(table)

    def _bots_stalled(self, code: str, why: Message) -> None:
        if code not in self.audience.stalled:
            self.audience.stalled[code] = why
            self.audience.tell(self.tables[code])


def _moves_in_common(one: History, other: History) -> int:
    count = min(len(one), len(other))
    while count and one.first(count) is not other.first(count):
        count -= 1
    return count


def _outline(table: SharedTable) -> object:
    """What the lobby and an invitation show of a table."""
    seats = table.game.players, table.open_seats, table.invited
    return table.listed, table.creator, seats, table.game.over, table.game.kind


def _tallied(table: SharedTable) -> object:
    game = table.game
    return table.played, table.creator, game.league, game.players, game.over and table.version
