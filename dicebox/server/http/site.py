"""The routes: one page and what it loads, the socket, downloads, and an export and an import."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from functools import partial

from aiohttp import web
from aiohttp.http import HttpProcessingError

from dicebox.core.errors import DiceboxError, Message
from dicebox.core.language import LANGUAGES, explained, speaking
from dicebox.saves.pasted import most_moves
from dicebox.server.acceptor import Acceptor, address_of, listen
from dicebox.server.http.connection import Connection, Socket, hang_up, new_socket
from dicebox.server.http.gate import House
from dicebox.server.http.guards import Guards
from dicebox.server.http.links import PageConfig
from dicebox.server.processes.bot_pool import BotPool
from dicebox.server.processes.jobs import TransferJob, TransferResult, Visitor
from dicebox.server.services import Services
from dicebox.server.ssh.authorized_keys import AuthorizedKeys
from dicebox.tables.folders import DataFolder
from dicebox.tables.limits import CONNECTIONS_PER_PAGE, KB, Limits, Rates, TokenBucket, Turnstile
from dicebox.tables.referee.audience import Viewer
from dicebox.tables.referee.links import Links
from dicebox.tables.views import BROWSER, ONLY_BY_LINK
from dicebox.training.daily_game import today
from dicebox.web.shell import assets, edition, shell
from dicebox.web.visit import PLACES

log = logging.getLogger(__name__)

REMEMBERED_STRANGERS = 10_000
STOPPING_SECONDS = 3
TRANSFERS = 4  # at once


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """aiohttp would quote a malformed request, with any cookie or link in it."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))


log.addFilter(_is_worth_logging)


def _language_of(request: web.Request) -> str:
    wanted = (
        part.strip()[:2].lower() for part in request.headers.get("Accept-Language", "").split(",")
    )
    return next((code for code in wanted if code in LANGUAGES), LANGUAGES[0])


def _goodbye(reason: Message) -> bytes:
    head = "HTTP/1.0 429 Too Many Requests\r\nContent-Type: text/plain; charset=utf-8\r\n"
    text = f"{explained(reason)}\n".encode()
    return f"{head}Content-Length: {len(text)}\r\n\r\n".encode() + text


class _Wire(web.RequestHandler):
    """One TCP connection, which carries one request or becomes a page's socket."""

    def __init__(self, server: web.Server) -> None:
        loop = asyncio.get_running_loop()
        # No access log, which would hold the tables' links.
        super().__init__(server, loop=loop, logger=log, access_log=None)  # type: ignore[arg-type]
        self.is_in_use, self.lost = False, asyncio.Event()

    def connection_lost(self, exc: BaseException | None) -> None:
        super().connection_lost(exc)
        self.lost.set()


