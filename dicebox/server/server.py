"""The server as a whole: from a listening socket to each connection's session, and stopping."""

import asyncio
import ipaddress
import logging
import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from itertools import count
from pathlib import Path

import asyncssh
from attrs import frozen

from dicebox.core.errors import DiceboxError, Message, quote
from dicebox.core.names import MAX_NAME_LENGTH, clean_name
from dicebox.profile import Profile
from dicebox.server.acceptor import Acceptor, listen
from dicebox.server.host.desk import AdminDesk
from dicebox.server.host.line import listening
from dicebox.server.host.log import logging_to
from dicebox.server.host.notifier import Notifier
from dicebox.server.http.links import PageConfig
from dicebox.server.processes.bot_pool import BotPool
from dicebox.server.processes.fork_client import ForkClient
from dicebox.server.processes.jobs import BotJob, Visitor
from dicebox.server.services import Services
from dicebox.server.ssh.authorized_keys import AuthorizedKeys
from dicebox.server.ssh.environment import client_environment
from dicebox.server.ssh.keys import host_key
from dicebox.server.ssh.login import VERSION, Login, Streams, goodbye, plain_text
from dicebox.server.ssh.session import STOPPING, SshSession
from dicebox.tables.codes import bare, grouped, is_a_persons, pasted_code
from dicebox.tables.folders import FORMAT, DataFolder, PlayerFolder
from dicebox.tables.limits import KB, Limits, Turnstile
from dicebox.tables.referee.calls import Call
from dicebox.tables.referee.referee import Referee
from dicebox.tables.referee.store import TableStore
from dicebox.tables.referee.upgrade import upgrade

log = logging.getLogger(__name__)

KEEPALIVE_SECONDS = 15  # after four of these without an answer, a link counts as dropped
CHANNEL_WINDOW = 1 << 16
PARTING_SECONDS = 10
STOPPING_SECONDS = 6
KEY_CHECK_SECONDS = 3
REVOKED = Message("your key is no longer admitted here; your games are saved")


@frozen(kw_only=True)
class ServerConfig:
    data: DataFolder
    host: str
    port: int
    public_name: str | None = None
    authorized_keys: Path | None = None
    notify: tuple[str, ...] = ()  # a program and its arguments
    page: PageConfig | None = None
    limits: Limits


def display_name(user: str) -> str:
    """The SSH user name, if it makes a player's name."""
    with suppress(DiceboxError):
        return clean_name((user[:1].upper() + user[1:])[:MAX_NAME_LENGTH])
    return ""


class Server:
    def __init__(self, config: ServerConfig, listener: socket.socket, services: Services) -> None:
        self.config, self.services = config, services
        self.admitted = AuthorizedKeys(config.authorized_keys) if config.authorized_keys else None
        self._key = host_key(config.data.host_key)
        self.fingerprint = self._key.get_fingerprint()
        bound, self.port = listener.getsockname()[:2]
        address = ipaddress.ip_address(bound.partition("%")[0])
        self.is_local = address.is_loopback
        name = config.public_name or (
            socket.gethostname() if address.is_unspecified else config.host
        )
        self.invitation = f"ssh {name}" if self.port == 22 else f"ssh -p {self.port} {name}"
        limits = config.limits
        turnstile = Turnstile(
            limits.connections, limits.connections_per_address, limits.connections_per_minute
        )
        self.acceptor = Acceptor(turnstile, self._connect, goodbye)
        self.page = ""  # its address, if there is one
        self._numbers = count(1)
        self._logins: set[Login] = set()
        self._sessions: set[SshSession] = set()

    def ways_in(self, call: Call) -> dict[str, str]:
        """How a player who is called gets to the table."""
        referee = self.services.referee
        link = referee.audience.links.to(referee.tables[call.code])
        return {"ssh": self.invitation} | ({"link": link} if link else {})

    async def _connect(self, client: socket.socket, origin: str) -> None:
        login, label = Login(self.admitted), f"#{next(self._numbers)}"
        log.info("%s connected from %s", label, origin)
        try:
            if streams := await self._log_in(client, login, label):
                await self._visit(login, streams, origin, label)
        finally:
            if login.connection:
                login.connection.close()
            else:
                client.close()
            log.info("%s disconnected", label)

    async def _log_in(self, client: socket.socket, login: Login, label: str) -> Streams | None:
        seconds = self.config.limits.login_seconds
        reason = Message("no login within {most} s", most=seconds)

        def give_up() -> None:
            log.warning("%s ended: %s", label, reason)
            _dismiss(login, reason)

        timer = asyncio.get_running_loop().call_later(seconds, give_up)
        self._logins.add(login)
        try:
            await asyncssh.run_server(
                client,
                config=None,
                server_factory=lambda: login,
                server_host_keys=[self._key],
                server_version=VERSION,
                encoding=None,
                line_editor=False,
                agent_forwarding=False,
                x11_forwarding=False,
                gss_host=None,
                x509_trusted_certs=None,
                compression_algs=None,
                login_timeout=seconds + PARTING_SECONDS,
                keepalive_interval=KEEPALIVE_SECONDS,
                window=CHANNEL_WINDOW,
            )
            return await login.session
        except (asyncssh.Error, OSError) as error:
            log.warning("%s did not log in (%s): %s", label, login.fingerprint or "no key", error)
            return None
        finally:
            timer.cancel()
            self._logins.remove(login)

    async def _visit(self, login: Login, streams: Streams, origin: str, label: str) -> None:
        config, channel = self.config, streams[1].channel
        assert isinstance(channel, asyncssh.SSHServerChannel)
        user = channel.get_extra_info("username")
        people, key = self.services.referee.people, login.fingerprint or "no key"
        is_back = not login.device and is_a_persons(user) and pasted_code(user) == bare(user)
        code = grouped(user) if is_back else ""
        log.info("%s is %s (%s)", label, "a guest who is back" if code else quote(user), key)
        environment = client_environment(
            channel.get_environment_bytes(), channel.get_terminal_type()
        )
        name, limits = "" if code else display_name(user), config.limits
        visitor = Visitor(
            "", name, login.fingerprint, environment, config.data, limits, self.invitation, code
        )
        session = SshSession(self.services, visitor, login.device, origin, label, streams)
        if not login.is_admitted():  # a client can log in, and open its session much later
            session.dismiss(REVOKED)
        watching = asyncio.create_task(_watch_key(login, session))
        self._sessions.add(session)
        try:
            await session.run()
        finally:
            watching.cancel()
            self._sessions.remove(session)
            player, here = session.player, self.services.referee.audience.present
            is_gone = player not in (*here, *(other.player for other in self._sessions))
            if player and is_gone and config.data.tidy_after(player) and not login.device:
                await people.forget_guest(player)
        # The client hangs up once it has read everything; doing so first would cut its output.
        with suppress(TimeoutError):
            async with asyncio.timeout(PARTING_SECONDS) as patience:
                await channel.wait_closed()
                patience.reschedule(asyncio.get_running_loop().time() + 1)
                assert login.connection is not None
                await login.connection.wait_closed()

    async def stop(self) -> None:
        """Let each app save and restore its terminal."""
        self.services.stopping.set()
        for login in self._logins:
            _dismiss(login, STOPPING)
        if self.acceptor.tasks:
            _, late = await asyncio.wait(self.acceptor.tasks, timeout=STOPPING_SECONDS)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)


