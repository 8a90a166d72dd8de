"""All that one browser's screens can reach of a server."""

import asyncio
from collections.abc import Callable
from typing import Protocol, TypeVar

from dicebox.profile import Profile
from dicebox.tables.limits import Limits
from dicebox.tables.protocol import Request
from dicebox.tables.views import Doorway

T = TypeVar("T")


class Gate(Protocol):
    limits: Limits
    home: str  # the page's address
    may_create: bool  # tables, and games of its own
    is_open: bool  # to anyone, so that a link to a game opens for them
    turn_to_load: asyncio.Lock  # held while a thread replays a game

    def look_up(self, typed: str) -> Doorway:
        """What the end of a link, or a table's code, leads to. It changes nothing."""

    async def ask(self, request: Request) -> None:
        """The browser hears exactly one `Reply`."""

    def has_profile(self) -> bool: ...

    def profile(self) -> Profile:
        """It makes the player's folder, so it is for a thread, and for after a tap."""

    def offer_file(self, name: str, text: str) -> str:
        """The path at which the browser can download it for a while."""

    async def think(self, work: Callable[[], T]) -> T:
        """A hint, a review or a solve, in another process. `work` can be pickled."""