class Site:
    def __init__(
        self, config: PageConfig, house: House, services: Services, admitted: AuthorizedKeys | None
    ) -> None:
        self._services, self._admitted = services, admitted
        self._house, self._by_link, limits = house, config.by_link, house.limits
        self._guards = guards = Guards(house.links.home, config.proxies)
        most = limits.browsers, limits.browsers_per_address, limits.browsers_per_minute
        self._pages = Turnstile(*most)
        # Looser, so that a page can load and then say in its own language why it is refused.
        lines = Turnstile(*(CONNECTIONS_PER_PAGE * max(number, 10) for number in most))
        self.acceptor = Acceptor(lines, self._serve, _goodbye, guards.is_proxy)
        self._newcomers = Rates(limits.new_browsers_per_hour, 3600)
        self._met: dict[str, None] = {}  # those who were counted, and may have kept nothing yet
        self._explanations = TokenBucket(rate=5, burst=50)  # a flood does not fill the log
        self._transfers = Turnstile(TRANSFERS, TRANSFERS // 2, limits.connections_per_minute)
        app = web.Application(middlewares=[guards.check], client_max_size=limits.import_kb * KB)
        app.add_routes([web.get("/export", self._transfer), web.post("/import", self._transfer)])
        app.add_routes([web.get("/edition", _edition), web.get("/too-old", self._too_old)])
        app.router.add_get("/file/{token}/{name}", self._file)
        app.on_response_prepare.append(guards.add_headers)
        app.add_routes(web.get(path, self._asset) for path in assets())
        app.add_routes(web.get(f"/{{place:{name}(/.*)?}}", self._page) for name in PLACES if name)
        app.add_routes([web.get("/", self._page), web.get("/socket", self._socket)])
        self.runner = web.AppRunner(app, shutdown_timeout=STOPPING_SECONDS)
        self._connections: set[Connection] = set()

    async def _serve(self, client: socket.socket, _origin: str) -> None:
        assert self.runner.server is not None
        line, loop = _Wire(self.runner.server), asyncio.get_running_loop()
        transport, _line = await loop.connect_accepted_socket(lambda: line, client)
        try:
            await asyncio.wait_for(line.lost.wait(), self._house.limits.login_seconds)
        except TimeoutError:
            if line.is_in_use:
                await line.lost.wait()
        finally:
            transport.abort()

    async def _page(self, request: web.Request) -> web.Response:
        with speaking(_language_of(request)):
            response = _sent(shell(), "text/html", "no-store")
        self._guards.renew_cookie(request, response)
        return response

    async def _asset(self, request: web.Request) -> web.Response:
        kind, text = assets()[request.path]
        response = _sent(text, kind, "no-cache")
        response.enable_compression()
        return response

    async def _too_old(self, request: web.Request) -> web.Response:
        """Only a browser that shows the sentence about its age asks for this."""
        self._explain(
            "a browser at %s is too old for the page: %s", request, self._guards.label_of(request)
        )
        return _sent("", "text/plain", "no-store")

    async def _file(self, request: web.Request) -> web.Response:
        if (found := self._house.downloads.get(request.match_info["token"])) is None:
            raise web.HTTPNotFound(text="This download has expired.\n")
        return _attachment(found.text, found.name)

    def _explain(self, text: str, request: web.Request, detail: object) -> None:
        if self._explanations.take():
            log.warning(text, self._guards.origin_of(request), detail)

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        if "Origin" not in request.headers:
            raise web.HTTPForbidden(text="This request comes from no page.\n")
        socket, origin = new_socket(self._house.limits), self._guards.origin_of(request)
        if not socket.can_prepare(request):
            advice = "a proxy must pass on the Upgrade and Connection headers"
            self._explain(
                "a browser at %s asks for its socket without an upgrade: %s", request, advice
            )
            raise web.HTTPBadRequest(text="This is a WebSocket.\n")
        line = request.protocol
        assert isinstance(line, _Wire)
        await socket.prepare(request)
        most_moves.set(self._house.limits.code_moves)
        line.is_in_use, reason = True, None
        with speaking(_language_of(request)):
            try:
                await self._attend(socket, request, origin)
            except DiceboxError as error:
                reason = error.message
                self._explain("a browser at %s is shown out: %s", request, error)
            await hang_up(socket, reason)
        if line.transport and line.transport.get_write_buffer_size():
            line.transport.abort()  # closing would wait for the page to read it all
        return socket

    async def _attend(self, socket: Socket, request: web.Request, origin: str) -> None:
        if refusal := self._pages.enter(origin):
            raise DiceboxError(refusal)
        with ExitStack() as stack:
            stack.callback(self._pages.leave, origin)
            who = self._recognise(request)
            rights = partial(self._has_rights, who.player, self._guards.address_of(request))
            connection = Connection(socket, self._house, who, rights)
            self._connections.add(connection)
            stack.callback(self._connections.remove, connection)
            await connection.run()

    def _has_rights(self, player: str, address: str) -> bool:
        """Where keys are listed, a browser has those of its person's keys."""
        if not (self._by_link and self._admitted):
            return not self._by_link
        devices = {device.id for device in self._house.referee.people.devices_of(player)}
        return self._admitted.admits_any(devices, address_of(address))

    def _recognise(self, request: web.Request) -> Viewer:
        if (device := self._guards.device_of(request)) is None:
            raise DiceboxError("this page needs its cookie: allow cookies, and reload it")
        origin, people = self._guards.origin_of(request), self._house.referee.people
        if not people.has_joined(device):
            self._count(device, origin)
        player, label = people.person_of(device), self._guards.label_of(request)
        return Viewer(player, "", origin, lambda _: None, device=device, sort=BROWSER, label=label)

    def _count(self, player: str, origin: str) -> None:
        """Anyone can make up a secret, so it is here that new ones are counted."""
        house = self._house
        is_known = player in self._met or house.data.folder_of(player).exists()
        if is_known or house.referee.tables.knows(player):
            return
        if not self._newcomers[origin].take():
            raise DiceboxError(
                "too many new browsers from your address in an hour (the limit is {most})",
                most=house.limits.new_browsers_per_hour,
            )
        if len(self._met) >= REMEMBERED_STRANGERS:
            del self._met[next(iter(self._met))]
        self._met[player] = None
        log.info("a new browser at %s is player %s", origin, player)

    # An export and an import.

    async def _transfer(self, request: web.Request) -> web.Response:
        with speaking(language := _language_of(request)):
            try:
                done = await self._carried(request, language)
            except DiceboxError as error:
                done = TransferResult(1, remark=explained(error))
        if done.status or not done.output:
            return _sent(done.remark, "text/plain", "no-store", 400 if done.status else 200)
        if request.method == "POST":  # of a save, which is opened
            return _sent(f"/g#{done.output.decode()}", "text/uri-list", "no-store")
        return _attachment(done.output.decode(), f"dicebox-{today()}.json")

    async def _carried(self, request: web.Request, language: str) -> TransferResult:
        house, who, is_import = self._house, self._recognise(request), request.method == "POST"
        if request.headers.get("Sec-Fetch-Site") == "cross-site" or (
            is_import and "Origin" not in request.headers
        ):
            raise web.HTTPForbidden(text="This request comes from another site.\n")
        house.referee.door.check(who.player)
        may_create = self._has_rights(who.player, self._guards.address_of(request))
        if not (may_create or (not is_import and house.data.folder_of(who.player).exists())):
            raise DiceboxError(ONLY_BY_LINK)
        if refusal := self._transfers.enter(who.address):
            raise DiceboxError(refusal)
        try:
            content = await request.read()
            assert isinstance(request.protocol, _Wire)
            request.protocol.is_in_use = True
            visitor = Visitor(who.player, "", "", {"LANG": language}, house.data, house.limits, "")
            job = TransferJob(visitor, "open" if is_import else "export --all", content)
            return await self._services.transfer(f"page of {who.player}", job)
        except web.HTTPRequestEntityTooLarge:
            raise DiceboxError(
                "an import is {most} kB at most", most=house.limits.import_kb
            ) from None
        finally:
            self._transfers.leave(who.address)

    async def stop(self) -> None:
        """Taps under way are finished. The pages come back by themselves."""
        for connection in self._connections:
            connection.end()
        for task in self.acceptor.tasks:
            task.cancel()
        await self.runner.cleanup()


async def _edition(_request: web.Request) -> web.Response:
    return _sent(edition(), "text/plain", "no-store")


def _attachment(text: str, name: str) -> web.Response:
    kind = "application/json" if name.endswith(".json") else "text/markdown"
    response = _sent(text, kind, "no-store")
    response.headers["Content-Disposition"] = f'attachment; filename="{name}"'
    return response


def _sent(text: str, kind: str, caching: str, status: int = 200) -> web.Response:
    headers = {"Cache-Control": caching}
    response = web.Response(text=text, content_type=kind, headers=headers, status=status)
    response.force_close()  # so that the limit on connections is one on requests too
    return response


@asynccontextmanager
async def serving(
    config: PageConfig,
    services: Services,
    data: DataFolder,
    limits: Limits,
    pool: BotPool,
    admitted: AuthorizedKeys | None,
) -> AsyncIterator[str]:
    """Serve the page for the length of the block, and give its address."""
    with listen(config.host, config.port) as listener:
        links = Links(config.home(*listener.getsockname()[:2]), data.host_key.read_bytes())
        services.referee.audience.links = links
        house = House(services.referee, data, limits, links, pool, config.by_link)
        site = Site(config, house, services, admitted)
        await site.runner.setup()
        accepting = asyncio.create_task(site.acceptor.run(listener))
        log.info("serving the page on %s port %s", config.host, listener.getsockname()[1])
        try:
            yield links.home
        finally:
            accepting.cancel()
            await site.stop()
