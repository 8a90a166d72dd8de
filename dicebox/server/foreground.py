"""Running the server from the command line, until a signal stops it."""

import asyncio
import gc
import resource
import signal
import sys
from collections.abc import Iterator
from contextlib import closing, suppress

from dicebox.core.errors import DiceboxError
from dicebox.core.language import _
from dicebox.core.names import printable
from dicebox.server.http.links import qr_rows
from dicebox.server.processes.fork_client import ForkClient
from dicebox.server.server import Server, ServerConfig, running
from dicebox.tables.limits import CONNECTIONS_PER_PAGE

FILES_PER_CONNECTION = 8


def _announcement(server: Server) -> Iterator[str]:
    """The QR code comes last, so that it is whole on a screen of 24 rows."""
    config, page = server.config, server.config.page
    is_local = server.is_local and not (page and page.public_url)
    yield _("dicebox is open. To play:")
    yield f"\n    {server.invitation}\n"
    yield _("Host key: {fingerprint} (ED25519)", fingerprint=server.fingerprint)
    yield _("Data and log: {path}", path=printable(str(config.data.path)))
    if is_local:
        yield _("Only this machine can connect; --host 0.0.0.0 lets others in.")
    elif config.authorized_keys is None:
        yield _("Anyone who reaches this port can play; --authorized-keys limits that.")
    if page:
        yield "\n" + (
            _("Browsers enter only by a table's link, at:")
            if page.by_link
            else _("Or, on a phone or in any browser:")
        )
        yield f"\n    {server.page}\n"
        if not is_local:
            yield from _qr_lines(server.page)
    yield _("ctrl+c stops the server.")


def _qr_lines(url: str) -> Iterator[str]:
    """A terminal is told the colours, so that the code is dark on light in any theme."""
    rows = qr_rows(url)
    try:
        "".join(rows).encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        return
    on, off = ("\x1b[97;40m", "\x1b[0m") if sys.stdout.isatty() else ("", "")
    yield from (f"    {on}{row}{off}" for row in rows)
    yield ""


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
        sys.setswitchinterval(0.0005)  # storing a move takes the GIL a dozen times
        gc.freeze()  # full collections would pause every table
        gc.set_threshold(5000)  # or, with 1,000 pages, one of 0.2 s would come twice a minute
        print(*_announcement(server), sep="\n", flush=True)
        await stop.wait()


def serve(config: ServerConfig, program: str) -> None:
    pages = CONNECTIONS_PER_PAGE * config.limits.browsers if config.page else 0
    _allow_open_files(100 + FILES_PER_CONNECTION * config.limits.connections + pages)
    with closing(ForkClient(program)) as forks:
        asyncio.run(_serve(config, forks))
