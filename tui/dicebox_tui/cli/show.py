"""`dicebox show`."""

import json
import sys
from typing import Any

import click

from dicebox import Game, Session, load, loads
from dicebox.language import _
from dicebox.narration import narrator
from dicebox.saves.strict import MAX_BYTES
from dicebox_tui.cli.options import one_game
from dicebox_tui.cli.printing import print_text


def _summary(game: Game) -> dict[str, Any]:
    table = narrator(game.kind).table(game)
    return {
        "kind": game.kind,
        "players": game.players,
        "bots": game.bots,
        "turn": game.turn,
        "over": game.over,
        "winners": game.winners,
        "scores": game.scores,
        "moves_played": len(game.history),
        "sheet": {"columns": table.columns, "rows": table.rows},
    }


@click.command("show", help=_("Print a save's score sheet. FILE may be - for standard input."))
@click.argument("file")
@click.option("--game", metavar="KIND", help=_("One game of a session."))
@click.option("--json", "as_json", is_flag=True, help=_("Print JSON, for scripts."))
@click.option("--csv", "as_csv", is_flag=True, help=_("Print CSV, for a spreadsheet."))
def command(file: str, game: str | None, as_json: bool, as_csv: bool) -> None:
    value = loads(sys.stdin.buffer.read(MAX_BYTES + 1)) if file == "-" else load(file)
    if game or as_csv:
        value = one_game(value, game)
    if as_csv:
        click.echo(value.to_csv().encode(), nl=False)
    elif as_json:
        many = isinstance(value, Session)
        summary = (
            {kind: _summary(each) for kind, each in value.items()} if many else _summary(value)
        )
        click.echo(json.dumps(summary, indent=2))
    else:
        print_text(str(value))
