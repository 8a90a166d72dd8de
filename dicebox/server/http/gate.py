"""The server's side of the page's `Gate`."""

import asyncio
from collections.abc import Callable
from typing import TypeVar
from weakref import WeakValueDictionary

from attrs import field, frozen

from dicebox.core.errors import DiceboxError
from dicebox.profile import Profile
from dicebox.server.http.downloads import Downloads
from dicebox.server.processes.bot_pool import BotPool
from dicebox.tables import protocol as says
from dicebox.tables.folders import DataFolder, PlayerFolder
from dicebox.tables.limits import Limits
from dicebox.tables.referee.audience import Viewer
from dicebox.tables.referee.links import Links
from dicebox.tables.referee.referee import Referee
from dicebox.tables.views import ONLY_BY_LINK, Doorway

T = TypeVar("T")


@frozen
class House:
    """What all the browsers share."""

    referee: Referee
    data: DataFolder
    limits: Limits
    links: Links
    pool: BotPool
    by_link: bool = False  # whether tables' links are the only way in
    downloads: Downloads = field(factory=Downloads)
    drawing: asyncio.Lock = field(factory=asyncio.Lock)
    loading: WeakValueDictionary[str, asyncio.Lock] = field(factory=WeakValueDictionary)


class ServerGate:
    def __init__(self, house: House, viewer: Viewer) -> None:
        self._house, self._viewer = house, viewer
        self.player, self.limits, self.home = viewer.player, house.limits, house.links.home
        self.may_create = not viewer.by_link  # tables, and games of its own
        self.is_open = not house.by_link
        # Replaying a long game takes a thread, and the referee's saves must still find one.
        self.turn_to_load = house.loading.setdefault(viewer.address, asyncio.Lock())

    def look_up(self, typed: str) -> Doorway:
        return self._house.referee.entrance.look_up(self._viewer, typed)

    async def ask(self, request: says.Request) -> None:
        """A change that is half stored must go on, whatever becomes of the page."""
        await asyncio.shield(self._house.referee.handle(self._viewer, request))

    def has_profile(self) -> bool:
        return self._house.data.folder_of(self.player).exists()

    def profile(self) -> Profile:
        if self._viewer.is_outside and not self.has_profile():
            raise DiceboxError(ONLY_BY_LINK)
        return Profile(PlayerFolder(self._house.data, self.limits, self.player))

    def offer_file(self, name: str, text: str) -> str:
        return self._house.downloads.offer(self.player, name, text)

    async def think(self, work: Callable[[], T]) -> T:
        return await self._house.pool.work_out(work, self.player)
