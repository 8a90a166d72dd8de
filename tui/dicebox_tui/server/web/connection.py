"""One browser's socket: taps come in, and screens go out."""

import asyncio
import json
from contextlib import suppress

from aiohttp import WSMsgType, web

from dicebox import DiceboxError
from dicebox.core.errors import Message
from dicebox.core.language import sentence, translated
from dicebox_tui.server.tables.audience import Viewer
from dicebox_tui.server.web.gate import Gate, House
from dicebox_tui.server.web.screens.place import Tap
from dicebox_tui.server.web.visit import Visit

Socket = web.WebSocketResponse


async def attend(socket: Socket, house: House, player: str, address: str) -> None:
    viewer = Viewer(player, "", address, lambda message: visit.hear(message))
    visit: Visit = Visit(Gate(house, viewer))
    try:
        house.referee.arrive(viewer)
    except DiceboxError as error:
        await _show_out(socket, error.message)
        return
    drawing = asyncio.create_task(_send_screens(socket, visit, viewer))
    try:
        await visit.begin()
        async for message in socket:
            tap = _read_tap(message.data) if message.type is WSMsgType.TEXT else None
            if tap is None:
                break
            if tap.do == "ping":
                await socket.send_str("{}")
            else:
                await visit.tap(tap)
    finally:
        drawing.cancel()
        visit.end()
        house.referee.depart(viewer)


def _read_tap(text: str) -> Tap | None:
    with suppress(ValueError, RecursionError):
        match json.loads(text):
            case {"do": str(do), "value": str(value), "revision": int(at), "fields": dict(fields)}:
                if all(isinstance(field, str) for field in fields.values()):
                    return Tap(do, value, at, fields)
    return None


async def _send_screens(socket: Socket, visit: Visit, viewer: Viewer) -> None:
    """Changes that come while one screen is on its way are drawn together."""
    with suppress(ConnectionError):
        while True:
            await visit.changed.wait()
            visit.changed.clear()
            if viewer.dismissed:
                await _show_out(socket, viewer.dismissed)
                return
            if screen := visit.screen():
                await socket.send_str(json.dumps(screen, ensure_ascii=False))


async def _show_out(socket: Socket, reason: Message) -> None:
    """The page shows why, and does not come back by itself."""
    await socket.send_json({"ended": sentence(translated(reason))})
    await socket.close()
