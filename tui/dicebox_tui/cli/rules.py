"""`dicebox rules`."""

import sys

import click
from rich.console import Console
from rich.markdown import Markdown

from dicebox import new
from dicebox.core.language import _
from dicebox.spec import rulebook
from dicebox_tui.cli.options import house_option, read_house_rules
from dicebox_tui.cli.printing import is_terminal, print_text

WIDTH = 88


@click.command(
    "rules",
    short_help=_("Print the rules."),
    help=_("Print the rules: all of them, or those of a game or an event."),
)
@click.argument("topic", nargs=-1)
@house_option
def command(topic: tuple[str, ...], house_rules: str | None) -> None:
    game = new("decathlon", ["A"], house_rules=read_house_rules(house_rules))
    wanted = " ".join(topic) or game.kind * bool(house_rules)
    sections = rulebook.topic(wanted, game) if wanted else rulebook.sections()
    text = "\n".join(section.markdown for section in sections)
    if is_terminal(sys.stdout):
        console = Console()
        with console.capture() as capture:
            console.print(Markdown(text), width=min(WIDTH, console.width))
        text = capture.get()
    print_text(text.rstrip())
