"""`dicebox rules`."""

import sys

import click
from rich.console import Console
from rich.markdown import Markdown

from dicebox.core.language import _
from dicebox.spec import rulebook
from dicebox_tui.cli.printing import is_terminal, print_text

WIDTH = 88


@click.command(
    "rules",
    short_help=_("Print the rules."),
    help=_("Print the rules: all of them, or those of a game or an event."),
)
@click.argument("topic", nargs=-1)
def command(topic: tuple[str, ...]) -> None:
    sections = rulebook.topic(" ".join(topic)) if topic else rulebook.sections()
    text = "\n".join(section.markdown for section in sections)
    if is_terminal(sys.stdout):
        console = Console()
        with console.capture() as capture:
            console.print(Markdown(text), width=min(WIDTH, console.width))
        text = capture.get()
    print_text(text.rstrip())
