"""`dicebox show`."""

from typing import Any

import click

from dicebox import Game, Session, tell
from dicebox.core.language import _
from dicebox.spec.registry import narrator
from dicebox_tui.cli.options import format_options, game_option, one_game, read_save
from dicebox_tui.cli.printing import print_json, print_text
from dicebox_tui.cli.spreadsheets import output_option, send_csv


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
        "dice": game.dice,
        "moves": [str(move) for move in game.moves],
        "last": tell(game),
        "sheet": {"columns": table.columns, "rows": table.rows},
    }


@click.command(
    "show",
    short_help=_("Print a save's score sheet."),
    help=_("Print a save's score sheet. FILE may be a share code, or - for standard input."),
)
@click.argument("file")
@game_option
@format_options
@output_option
def command(file: str, game: str | None, form: str | None, csv_file: str | None) -> None:
    value = read_save(file)
    if form == "csv":
        send_csv(one_game(value, game).to_csv, csv_file)
        return
    shown = one_game(value, game) if game else value
    if not form:
        print_text(str(shown))
    elif isinstance(shown, Session):
        print_json({kind: _summary(each) for kind, each in shown.items()})
    else:
        print_json(_summary(shown))
