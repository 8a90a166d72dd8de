"""`dicebox odds`."""

from typing import Any

import click

from dicebox.core.checks import one_of
from dicebox.core.errors import Message, SetupError
from dicebox.core.language import _
from dicebox_tui.cli import options
from dicebox_tui.cli.analysis import topics
from dicebox_tui.cli.analysis.output import goal_option, progress_line
from dicebox_tui.cli.spreadsheets import output_option


@click.command(
    "odds",
    short_help=_("Print exact odds, or the best move in a position."),
    help="\n\n".join(
        [
            _("Print exact odds, or the best move in a position. For example:"),
            "\b\n"
            + "\n".join(
                f"dicebox odds {example:24}{meaning}"
                for example, meaning in {
                    "": _("the ten events side by side"),
                    "discus": _("one event; decathlon for the total"),
                    "discus --strategy": _("how to play it best"),
                    "sixes 4d6": _("one pool; 1-20 for a table"),
                    "galilee": _("how games go on a board"),
                    "match.json": _("the best move in a save or a code"),
                    "rounds scene.json": _("how long a fight will last"),
                }.items()
            )
            + "\ndicebox odds javelin --behind 12 --threw 553124",
        ]
    ),
)
@click.argument("topic", default="events")
@click.argument("pool", required=False)
@click.option("--at-least", type=int, metavar="K", help=_("Also give the chance of K or more."))
@click.option("--strategy", is_flag=True, help=_("Print best solo play, as rules to follow."))
@click.option("--threw", metavar="FACES", help=_("Ask what to do after this throw."))
@click.option(
    "--then", multiple=True, metavar="MOVE", help=_('A move or throw that followed: "keep 5 5".')
)
@click.option("--behind", type=int, metavar="N", help=_("The rival's lead; negative if yours."))
@click.option("--to-beat", type=int, metavar="MARK", help=_("The rival went first, and made this."))
@options.scores_option
@options.events_option
@options.house_option
@options.board_options
@options.scene_options
@options.game_option
@goal_option
@options.format_options
@output_option
def command(topic: str, form: str | None, csv_file: str | None, **flags: Any) -> None:
    given = options.given_options(flags)
    known = topics.of_decathlon(given.get("house_rules", ()))
    if topic in known:
        given.pop("house_rules", None)
    known |= {key: ways for key, ways in topics.OTHERS.items() if key not in known}
    if topic in known:
        ways = known[topic]
    elif options.names_a_save(topic):
        ways = topics.of_save(topic)
    elif topics.POOLS.fullmatch(topic) and "pool" not in given:
        ways, given = known["sixes"], given | {"pool": topic}
    else:
        ways = known[one_of(Message("topic"), topic, known)]
    way = max(ways, key=lambda way: len(given.keys() & way.takes))
    taken = [_flag(name) for name in given if name in way.takes]
    for name in (name for name in given if name not in way.takes):
        clash = taken[0] if any(name in other.takes for other in ways) else topic
        raise SetupError("{flag} does not go with {topic}", flag=_flag(name), topic=clash)
    with progress_line():
        answer = way.answer(**given)
    answer.print(form, csv_file)


def _flag(name: str) -> str:
    return _("POOL") if name == "pool" else f"--{name.replace('_', '-')}"
