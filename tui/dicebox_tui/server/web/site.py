"""The routes: one page, its script, style and icon, and the socket."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import WSCloseCode, web

from dicebox.core.language import LANGUAGES, speaking
from dicebox.saves.pasted import most_moves
from dicebox_tui.server.data import DataFolder
from dicebox_tui.server.limits import KB, Limits
from dicebox_tui.server.ssh.acceptor import listen, origin_of
from dicebox_tui.server.tables.referee import Referee
from dicebox_tui.server.web import identity
from dicebox_tui.server.web.connection import Socket, attend
from dicebox_tui.server.web.gate import House
from dicebox_tui.server.web.guards import add_headers, guard
from dicebox_tui.server.web.links import Links
from dicebox_tui.server.web.shell import assets, shell
from dicebox_tui.server.web.visit import PLACES

HEARTBEAT_SECONDS = 20
MESSAGE_KB = 64


def _language_of(request: web.Request) -> str:
    wanted = (
        part.strip()[:2].lower() for part in request.headers.get("Accept-Language", "").split(",")
    )
    return next((code for code in wanted if code in LANGUAGES), LANGUAGES[0])


class Site:
    def __init__(self, house: House) -> None:
        self._house = house
        self._sockets: set[Socket] = set()
        self.app = web.Application(middlewares=[guard(house.links.home)])
        self.app.on_response_prepare.append(add_headers)
        self.app.on_shutdown.append(self._hang_up)
        self.app.add_routes(web.get(path, self._asset) for path in assets())
        self.app.add_routes(
            web.get(f"/{{place:{name}(/.*)?}}", self._page) for name in PLACES if name
        )
        self.app.add_routes([web.get("/", self._page), web.get("/socket", self._socket)])

    async def _page(self, request: web.Request) -> web.Response:
        with speaking(_language_of(request)):
            response = web.Response(text=shell(), content_type="text/html")
        response.headers["Cache-Control"] = "no-store"
        identity.renew(request, response, secure=self._house.links.home.startswith("https:"))
        return response

    async def _asset(self, request: web.Request) -> web.Response:
        kind, text = assets()[request.path]
        return web.Response(text=text, content_type=kind, headers={"Cache-Control": "no-cache"})

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        player = identity.player_of(request)
        if player is None or "Origin" not in request.headers:
            raise web.HTTPForbidden
        socket = Socket(heartbeat=HEARTBEAT_SECONDS, max_msg_size=MESSAGE_KB * KB)
        await socket.prepare(request)
        self._sockets.add(socket)
        most_moves.set(self._house.limits.code_moves)
        try:
            with speaking(_language_of(request)):
                await attend(socket, self._house, player, origin_of(str(request.remote)))
        finally:
            self._sockets.remove(socket)
        return socket

    async def _hang_up(self, _app: web.Application) -> None:
        for socket in list(self._sockets):
            await socket.close(code=WSCloseCode.GOING_AWAY)


@asynccontextmanager
async def serving(
    referee: Referee, data: DataFolder, limits: Limits, host: str, port: int, public_url: str | None
) -> AsyncIterator[str]:
    """Serve the page for the length of the block, and give its address."""
    with listen(host, port) as listener:
        home = public_url or f"http://{host}:{listener.getsockname()[1]}"
        links = Links(home.rstrip("/"), data.host_key.read_bytes())
        referee.audience.link_to = links.to
        runner = web.AppRunner(Site(House(referee, data, limits, links)).app, access_log=None)
        await runner.setup()
        try:
            await web.SockSite(runner, listener).start()
            yield links.home
        finally:
            await runner.cleanup()
