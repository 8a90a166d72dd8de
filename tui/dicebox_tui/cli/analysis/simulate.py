"""`dicebox simulate`."""

from typing import Any

import click
from attrs import evolve

import dicebox
from dicebox.analysis.bots import Bots
from dicebox.analysis.results import Simulation
from dicebox.core.language import _
from dicebox.spec.registry import KINDS, title_of
from dicebox_tui.cli import options
from dicebox_tui.cli.analysis import output
from dicebox_tui.cli.analysis.bots import bots_playing, jobs_option, read_bot, seconds_option
from dicebox_tui.cli.analysis.drawing import draw_page
from dicebox_tui.cli.spreadsheets import output_option


@click.command(
    "simulate",
    short_help=_("Let bots play many games, and compare them."),
    help=_(
        "Let bots play many games, from the start or on from a save, and compare them. A seat with"
        " no bot gets an expert. A bot may be a function of yours. For a duel:"
        " --bots A=champion,B=module:function"
    ),
)
@click.argument("kind_or_file")
@click.option(
    "-n", "--games", default=10_000, metavar="N", help=_("How many to play.") + " [10000]"
)
@jobs_option
@seconds_option()
@options.game_options
@options.game_option
@options.format_options
@output_option
def command(
    kind_or_file: str,
    games: int,
    jobs: int,
    seconds: float,
    game: str | None,
    form: str | None,
    csv_file: str | None,
    **flags: Any,
) -> None:
    # The seed and the bots apply to the playouts, so they go with a save too.
    seed = flags.pop("seed")
    opened, named = options.games_and_bots(kind_or_file, **flags)
    bots: Bots = None
    if isinstance(named, dict):
        bots = {name: read_bot(bot, seconds) for name, bot in named.items()}
    elif named:
        bots = read_bot(named, seconds)
    start = options.one_game(opened, None if kind_or_file in KINDS else game)
    with bots_playing(jobs) as executor:
        result = dicebox.simulate(start, games, bots, seed, executor, seconds=seconds)
    parts = draw_page(evolve(result.page(), title=title_of(start.kind)))
    output.Answer(_data(start.kind, result), parts, result.columns).print(form, csv_file)


def _data(kind: str, result: Simulation) -> dict[str, Any]:
    players = {
        name: {
            "bot": result.bots[name],
            "mean": output.estimate_data(result.means[name]),
            "wins": output.estimate_data(result.wins.get(name)),
            "scores": dict(result.distribution(name)),
        }
        for name in result.players
    }
    about = {"games": result.n, "seed": result.seed, "stalled": result.stalled, "exact": False}
    return {"kind": kind, **about, "players": players}
