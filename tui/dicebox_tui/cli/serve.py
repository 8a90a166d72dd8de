"""`dicebox serve`."""

import shlex
import shutil
import sys
import warnings
from importlib.util import find_spec
from pathlib import Path

import click
from attrs import asdict
from click.core import ParameterSource

from dicebox import DiceboxError
from dicebox.core.errors import quote
from dicebox.core.language import _
from dicebox.disk.files import home
from dicebox.spec.registry import KINDS
from dicebox.tables.limits import Limits
from dicebox_tui.cli.printing import report_left_out

DEFAULT_PORT = 2222
MAY_BE_ZERO = ("move_gap_ms", "bot_pause_ms")
LARGEST = {"columns": 2000, "rows": 2000, "tables": 100_000, "chat_length": 2000}


def _limit_options() -> list[click.Parameter]:
    meanings = {
        "connections": _("Connections in all."),
        "connections_per_address": _("Connections from one address."),
        "connections_per_minute": _("New connections from one address in a minute."),
        "browsers": _("Open pages in all."),
        "browsers_per_address": _("Open pages from one address."),
        "browsers_per_minute": _("Pages opened from one address in a minute."),
        "new_browsers_per_hour": _("Unknown browsers from one address in an hour."),
        "taps_per_second": _("Taps taken from one page."),
        "tap_kb": _("The size of one message from a page."),
        "login_seconds": _("Time to log in, and to send an import."),
        "idle_seconds": _("Time without a key before a connection is closed."),
        "columns": _("The widest window drawn."),
        "rows": _("The tallest window drawn."),
        "keys_per_second": _("Keys taken from one connection."),
        "backlog_kb": _("Output that a client may leave unread."),
        "process_mb": _("Memory for one connection's process."),
        "import_kb": _("The size of an import."),
        "code_moves": _("Moves in the share codes of one paste or import."),
        "player_kb": _("Stored data for one player."),
        "total_kb": _("Stored data in all."),
        "tables": _("Tables in all."),
        "tables_per_address": _("Tables from one address; by default, a quarter of --tables."),
        "tables_per_player": _("Tables for one player."),
        "table_seats": _("Seats at a table."),
        "table_moves": _("Moves at a table."),
        "table_days": _("Days that an untouched table is kept."),
        "league_days": _("Days that the untouched table of a league is kept."),
        "wrong_codes_per_minute": _("Wrong codes from one address in a minute."),
        "chat_length": _("Characters in a chat message."),
        "chats_per_minute": _("Chat messages from one player in a minute."),
        "notifications_per_minute": _("Runs of --notify for one player in a minute."),
        "notify_seconds": _("Time for one run of --notify."),
        "move_gap_ms": _("A player's second move within this time is a doubled key."),
        "bot_pause_ms": _("The pause before a bot's move at a table."),
    }
    return [
        click.Option(
            [f"--{name.replace('_', '-')}"],
            type=click.IntRange(int(name not in MAY_BE_ZERO), LARGEST.get(name, 10**9)),
            default=default,
            metavar="N",
            help=f"{meanings[name]} [{default}]",
        )
        for name, default in asdict(Limits()).items()
    ]


def _limits(numbers: dict[str, int]) -> Limits:
    """A limit given for connections holds for browsers too, unless they are given their own."""
    source = click.get_current_context().get_parameter_source
    given = {name for name in numbers if source(name) is not ParameterSource.DEFAULT}
    twins = {
        name.replace("connections", "browsers"): numbers[name]
        for name in given
        if name.startswith("connections")
    }
    return Limits(**twins | {name: numbers[name] for name in given})


def _program(line: str | None) -> tuple[str, ...]:
    """Its words, split as a shell would split them, though none runs it."""
    if line is None:
        return ()
    try:
        words = shlex.split(line)
    except ValueError:
        raise DiceboxError("--notify has a quote that is never closed") from None
    if not words or shutil.which(words[0]) is None:
        raise DiceboxError("--notify: there is no program {name}", name=quote("".join(words[:1])))
    return tuple(words)


@click.command("serve", help=_("Let friends play over SSH or on phones, with nothing to install."))
@click.option(
    "--host",
    default="127.0.0.1",
    help=_("The address to listen on.") + " [127.0.0.1]",
    metavar="ADDRESS",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    metavar="N",
    help=_("The port; 0 picks a free one.") + f" [{DEFAULT_PORT}]",
)
@click.option("--public-name", metavar="HOST", help=_("The host name shown in invitations."))
@click.option(
    "--web",
    type=click.IntRange(0, 65535),
    metavar="PORT",
    help=_("Also serve a page for phones and browsers, on this port."),
)
@click.option("--public-url", metavar="URL", help=_("The page's address, as shown in links."))
@click.option(
    "--trust-proxy",
    multiple=True,
    metavar="ADDRESS",
    help=_("Believe the X-Forwarded-For of the reverse proxy at this address."),
)
@click.option(
    "--authorized-keys",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help=_("Admit only the public keys in this file, and browsers only by a table's link."),
)
@click.option(
    "--data",
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    help=_("Where the server keeps its data and log."),
)
@click.option(
    "--notify",
    metavar="COMMAND",
    help=_("Run this when an absent player's turn comes, with the facts as JSON on its input."),
)
def command(
    host: str,
    port: int,
    public_name: str | None,
    web: int | None,
    public_url: str | None,
    trust_proxy: tuple[str, ...],
    authorized_keys: Path | None,
    data: Path | None,
    notify: str | None,
    **limits: int,
) -> None:
    if sys.platform == "win32":
        raise DiceboxError("the server needs Linux, macOS or WSL; players can be on any system")
    if find_spec("asyncssh") is None:
        raise DiceboxError(
            "the server needs asyncssh, which is not installed: pip install asyncssh"
        )
    # asyncssh names ciphers that `cryptography` has deprecated, which is no news for a host.
    warnings.filterwarnings("ignore", module="asyncssh")
    from dicebox.server.foreground import serve
    from dicebox.server.http.links import PageConfig, read_network, read_public_url
    from dicebox.server.server import ServerConfig
    from dicebox.tables.folders import DataFolder

    page = None
    if web is not None:
        page = PageConfig(
            host=host,
            port=web,
            public_name=public_name,
            public_url=None if public_url is None else read_public_url(public_url),
            proxies=tuple(map(read_network, trust_proxy)),
            by_link=authorized_keys is not None,
        )
    elif public_url is not None or trust_proxy:
        raise DiceboxError("--public-url and --trust-proxy need --web PORT")
    config = ServerConfig(
        data=DataFolder((data or home() / "server").absolute()),
        host=host,
        port=port,
        public_name=public_name,
        page=page,
        authorized_keys=authorized_keys,
        notify=_program(notify),
        limits=_limits(limits),
    )
    KINDS.find_more()
    report_left_out()
    serve(config, "dicebox_tui.ssh")


command.params.extend(_limit_options())
