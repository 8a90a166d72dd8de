"""`dicebox grade`."""

import click

from dicebox.core.language import _
from dicebox.training.grading import grade
from dicebox_tui.cli.analysis import output
from dicebox_tui.cli.analysis.bots import bots_playing, jobs_option, read_bot, seconds_option
from dicebox_tui.cli.analysis.drawing import draw_page
from dicebox_tui.cli.options import (
    events_option,
    format_options,
    house_option,
    items,
    read_house_rules,
    seed_option,
)
from dicebox_tui.cli.spreadsheets import output_option


@click.command(
    "grade",
    short_help=_("Measure the points that a bot's choices give away."),
    help=_(
        "Measure the points that a bot's choices give away in a solo Decathlon. BOT is random,"
        " casual, expert, champion, or a function of yours, as module:function or file.py:function."
    ),
)
@click.argument("bot")
@click.option("-n", "--games", default=200, metavar="N", help=_("How many to play.") + " [200]")
@events_option
@house_option
@seed_option
@jobs_option
@seconds_option()
@format_options
@output_option
def command(
    bot: str,
    games: int,
    events: tuple[str, ...],
    house_rules: str | None,
    seed: str | None,
    jobs: int,
    seconds: float,
    form: str | None,
    csv_file: str | None,
) -> None:
    player, chosen = read_bot(bot, seconds), items(events) or None
    rules = read_house_rules(house_rules)
    with bots_playing(jobs) as pool:
        found = grade(
            player,
            games,
            events=chosen,
            house_rules=rules,
            seed=seed,
            executor=pool,
            seconds=seconds,
        )
    data = {
        "bot": found.bot,
        "games": found.n,
        "seed": found.seed,
        "loss": output.estimate_data(found.loss),
        "by_event": {key: output.estimate_data(lost) for key, lost in found.by_event.items()},
        "mistakes": list(map(output.decision_data, found.mistakes)),
    }
    output.Answer(data, draw_page(found.page()), found.columns).print(form, csv_file)
