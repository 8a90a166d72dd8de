"""A table's standings: its league's, from its creator's history, or else its evening's."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

from dicebox.core.errors import SaveError
from dicebox.profile.results import Result, result_of
from dicebox.profile.standings import Standings, standings_of
from dicebox.saves.codes import read_code
from dicebox.tables.referee.audience import Audience
from dicebox.tables.referee.courier import ProfileOf
from dicebox.tables.referee.shelf import Shelf
from dicebox.tables.referee.table import SharedTable


class ScoreKeeper:
    def __init__(
        self,
        tables: Shelf,
        audience: Audience,
        profile_of: ProfileOf,
        is_owed: Callable[[str], bool],
    ) -> None:
        self._is_owed = is_owed
        self._tables, self._audience, self._profile_of = tables, audience, profile_of
        self._due: dict[str, None] = {}
        self._task: asyncio.Task[None] | None = None

    def follow(self, code: str) -> None:
        """Read them again, in a while."""
        self._due[code] = None
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())

    def follow_history(self, player: str) -> None:
        for code, table in self._tables.in_use.items():
            if table.creator == player and table.game.league:
                self.follow(code)

    async def stop(self) -> None:
        self._due.clear()
        if self._task:
            await self._task

    async def _run(self) -> None:
        while self._due:
            del self._due[code := next(iter(self._due))]
            await self.read(code)

    async def read(self, code: str) -> None:
        """Everyone at the table is told if they have changed."""
        if (table := self._tables.in_use.get(code)) is None:
            return
        if table.game.league and self._is_owed(table.creator):
            return  # its delivery calls for them again
        has_any = table.game.league or table.played
        found = await asyncio.to_thread(self._of, table) if has_any else None
        if code in self._tables.in_use and found != self._audience.standings.get(code):
            self._audience.standings[code] = found
            self._audience.tell(self._tables[code])

    def _of(self, table: SharedTable) -> Standings | None:
        game = table.game
        with suppress(SaveError):  # a history that is damaged is reported to its owner
            if game.league:
                found = self._profile_of(table.creator).standings(game.league)
                return found if found.games else None
            if not game.anytime_verbs:
                return standings_of([*map(_result, table.played), *[result_of(game)] * game.over])
        return None


@lru_cache(4096)
def _result(code: str) -> Result:
    return result_of(read_code(code))
