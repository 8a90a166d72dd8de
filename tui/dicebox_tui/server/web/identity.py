"""Who a browser is: a secret in its cookie, of which the server keeps only a digest."""

import hashlib
import re
import secrets

from aiohttp import web

COOKIE = "dicebox"
COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
_SECRET = re.compile(r"[A-Za-z0-9_-]{43}")


def _secret_of(request: web.Request) -> str | None:
    secret = request.cookies.get(COOKIE, "")
    return secret if _SECRET.fullmatch(secret) else None


def player_of(request: web.Request) -> str | None:
    secret = _secret_of(request)
    return secret and hashlib.sha256(f"browser {secret}".encode()).hexdigest()[:32]


def renew(request: web.Request, response: web.Response, *, secure: bool) -> None:
    """Lax, since a link from a chat must arrive with the cookie, or it would be replaced."""
    secret = _secret_of(request) or secrets.token_urlsafe(32)
    response.set_cookie(
        COOKIE, secret, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax", secure=secure
    )
