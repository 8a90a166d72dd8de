"""`dicebox admin`."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from dicebox import DiceboxError
from dicebox.core.checks import one_of
from dicebox.core.errors import Message
from dicebox.core.language import _, plural
from dicebox.core.names import printable
from dicebox.disk.files import home
from dicebox_tui.cli.printing import print_json, print_text

SHOWN_ID = 14  # characters, which is enough to name a player by


def _actions() -> dict[str, tuple[str, str]]:
    """What each takes, and what it does."""
    return {
        "who": ("", _("List the players: here, away or banned.")),
        "kick": (_("PLAYER"), _("Disconnect a player, by name or id.")),
        "ban": (_("PLAYER"), _("Disconnect a player, and keep them out.")),
        "unban": (_("PLAYER"), _("Let a banned player in again.")),
        "link": (_("PLAYER"), _("Print a link, good once, that makes a browser that player.")),
        "say": (_("TEXT"), _("Tell everyone who is connected.")),
        "backup": (_("FILE"), _("Write all the data to a .tar.gz, while games go on.")),
    }


def _help() -> str:
    lines = (f"{f'{name} {takes}':<16}{does}" for name, (takes, does) in _actions().items())
    return "\n".join([_("Look after a running server."), "", "\b", *lines])


@click.command("admin", help=_help(), short_help=_("Look after a running server."))
@click.argument("action", metavar="COMMAND")
@click.argument("words", nargs=-1, metavar="...")
@click.option(
    "--data",
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    help=_("Where the server keeps its data and log."),
)
@click.option("--json", "as_json", is_flag=True, help=_("Print the list of players as JSON."))
def command(action: str, words: tuple[str, ...], data: Path | None, as_json: bool) -> None:
    action, argument = one_of(Message("command"), action, tuple(_actions())), " ".join(words)
    takes = _actions()[action][0]
    if bool(takes) != bool(argument) or (as_json and action != "who"):
        usage = f"dicebox admin {action} {takes or '[--json]'}"
        raise click.UsageError(_("the command is: {usage}", usage=usage))
    if sys.platform == "win32":
        raise DiceboxError("the server needs Linux, macOS or WSL; players can be on any system")
    from dicebox.server.host.line import ask, fetch_backup
    from dicebox.tables.folders import DataFolder

    folder = DataFolder((data or home() / "server").absolute())
    if action == "backup":
        fetch_backup(folder, Path(argument))
        print_text(_("The backup is in {path}.", path=printable(argument)))
    elif as_json:
        print_json(ask(folder, action))
    else:
        print_text(_told(action, ask(folder, action, argument)))


def _told(action: str, result: Any) -> str:
    match action:
        case "who":
            return _listed(result) if result else _("There is no player on the server.")
        case "kick":
            return _("{name} is disconnected.", name=result)
        case "ban":
            return _("{name} is banned.", name=result)
        case "unban":
            return _("{name} may come back.", name=result)
        case "link":
            said = _(
                "Whoever opens this link, or types its code, becomes {name}. It works once, for "
                "ten minutes.",
                name=printable(result["name"]),
            )
            return "\n".join(filter(None, [said, result["url"], result["code"]]))
    return plural("{count} player was told.", "{count} players were told.", result)


def _listed(people: Sequence[dict[str, Any]]) -> str:
    from rich.cells import cell_len, set_cell_size

    states = {"here": _("here"), "away": _("away"), "banned": _("banned")}
    rows: list[tuple[str, ...]] = [(_("Name"), _("Id"), _("State"), _("Address"), _("Tables"))]
    for person in people:
        player = person["player"] if "@" in person["player"] else person["player"][:SHOWN_ID]
        lists = (" ".join(person[key]) for key in ("addresses", "tables"))
        rows.append((printable(person["name"]), player, states[person["state"]], *lists))
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(set_cell_size, row, widths)).rstrip() for row in rows)
