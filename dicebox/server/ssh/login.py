"""Who is at the other end. Whatever this class does not grant, asyncssh refuses."""

import asyncio
import logging
import struct
from typing import Any

import asyncssh

from dicebox.core.errors import Message, SaveError
from dicebox.core.language import _, explained
from dicebox.pages.glyphs import Glyphs, drawable
from dicebox.server.acceptor import address_of
from dicebox.server.ssh.authorized_keys import AuthorizedKeys
from dicebox.server.ssh.keys import player_of

log = logging.getLogger(__name__)

VERSION = "dicebox"
MAX_KEYS_OFFERED = 20

Streams = tuple[asyncssh.SSHReader[bytes], asyncssh.SSHWriter[bytes], asyncssh.SSHWriter[bytes]]


class Login(asyncssh.SSHServer):
    def __init__(self, admitted: AuthorizedKeys | None) -> None:
        self._admitted = admitted
        self._offers = 0
        self._has_session = False
        self.connection: asyncssh.SSHServerConnection | None = None
        self._claim = "", ""  # a device and a fingerprint, until the login proves them
        self._key: asyncssh.SSHKey | None = None
        self.device = self._host = ""
        self.session: asyncio.Future[Streams | None] = asyncio.get_running_loop().create_future()

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection, self._host = conn, conn.get_extra_info("peername")[0]

    def connection_lost(self, exc: Exception | None) -> None:
        self._settle(None)

    @property
    def fingerprint(self) -> str:
        return self._claim[1]

    def auth_completed(self) -> None:
        self.device = self._claim[0]

    def _settle(self, streams: Streams | None) -> None:
        if not self.session.done():
            self.session.set_result(streams)

    def public_key_auth_supported(self) -> bool:
        return self._offers < MAX_KEYS_OFFERED

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Called for keys merely offered too. The last call before success is the proven one."""
        self._offers += 1
        self._claim, self._key = (player_of(key), key.get_fingerprint()), key
        return self.is_admitted()

    def is_admitted(self) -> bool:
        """By the host's list of keys as it is at this moment."""
        if self._admitted is None:
            return True
        assert self._key is not None
        try:
            return self._admitted.admits(self._key, address_of(self._host))
        except SaveError as error:
            log.error("nobody is admitted: %s", error)
            return False

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """What ssh tries when it has no key that will do. A guest is asked nothing."""
        if self._admitted is None:
            self._claim = "", ""
            return True
        assert self.connection is not None
        notice = _("This dicebox server admits only the keys that its host has listed.")
        self.connection.send_auth_banner(f"{notice}\n")
        return False

    def session_requested(self) -> Any:
        """One session for each connection, so that the limits on connections bound processes."""
        if self._has_session:
            return False
        self._has_session = True
        return lambda *streams: self._settle(streams)


def plain_text(message: Message) -> str:
    """For the reason of a disconnection, where ssh would escape any accent."""
    return drawable(explained(message), Glyphs.ASCII)


def goodbye(reason: Message) -> bytes:
    """A version line, then SSH_MSG_DISCONNECT in the clear (RFC 4253, sections 6 and 11.1)."""
    text, code = plain_text(reason).encode(), asyncssh.DISC_TOO_MANY_CONNECTIONS
    payload = struct.pack("!BII", 1, code, len(text)) + text + bytes(4)
    padding = 4 + -(len(payload) + 9) % 8
    header = struct.pack("!IB", 1 + len(payload) + padding, padding)
    return f"SSH-2.0-{VERSION}\r\n".encode() + header + payload + bytes(padding)
