"""Who a browser is, where it comes from, and what every request and response must hold."""

import hashlib
import logging
import re
import secrets
import socket
from contextlib import suppress
from ipaddress import ip_address

from aiohttp import web
from aiohttp.typedefs import Handler
from yarl import URL

from dicebox.server.acceptor import address_of, origin_of
from dicebox.server.http.links import Network

log = logging.getLogger(__name__)

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self' {sockets}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "Server": "dicebox",
    "X-Content-Type-Options": "nosniff",
}
COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
_AGENTS = (  # each also claims to be those after it
    {
        "Edg": "Edge",
        "Firefox": "Firefox",
        "FxiOS": "Firefox",
        "CriOS": "Chrome",
        "Chrome": "Chrome",
        "Safari": "Safari",
    },
    {
        "iPhone": "iPhone",
        "iPad": "iPad",
        "Android": "Android",
        "Windows": "Windows",
        "Mac": "Mac",
        "Linux": "Linux",
    },
)
_SECRET = re.compile(r"[A-Za-z0-9_-]{43}")


class Guards:
    def __init__(self, home: str, proxies: tuple[Network, ...]) -> None:
        self._home, self._proxies = home, proxies
        own = socket.gethostname().lower()
        short = own.partition(".")[0]
        self._names = URL(home).raw_host, "localhost", own, short, f"{short}.local"
        self._is_secure = home.startswith("https:")
        # With this prefix, neither plain HTTP nor a neighbouring host can plant a cookie.
        self._cookie = "__Host-dicebox" if self._is_secure else "dicebox"
        self._has_warned = False

    # Requests and responses.

    @web.middleware
    async def check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if not self._is_ours(request.host):
            raise web.HTTPMisdirectedRequest(text="Unknown host name: see --public-url.\n")
        own = self._home if self._is_secure else f"http://{request.host}"
        if request.headers.get("Origin") not in (None, self._home, own):
            raise web.HTTPForbidden(text="This request comes from another site.\n")
        return await handler(request)

    def _is_ours(self, host: str) -> bool:
        """A stranger's name that resolves to this machine would make their page our origin."""
        with suppress(ValueError):
            name = URL(f"http://{host}").raw_host or ""
            return name in self._names or ip_address(name) is not None
        return False

    async def add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        """Safari before 16 does not count a socket as 'self'. A policy cannot name an IPv6 host."""
        sockets = {self._home.replace("http", "ws", 1)}
        if not self._is_secure and self._is_ours(request.host):
            sockets.add(f"ws://{URL(f'http://{request.host}').host_port_subcomponent}")
        named = " ".join(sorted(origin for origin in sockets if "[" not in origin))
        response.headers.update(HEADERS)
        response.headers["Content-Security-Policy"] = POLICY.format(sockets=named)

    # Addresses.

    def is_proxy(self, host: str) -> bool:
        return any(address_of(host) in network for network in self._proxies)

    def origin_of(self, request: web.Request) -> str:
        return origin_of(self.address_of(request))

    def address_of(self, request: web.Request) -> str:
        """Each proxy adds its client at the end. What comes before is only the client's word."""
        address = str(request.remote)
        claimed = ",".join(request.headers.getall("X-Forwarded-For", ()))
        if claimed and not (self._proxies or self._has_warned):
            self._has_warned = True
            log.warning("X-Forwarded-For from %s is ignored: see --trust-proxy", address)
        with suppress(ValueError):
            for hop in reversed(claimed.split(",")):
                if not self.is_proxy(address):
                    break
                address = str(address_of(hop.strip()))
        return address

    # Identities.

    def _secret_of(self, request: web.Request) -> str | None:
        secret = request.cookies.get(self._cookie, "")
        return secret if _SECRET.fullmatch(secret) else None

    def device_of(self, request: web.Request) -> str | None:
        """A digest of its cookie's secret, which is all that the server keeps of it."""
        secret = self._secret_of(request)
        return secret and hashlib.sha256(f"browser {secret}".encode()).hexdigest()[:32]

    def label_of(self, request: web.Request) -> str:
        """Of our own words alone, so that a browser cannot pass for something else."""
        agent = request.headers.get("User-Agent", "")
        found = (next((n for sign, n in names.items() if sign in agent), "") for names in _AGENTS)
        return ", ".join(filter(None, found))

    def renew_cookie(self, request: web.Request, response: web.Response) -> None:
        """Lax, since a link from a chat must arrive with the cookie, or it would be replaced."""
        response.set_cookie(
            self._cookie,
            self._secret_of(request) or secrets.token_urlsafe(32),
            max_age=COOKIE_SECONDS,
            httponly=True,
            samesite="Lax",
            secure=self._is_secure,
        )
