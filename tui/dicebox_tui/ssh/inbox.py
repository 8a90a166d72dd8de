"""The server's messages, on their way to the app."""

import asyncio
from collections import deque
from collections.abc import Callable

from dicebox.server.processes.link import Link


class Inbox:
    """`None` is the last message: the server has gone."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self.waiting: deque[object] = deque()
        self._arrived = asyncio.Event()

    def listen(self, arrived: Callable[[], object]) -> None:
        loop = asyncio.get_running_loop()

        def read() -> None:
            self.waiting.append(message := self._link.receive())
            if message is None:
                loop.remove_reader(self._link.socket)
            self._arrived.set()
            arrived()

        loop.add_reader(self._link.socket, read)

    async def next(self) -> object:
        while not self.waiting:
            self._arrived.clear()
            await self._arrived.wait()
        return self.waiting.popleft()
