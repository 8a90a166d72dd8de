"""A browser without a browser: it holds a cookie and a socket, and reads the screens' HTML."""

import asyncio
import html
import re
from contextlib import suppress
from ipaddress import ip_network

import aiohttp

from dicebox.server.host.line import ask
from dicebox.server.http.links import PageConfig
from tests.server.hosting import HOST, until

PING = {"do": "ping", "value": "", "revision": 0, "fields": {}}


def page_of(hosted):
    return re.search(r"https?://\S+", hosted.announcement)[0]


class Phone:
    def __init__(self, home, language="en"):
        self.home, self.screen, self.path, self.heard = home, {"html": ""}, "/", []
        jar = aiohttp.CookieJar(unsafe=True)
        self.http = aiohttp.ClientSession(cookie_jar=jar, headers={"Accept-Language": language})
        self.socket = None

    async def open(self, path="/", **unsent):
        """As a reload does."""
        await self.hang_up()
        path = path.removeprefix(self.home)
        async with self.http.get(self.home + path) as response:
            assert response.status == 200
        self.socket = await self.http.ws_connect(f"{self.home}/socket", origin=self.home)
        self.reading = asyncio.create_task(self._read(self.socket))
        await self.tap("open", path, **unsent)
        return self

    async def _read(self, socket):
        async for message in socket:
            self.heard.append(heard := message.json())
            if "html" in heard:
                self.screen = heard
                self.path = (heard["address"] or {"path": self.path})["path"]

    async def tap(self, do, value="", **fields):
        """It returns when the tap has been obeyed, and its screen has come."""
        taps = self.screen.get("taps", 0) if do != "open" else 0
        if do == "open":
            self.screen = {"html": ""}
        revision = self.screen.get("revision", 0)
        tap = {"do": do, "value": str(value), "revision": revision, "fields": fields}
        await self.socket.send_json(tap)
        await until(lambda: self.screen.get("taps", 0) > taps, lambda: self.heard[-1:])
        return self.text

    @property
    def text(self):
        return " ".join(html.unescape(re.sub("<[^>]*>", " ", self.screen["html"])).split())

    @property
    def moves(self):
        found = re.findall(r'data-do="play" data-value="([^"]*)"', self.screen["html"])
        return list(dict.fromkeys(map(html.unescape, found)))

    async def sees(self, pattern):
        return await until(lambda: re.search(pattern, self.text), lambda: f"{pattern}\n{self.text}")

    def last(self, order):
        """An address or a download is sent once, and another screen can follow at any time."""
        return next(heard[order] for heard in self.heard[::-1] if heard.get(order))

    async def fetched(self):
        """The last download. As on Android, it is fetched with no cookie."""
        path = self.last("download")
        async with aiohttp.request("GET", self.home + path) as reply:
            assert path.rpartition("/")[2] in reply.headers["Content-Disposition"]
            return await reply.text()

    async def reconnect(self):
        """As the script does after a lost line."""
        return await self.open(self.path, **self.screen["unsent"])

    async def named(self, name):
        await self.open()
        await self.tap("name", name=name)
        return self

    async def creates(self, kind, name, **fields):
        """A table with one other seat. Its link is returned."""
        await self.tap("go", f"/new/{kind}")
        await self.tap("send", name0=name, **fields)
        assert self.path.startswith("/t/"), self.text
        return self.home + self.path

    async def hang_up(self):
        if self.socket:
            await self.socket.close()
            await self.reading

    async def close(self):
        await self.hang_up()
        await self.http.close()


class Site:
    """A server with a page, and the phones that visit it."""

    def __init__(self, serve, stack):
        self._serve, self._stack = serve, stack

    async def start(self, by_link=False, proxies=(), public_url=None, port=0, **options):
        networks = tuple(map(ip_network, proxies))
        page = PageConfig(
            host=HOST, port=port, by_link=by_link, proxies=networks, public_url=public_url
        )
        self.server = await self._serve(page=page, **{"taps_per_second": 1000} | options)
        self.referee, self.home = self.server.services.referee, self.server.page
        return self

    def phone(self, language="en", **headers):
        phone = Phone(self.home, language)
        phone.http.headers.update({key.replace("_", "-"): v for key, v in headers.items()})
        self._stack.push_async_callback(phone.close)
        return phone

    async def guest(self, link, name="Bo"):
        phone = await self.phone().open(link)
        await phone.tap("sit", name=name)
        return phone

    async def socket(self, phone=None):
        phone = phone or self.phone()
        (await phone.http.get(self.home)).close()
        return await phone.http.ws_connect(f"{self.home}/socket", origin=self.home)

    async def first_word(self, phone=None):
        """Why a new socket is refused, or `None`. It stays open."""
        line = await self.socket(phone)
        self._stack.push_async_callback(line.close)
        with suppress(ConnectionError):
            await line.send_json(PING)
        return (await line.receive_json()).get("ended")

    async def admin(self, *words):
        return await asyncio.to_thread(ask, self.server.config.data, *words)
