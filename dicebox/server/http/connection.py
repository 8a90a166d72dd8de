"""One browser's socket: taps come in, and screens go out."""

import asyncio
import json
import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from time import monotonic

from aiohttp import WSMsgType, web
from attrs import evolve

from dicebox.core.errors import DiceboxError, Message
from dicebox.core.language import explained
from dicebox.server.http.gate import House, ServerGate
from dicebox.tables.limits import KB, Limits, TokenBucket
from dicebox.tables.protocol import Became, Dismissed
from dicebox.tables.referee.audience import Viewer
from dicebox.web.screens.place import Tap
from dicebox.web.visit import Visit

log = logging.getLogger(__name__)

Socket = web.WebSocketResponse

PARTING_SECONDS = 2
UNREAD_SECONDS = 30
RIGHTS_SECONDS = 10
GIVING_WAY_SECONDS = 0.05
BURST = 100  # the taps that are taken at once, and those that may then wait their turn
OVERSIZE = 4  # past this many times the limit, a message is not even read to be refused
CRASHED = Message("sorry, dicebox has crashed; your games are saved, so reload to carry on")
FLOODED = Message("too many taps at once: reload to carry on")


def new_socket(limits: Limits) -> Socket:
    return Socket(
        autoping=False,  # so that pings are counted too
        max_msg_size=OVERSIZE * limits.tap_kb * KB,
    )


async def hang_up(socket: Socket, reason: Message | None) -> None:
    """Given a reason, the page shows it, and does not come back by itself."""
    with suppress(ConnectionError, TimeoutError):
        async with asyncio.timeout(PARTING_SECONDS):
            if reason:
                await socket.send_json({"ended": explained(reason)})
            await socket.close()


