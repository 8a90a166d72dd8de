"""Listening, and turning away those past the limits before any costly handshake."""

import asyncio
import ipaddress
import logging
import os
import socket
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from dicebox.core.errors import DiceboxError, Message
from dicebox.core.names import printable
from dicebox.tables.limits import TokenBucket, Turnstile

log = logging.getLogger(__name__)

LINGER_SECONDS = 2
UNREAD_MILLISECONDS = 120_000


def listen(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        both = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server(address, family=family, dualstack_ipv6=both)
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number) if number > 0 else Message("no such host")
        raise DiceboxError(
            "cannot listen on {host} port {port}: {cause}",
            host=printable(host),
            port=port,
            cause=cause,
        ) from error
    listener.setblocking(False)
    return listener


def address_of(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
    """A socket that takes both families gives an IPv4 client's address in IPv6's form."""
    address = ipaddress.ip_address(host.partition("%")[0])
    return getattr(address, "ipv4_mapped", None) or address


def origin_of(host: str) -> str:
    """What the limits count as one address: in IPv6, one subscriber has a whole /64."""
    address = address_of(host)
    return str(address if address.version == 4 else ipaddress.ip_network((address, 64), False))


class Acceptor:
    def __init__(
        self,
        turnstile: Turnstile,
        serve: Callable[[socket.socket, str], Coroutine[Any, Any, None]],
        goodbye: Callable[[Message], bytes],
        is_proxy: Callable[[str], bool] = lambda _host: False,
    ) -> None:
        """A proxy speaks for many addresses, so only the limit in all holds for it."""
        self._turnstile, self._serve = turnstile, serve
        self._goodbye, self._is_proxy = goodbye, is_proxy
        self._explanations = TokenBucket(rate=5, burst=50)  # a flood fills neither log nor memory
        self.tasks: set[asyncio.Task[None]] = set()

    async def run(self, listener: socket.socket) -> None:
        loop = asyncio.get_running_loop()
        while True:
            await asyncio.sleep(0)  # accepting does not yield while clients are queueing
            try:
                client, peer = await loop.sock_accept(listener)
            except OSError as error:
                log.error("cannot accept a connection: %s", error)
                await asyncio.sleep(1)
                continue
            origin, alone = origin_of(peer[0]), not self._is_proxy(peer[0])
            if (refusal := self._turnstile.enter(origin, alone=alone)) is None:
                self._start(self._admit(client, origin))
            elif self._explanations.take():
                log.warning("%s refused: %s", peer[0], refusal)
                self._start(self._turn_away(client, refusal))
            else:
                client.close()

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)

    async def _admit(self, client: socket.socket, origin: str) -> None:
        try:
            if hasattr(socket, "TCP_USER_TIMEOUT"):  # or what is unread would queue for ever
                client.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNREAD_MILLISECONDS)
            await self._serve(client, origin)
        except Exception:
            log.exception("a connection from %s failed", origin)
        finally:
            self._turnstile.leave(origin)

    async def _turn_away(self, client: socket.socket, reason: Message) -> None:
        loop = asyncio.get_running_loop()
        with client, suppress(OSError):
            async with asyncio.timeout(LINGER_SECONDS):
                await loop.sock_sendall(client, self._goodbye(reason))
                # Closing with the client's greeting unread would reset the link, and lose ours.
                for _ in range(8):
                    if not await loop.sock_recv(client, 4096):
                        break
