"""`dicebox tournament`."""

from typing import Any

import click
from attrs import asdict, evolve

import dicebox
from dicebox.core.language import _
from dicebox.core.names import printable
from dicebox.pages.blocks import Bullets
from dicebox_tui.cli import options
from dicebox_tui.cli.analysis import output
from dicebox_tui.cli.analysis.bots import seconds_option
from dicebox_tui.cli.analysis.drawing import draw_page
from dicebox_tui.cli.printing import print_aside, print_text
from dicebox_tui.cli.spreadsheets import output_option


@click.command(
    "tournament",
    short_help=_("Rank bots by playing each against every other."),
    help=_(
        "Rank bots by playing each against every other, on the same dice from both seats. BOT is"
        " random, casual, expert, champion, file.py:function, or a file with a function named"
        " choose. One that fails or is late forfeits the game. This guards against accidents, and"
        " is no sandbox: a bot can do all that you can."
    ),
)
@click.argument("kind")
@click.argument("bots", nargs=-1, metavar="BOT...")
@click.option(
    "-n", "--games", default=100, metavar="N", help=_("How many each pair plays.") + " [100]"
)
@seconds_option(1.0)
@options.seed_option
@options.rule_options
@options.format_options
@output_option
def command(
    kind: str,
    bots: tuple[str, ...],
    games: int,
    seconds: float,
    seed: str | None,
    form: str | None,
    csv_file: str | None,
    **flags: Any,
) -> None:
    like = options.new_game(kind, options.given_options(flags))
    with output.progress_line():
        result = dicebox.tournament(like, bots, games, seed=seed, seconds=seconds)
    data = {
        "kind": like.kind,
        "games": result.n,
        "seed": result.seed,
        "ranking": [asdict(placing) for placing in result.ranking],
        "forfeits": [
            {"bot": each.bot, "rival": each.rival, "reason": each.reason, "code": each.code}
            for each in result.forfeits
        ],
        "not_loaded": result.not_loaded,
    }
    page = result.page()
    tables = evolve(page, blocks=[block for block in page.blocks if not isinstance(block, Bullets)])
    output.Answer(data, draw_page(tables), result.columns).print(form, csv_file)
    for block in page.blocks:
        if isinstance(block, Bullets) and not form:  # unwrapped, so that a code can be copied
            print_text("\n".join(["", block.title, *block.items]))
    if form == "csv":  # which has no row for them
        for bot, why in result.not_loaded.items():
            print_aside(printable(f"{bot}: {why}"))
