"""What every request must satisfy, and what every response carries."""

import ipaddress
from contextlib import suppress

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware
from yarl import URL

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def _is_ours(host: str, home: URL) -> bool:
    """A stranger's name that resolves to this machine would make their page our origin."""
    with suppress(ValueError):
        name = URL(f"http://{host}").host or ""
        return name in (home.host, "localhost") or ipaddress.ip_address(name) is not None
    return False


def guard(home: str) -> Middleware:
    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        if not _is_ours(request.host, URL(home)):
            raise web.HTTPMisdirectedRequest(text="Unknown host name: see --public-url.\n")
        if request.headers.get("Origin") not in (None, home, f"http://{request.host}"):
            raise web.HTTPForbidden(text="This request comes from another site.\n")
        return await handler(request)

    return check


async def add_headers(_request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)