async def _watch_key(login: Login, session: SshSession) -> None:
    """It takes two checks in a row, since an editor may empty the file as it saves it."""
    misses = 0
    while misses < 2:
        await asyncio.sleep(KEY_CHECK_SECONDS)
        misses = 0 if login.is_admitted() else misses + 1
    session.dismiss(REVOKED)


def _dismiss(login: Login, reason: Message) -> None:
    if login.connection:
        login.connection.disconnect(asyncssh.DISC_BY_APPLICATION, plain_text(reason))


@asynccontextmanager
async def running(config: ServerConfig, forks: ForkClient) -> AsyncIterator[Server]:
    """A server that accepts connections for the length of the block."""
    data, limits = config.data, config.limits

    def profile_of(player: str) -> Profile:
        return Profile(PlayerFolder(data, limits, player))

    async with AsyncExitStack() as stack:
        listener = stack.enter_context(listen(config.host, config.port))
        found = stack.enter_context(data.held())
        stack.enter_context(logging_to(data.log))
        usage = data.usage(limits.total_kb * KB)
        store = stack.enter_context(closing(TableStore(data.tables, usage)))
        usage.reset(data.players_space() + store.space())
        if found < FORMAT:
            upgrade(data, store, found)
            usage.reset(data.players_space() + store.space())
        bot_pool = BotPool(forks, BotJob(data, limits))
        referee = Referee(store, limits, bot_pool.choose, profile_of)
        stack.callback(log.info, "stopped")
        stack.push_async_callback(referee.keeper.courier.stop)
        server = Server(config, listener, Services(forks, referee, asyncio.Event()))
        stack.push_async_callback(bot_pool.close)
        if config.notify:
            notifier = Notifier(config.notify, limits, server.ways_in)
            referee.keeper.call_absent = notifier.notify
            stack.push_async_callback(notifier.close)
        stack.push_async_callback(referee.keeper.close)
        stack.push_async_callback(server.stop)
        if config.page:
            from dicebox.server.http.site import serving  # aiohttp is slow to import

            page = serving(config.page, server.services, data, limits, bot_pool, server.admitted)
            server.page = await stack.enter_async_context(page)
        desk, line = AdminDesk(referee, data), stack.enter_context(listening(data))
        stack.callback((await asyncio.start_unix_server(desk.serve, sock=line)).close)
        for work in (referee.keeper.maintain(), server.acceptor.run(listener)):
            stack.callback(asyncio.create_task(work).cancel)
        log.info("listening on %s port %s", config.host, server.port)
        yield server
