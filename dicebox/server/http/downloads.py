"""Files that pages have asked for, kept for the browser to fetch: a WebView saves no `blob:`."""

import secrets
from time import monotonic
from typing import NamedTuple

SECONDS, MOST = 120, 64


class Download(NamedTuple):
    token: str
    name: str  # in ASCII letters, digits, hyphens and a dot
    text: str
    until: float


class Downloads:
    """A token is all that it takes, since Android fetches the file without the page's cookie."""

    def __init__(self) -> None:
        self._latest: dict[str, Download] = {}  # by player, the oldest first

    def offer(self, player: str, name: str, text: str) -> str:
        """Its path."""
        now, token = monotonic(), secrets.token_urlsafe(24)
        others = [(p, one) for p, one in self._latest.items() if p != player and one.until > now]
        self._latest = dict([*others, (player, Download(token, name, text, now + SECONDS))][-MOST:])
        return f"/file/{token}/{name}"

    def get(self, token: str) -> Download | None:
        waiting = (one for one in self._latest.values() if one.until > monotonic())
        return next((one for one in waiting if one.token == token), None)
