"""`dicebox standings`."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import click

from dicebox.core.language import _
from dicebox.disk.files import home
from dicebox.pages.report import columns_as_csv
from dicebox.pages.words import align
from dicebox.profile.folder import Folder
from dicebox.profile.leagues import known_league, league_standings
from dicebox.profile.results import leagues
from dicebox_tui.cli.options import format_options
from dicebox_tui.cli.printing import print_json, print_text
from dicebox_tui.cli.spreadsheets import output_option, send_csv


@click.command("standings", help=_("Print a league's standings, or the list of leagues."))
@click.argument("league", required=False)
@format_options
@output_option
def command(league: str | None, form: str | None, csv_file: str | None) -> None:
    folder = Folder(home())
    if league is None:
        _list(leagues(folder), form, csv_file)
        return
    found = league_standings(folder, known_league(folder, league))
    if form == "csv":
        send_csv(found.to_csv, csv_file)
    elif form == "json":
        lists: dict[str, Sequence[NamedTuple]] = {
            "standings": found.people,
            "bots": found.bots,
            "records": found.records,
        }
        rows = {key: [row._asdict() for row in rows] for key, rows in lists.items()}
        print_json({"league": found.league, "games": found.games, **rows})
    else:
        print_text(str(found))


def _list(found: dict[str, int], form: str | None, csv_file: str | None) -> None:
    if form == "csv":
        send_csv(
            partial(columns_as_csv, {"league": [*found], "games": [*found.values()]}), csv_file
        )
    elif form == "json":
        print_json([{"league": name, "games": count} for name, count in found.items()])
    elif found:
        rows = [[name, str(count)] for name, count in found.items()]
        print_text("\n".join(align([[_("League"), _("Games")], *rows])))
    else:
        print_text(_("There is no league yet. Name one when you set up a game."))