class Connection:
    def __init__(
        self, socket: Socket, house: House, who: Viewer, has_rights: Callable[[], bool]
    ) -> None:
        """`has_rights` says whether the host's list of keys still admits this person."""
        self._socket, self._referee, self._limits = socket, house.referee, house.limits
        self._viewer = evolve(who, send=self._hear, by_link=not has_rights())
        self._has_rights, self._is_another = has_rights, False
        self._visit = Visit(ServerGate(house, self._viewer))
        self._taps: asyncio.Queue[Tap | None] = asyncio.Queue()
        self._ended: asyncio.Future[Message | None] = asyncio.get_running_loop().create_future()
        self._drawing, self._active = house.drawing, monotonic()
        self._between_taps, self._sending = asyncio.Lock(), asyncio.Lock()
        self._challenge, self._answered = b"", asyncio.Event()

    def end(self, reason: Message | None = None) -> None:
        if not self._ended.done():
            self._ended.set_result(reason)
            self._taps.put_nowait(None)

    async def run(self) -> None:
        """If the page is shown out, a `DiceboxError` says why."""
        self._referee.arrive(self._viewer)
        watches = self._watch_reading, self._watch_idleness, self._watch_rights
        others = self._read, self._send_screens, *watches
        tasks = [asyncio.create_task(self._until_the_end(work)) for work in others]
        try:
            await self._until_the_end(self._obey)
        finally:
            for task in tasks:
                task.cancel()
            self._visit.end()
            self._referee.depart(self._viewer)
        if reason := self._ended.result():
            raise DiceboxError(reason)
        if self._is_another:
            with suppress(ConnectionError):
                await self._socket.send_json({"anew": True})

    async def _until_the_end(self, work: Callable[[], Awaitable[Message | None]]) -> None:
        try:
            self.end(await work())
        except (ConnectionError, TimeoutError):
            self.end()
        except Exception:
            self._crash()

    def _crash(self) -> None:
        log.exception("the page of %s failed", self._viewer.player)
        self.end(CRASHED)

    def _hear(self, message: object) -> None:
        """One page's fault must not keep the referee from telling the others."""
        if isinstance(message, Dismissed):
            self.end(message.reason)
        if isinstance(message, Became):
            self._is_another = True
            self.end()
        try:
            self._visit.hear(message)
        except Exception:
            self._crash()

    async def _read(self) -> Message | None:
        """Pings are answered here, so that a slow tap is not taken for a dead line."""
        socket, limits = self._socket, self._limits
        pings = TokenBucket(limits.taps_per_second, BURST)
        async for kind, content, _extra in socket:
            if kind is WSMsgType.ERROR:
                break
            tap = None
            if kind not in (WSMsgType.PING, WSMsgType.PONG):
                if (
                    len(content.encode() if kind is WSMsgType.TEXT else content)
                    > limits.tap_kb * KB
                ):
                    return Message("a page may send {most} kB at once", most=limits.tap_kb)
                if (tap := _read_tap(content)) is None:
                    return Message("the server cannot read what this page sent: reload it")
            if tap and tap.do != "ping":
                if self._taps.qsize() >= 2 * BURST:
                    return FLOODED
                self._taps.put_nowait(tap)
            elif not pings.take():
                return FLOODED
            elif tap:
                await socket.send_str("{}")
            elif kind is WSMsgType.PING:
                await socket.pong(content)
            elif content == self._challenge:
                self._answered.set()
        return None

    async def _obey(self) -> None:
        rate = TokenBucket(self._limits.taps_per_second, BURST)
        await self._visit.begin()
        while tap := await self._taps.get():
            await asyncio.sleep(rate.borrow(self._visit.weight))  # with no debt, others get a turn
            if self._ended.done() and (self._ended.result() or rate.left < 0):
                return
            async with self._between_taps:
                await self._visit.tap(tap)
                screen = self._draw()
            await self._send(screen)

    async def _send_screens(self) -> None:
        """Those that answer no tap. Changes that come while one waits are drawn together."""
        changed = self._visit.changed
        while True:
            await changed.wait()
            async with self._between_taps:
                if not changed.is_set():
                    continue
            await self._give_way()
            if changed.is_set() and not self._between_taps.locked():
                await self._send(self._draw())

    async def _give_way(self) -> None:
        """Of all the pages, one at a time takes its turn, after the referee's requests.

        So a tap seldom waits for others' screens, nor the thread that stores its move for the GIL.
        A screen that is late waits for no request, or a busy server's screens would fall behind.
        """
        late = monotonic() + GIVING_WAY_SECONDS
        async with self._drawing:
            await asyncio.sleep(0)  # in which a tap that has come is read
            if monotonic() < late:
                async with self._referee.keeper.one_at_a_time:
                    pass

    def _draw(self) -> str | None:
        self._visit.changed.clear()
        screen = self._visit.screen()
        return json.dumps(screen, ensure_ascii=False) if screen else None

    async def _send(self, screen: str | None) -> None:
        if screen:
            self._active = monotonic()
            # In turn, or a small screen could overtake one that is being compressed.
            async with asyncio.timeout(UNREAD_SECONDS), self._sending:
                await self._socket.send_str(screen)

    async def _watch_reading(self) -> None:
        """A page can go on sending, and buffers can take minutes of screens. A pong proves more."""
        while True:
            await asyncio.sleep(UNREAD_SECONDS / 2)
            self._challenge = secrets.token_bytes(4)
            self._answered.clear()
            async with asyncio.timeout(UNREAD_SECONDS / 2):
                await self._socket.ping(self._challenge)
                await self._answered.wait()

    async def _watch_idleness(self) -> Message:
        """A scoreboard gets no taps, so it is screens that count."""
        most = self._limits.idle_seconds
        while (left := self._active + most - monotonic()) > 0:
            await asyncio.sleep(left)
        return Message("nothing has happened for {most} s: reload to carry on", most=most)

    async def _watch_rights(self) -> None:
        """The page comes back by itself, with those that it has now."""
        while self._has_rights() != self._viewer.by_link:
            await asyncio.sleep(RIGHTS_SECONDS)


def _read_tap(content: str | bytes) -> Tap | None:
    with suppress(ValueError, RecursionError):
        match json.loads(content):
            case {"do": str(do), "value": str(value), "revision": int(at), "fields": dict(fields)}:
                if all(isinstance(field, str) for field in fields.values()):
                    return Tap(do, _whole(value), at, {k: _whole(v) for k, v in fields.items()})
    return None


def _whole(text: str) -> str:
    """A field's greatest length can cut an emoji in two, and UTF-8 has no half of one."""
    return text.encode(errors="ignore").decode()
