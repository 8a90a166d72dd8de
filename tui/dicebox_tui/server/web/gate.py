"""All that one browser's screens can reach of the server."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from attrs import frozen

from dicebox import DiceboxError
from dicebox.core.errors import quote
from dicebox.profile import Profile
from dicebox_tui.server import protocol as says
from dicebox_tui.server.data import DataFolder
from dicebox_tui.server.limits import Limits
from dicebox_tui.server.player_folder import PlayerFolder
from dicebox_tui.server.tables.audience import Viewer, listing
from dicebox_tui.server.tables.codes import read_code
from dicebox_tui.server.tables.referee import Referee
from dicebox_tui.server.views import ListedTable
from dicebox_tui.server.web.links import Links

T = TypeVar("T")


@frozen
class House:
    """What all the browsers share."""

    referee: Referee
    data: DataFolder
    limits: Limits
    links: Links


class Gate:
    may_create = True  # tables, and games of its own; if not, it sees no lobby either

    def __init__(self, house: House, viewer: Viewer) -> None:
        self._house, self._viewer = house, viewer
        self.player, self.limits, self.home = viewer.player, house.limits, house.links.home

    def look_up(self, ticket: str) -> ListedTable:
        """The table that a link or a typed code leads to. It changes nothing."""
        code = read_code(ticket)[0]
        if (table := self._house.referee.tables.get(code)) is None:
            raise DiceboxError("no table has the code {code}", code=quote(code))
        return listing(table)

    async def ask(self, request: says.Request) -> None:
        """The viewer gets exactly one `Reply`."""
        await self._house.referee.handle(self._viewer, request)

    def has_profile(self) -> bool:
        return self._house.data.folder_of(self.player).exists()

    def profile(self) -> Profile:
        """It makes the player's folder, so it is for a thread, and for after a tap."""
        return Profile(PlayerFolder(self._house.data, self.limits, self.player))

    async def think(self, work: Callable[[], T]) -> T:
        """A hint, a review or a solve, in the current language. `work` can be pickled."""
        return await asyncio.to_thread(work)
