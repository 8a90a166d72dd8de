"""All that one browser's screens can reach of a server."""

import asyncio
from collections.abc import Callable
from typing import Protocol, TypeVar

from dicebox.core.errors import Message
from dicebox.profile import Profile
from dicebox.tables.limits import Limits
from dicebox.tables.protocol import Request
from dicebox.tables.views import ListedTable

T = TypeVar("T")

ONLY_BY_LINK = Message("this server lets a browser in only by a table's link")


class Gate(Protocol):
    limits: Limits
    home: str  # the page's address
    may_create: bool  # tables, and games of its own
    turn_to_load: asyncio.Lock  # held while a thread replays a game

    def look_up(self, ticket: str) -> ListedTable:
        """The table that a link or a typed code leads to. It changes nothing."""

    async def ask(self, request: Request) -> None:
        """The browser hears exactly one `Reply`."""

    def has_profile(self) -> bool: ...

    def profile(self) -> Profile:
        """It makes the player's folder, so it is for a thread, and for after a tap."""

    async def think(self, work: Callable[[], T]) -> T:
        """A hint, a review or a solve, in another process. `work` can be pickled."""
