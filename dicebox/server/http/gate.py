"""The server's side of the page's `Gate`."""

import asyncio
from collections.abc import Callable
from typing import TypeVar
from weakref import WeakValueDictionary

from attrs import field, frozen

from dicebox.core.errors import DiceboxError, quote
from dicebox.profile import Profile
from dicebox.server.http.links import Links
from dicebox.server.processes.bot_pool import BotPool
from dicebox.tables import protocol as says
from dicebox.tables.codes import read_code
from dicebox.tables.folders import DataFolder, PlayerFolder
from dicebox.tables.limits import Limits
from dicebox.tables.referee.audience import Viewer, listing
from dicebox.tables.referee.referee import Referee
from dicebox.tables.referee.table import SharedTable
from dicebox.tables.views import ListedTable
from dicebox.web.gate import ONLY_BY_LINK

T = TypeVar("T")


@frozen
class House:
    """What all the browsers share."""

    referee: Referee
    data: DataFolder
    limits: Limits
    links: Links
    pool: BotPool
    drawing: asyncio.Lock = field(factory=asyncio.Lock)
    loading: WeakValueDictionary[str, asyncio.Lock] = field(factory=WeakValueDictionary)


class ServerGate:
    def __init__(self, house: House, viewer: Viewer) -> None:
        self._house, self._viewer, self._tables = house, viewer, house.referee.tables
        self.player, self.limits, self.home = viewer.player, house.limits, house.links.home
        self.may_create = not viewer.by_link  # tables, and games of its own
        # Replaying a long game takes a thread, and the referee's saves must still find one.
        self.turn_to_load = house.loading.setdefault(viewer.address, asyncio.Lock())
        self._shown = "", ""  # the code of the last table that it had a link to, and the key

    def look_up(self, ticket: str) -> ListedTable:
        viewer, (code, key) = self._viewer, read_code(ticket)
        guesses, table = self._house.referee.guesses_of(viewer), self._tables.get(code)
        if table is None or not self._admits(table, key):
            guesses.take()
            if key:  # the same for a wrong key as for no table, so it tells nothing
                raise DiceboxError("this link leads to no table: ask for a new one")
            if viewer.by_link:
                raise DiceboxError(ONLY_BY_LINK)
            raise DiceboxError("no table has the code {code}", code=quote(code))
        if viewer.player in table.removed:
            raise DiceboxError("you were removed from table {code}", code=code)
        self._shown = code, key
        return listing(table)

    def _admits(self, table: SharedTable, key: str) -> bool:
        viewer = self._viewer
        if key:
            return self._house.links.opens(table, key)
        if not viewer.by_link or table.code in viewer.known or viewer.player in table.invited:
            return True
        return any(self._tables[code].rematch == table.code for code in viewer.known)

    def _may_ask(self, request: says.Request) -> bool:
        """For a browser that links alone let in. The referee checks that it is `AtTable`."""
        match request:
            case says.Join(code):
                table, (shown, key) = self._tables.get(code), self._shown
                return table is not None and self._admits(table, key if code == shown else "")
            case says.SetListed():
                return False
        return isinstance(request, says.AtTable | says.Introduce | says.Decline)

    async def ask(self, request: says.Request) -> None:
        if self._viewer.by_link and not self._may_ask(request):
            self._viewer.send(says.Reply(refusal=ONLY_BY_LINK))
        else:  # a change that is half stored must go on, whatever becomes of the page
            await asyncio.shield(self._house.referee.handle(self._viewer, request))

    def has_profile(self) -> bool:
        return self._house.data.folder_of(self.player).exists()

    def profile(self) -> Profile:
        if self._viewer.is_outside and not self.has_profile():
            raise DiceboxError(ONLY_BY_LINK)
        return Profile(PlayerFolder(self._house.data, self.limits, self.player))

    async def think(self, work: Callable[[], T]) -> T:
        return await self._house.pool.work_out(work, self.player)
