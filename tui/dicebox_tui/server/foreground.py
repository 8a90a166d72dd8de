"""Running the server from the command line, until a signal stops it."""

import asyncio
import gc
import resource
import signal
from collections.abc import Iterator
from contextlib import closing, suppress

from dicebox import DiceboxError
from dicebox.core.language import _
from dicebox.core.names import printable
from dicebox_tui.server.processes.fork_client import ForkClient
from dicebox_tui.server.server import Server, ServerConfig, running

FILES_PER_CONNECTION = 8


def _announcement(server: Server) -> Iterator[str]:
    yield _("dicebox is open. To play:")
    yield f"\n    {server.invitation}\n"
    if server.page:
        yield _("Or, on a phone or in any browser:")
        yield f"\n    {server.page}\n"
    yield _("Host key: {fingerprint} (ED25519)", fingerprint=server.fingerprint)
    yield _("Data and log: {path}", path=printable(str(server.config.data.path)))
    if server.is_local:
        yield _("Only this machine can connect; --host 0.0.0.0 lets others in.")
    elif server.config.authorized_keys is None:
        yield _("Anyone who reaches this port can play; --authorized-keys limits that.")
    yield _("ctrl+c stops the server.")


def _allow_open_files(wanted: int) -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(wanted, hard % 2**63), hard))


async def _serve(config: ServerConfig, forks: ForkClient) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with running(config, forks) as server:
        if not await forks.ready():
            raise DiceboxError("the app could not be loaded")
        gc.freeze()  # full collections would pause every table
        print(*_announcement(server), sep="\n", flush=True)
        await stop.wait()


def serve(config: ServerConfig) -> None:
    _allow_open_files(100 + FILES_PER_CONNECTION * config.limits.connections)
    with closing(ForkClient()) as forks:
        asyncio.run(_serve(config, forks))
