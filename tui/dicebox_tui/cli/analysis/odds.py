"""`dicebox odds`."""

from typing import Any

import click

from dicebox.core.checks import one_of
from dicebox.core.errors import Message, SetupError
from dicebox.language import _
from dicebox_tui.cli.analysis import reports
from dicebox_tui.cli.analysis.output import (
    game_option,
    goal_option,
    json_option,
    progress_line,
    show,
    show_json,
)
from dicebox_tui.cli.options import given_options, names_a_file


@click.command(
    "odds",
    short_help=_("Print exact odds, or the best move in a save."),
    help=_(
        "Print exact odds. TOPIC is decathlon, an event such as discus, galilee, sixes (with or"
        " without a POOL), or a save, for its chances and its best move. With no topic, compare"
        " the ten events."
    ),
)
@click.argument("topic", default="events")
@click.argument("pool", type=int, required=False)
@click.option("--at-least", type=int, metavar="K", help=_("Also give the chance of K or more."))
@click.option(
    "--events", multiple=True, metavar="100m,discus", help=_("Decathlon: the events to play.")
)
@click.option("--board", metavar="OUTER,INNER", help=_("Galilée: a board of your own."))
@click.option("--choose-left", is_flag=True, help=_("Galilée: dicebox's house rule."))
@game_option
@goal_option
@json_option
def command(topic: str, as_json: bool, **flags: Any) -> None:
    numbers = {name: flags.pop(name) for name in ("pool", "at_least")}
    given = given_options(flags) | {name: n for name, n in numbers.items() if n is not None}
    if topic not in reports.TOPICS and names_a_file(topic):
        subject = reports.of_save(topic)
    else:
        subject = reports.TOPICS[one_of(Message("topic"), topic, reports.TOPICS)]
    for name in given.keys() - subject.takes:
        flag = "POOL" if name == "pool" else f"--{name.replace('_', '-')}"
        raise SetupError("{flag} does not go with {topic}", flag=flag, topic=topic)
    with progress_line():
        report = subject.report(**given)
    if as_json:
        show_json(report.data)
    else:
        show(*report.parts)
