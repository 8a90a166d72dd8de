"""The subcommands of `dicebox`, as one click group."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

import click

from dicebox import __version__
from dicebox.core.checks import one_of
from dicebox.core.errors import Message
from dicebox.core.language import LANGUAGES, _, set_language
from dicebox_tui.cli.command import (
    Subcommand,
    TranslatedContext,
    common_options,
    fenced,
    usage_problem,
)
from dicebox_tui.cli.printing import fail

COMMANDS = (
    "play",
    "daily",
    "new",
    "move",
    "show",
    "share",
    "standings",
    "export",
    "import",
    "rules",
    "odds",
    "review",
    "simulate",
    "grade",
    "tournament",
    "serve",
    "admin",
)


def _load(name: str) -> click.Command:
    """Only when it is wanted: the others would slow it, and its help needs the language."""
    match one_of(Message("command"), name, COMMANDS):
        case "play":
            from dicebox_tui.cli.play import command
        case "daily":
            from dicebox_tui.cli.daily import command
        case "new":
            from dicebox_tui.cli.scripting import new as command
        case "move":
            from dicebox_tui.cli.scripting import move as command
        case "show":
            from dicebox_tui.cli.show import command
        case "share":
            from dicebox_tui.cli.share import command
        case "standings":
            from dicebox_tui.cli.standings import command
        case "export":
            from dicebox_tui.cli.carrying import export as command
        case "import":
            from dicebox_tui.cli.carrying import import_ as command
        case "rules":
            from dicebox_tui.cli.rules import command
        case "odds":
            from dicebox_tui.cli.analysis.odds import command
        case "review":
            from dicebox_tui.cli.analysis.review import command
        case "simulate":
            from dicebox_tui.cli.analysis.simulate import command
        case "grade":
            from dicebox_tui.cli.analysis.grade import command
        case "tournament":
            from dicebox_tui.cli.analysis.tournament import command
        case "admin":
            from dicebox_tui.cli.admin import command
        case _:
            from dicebox_tui.cli.serve import command
    return command


class _Commands(click.Group):
    context_class = TranslatedContext

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        return Subcommand(_load(cmd_name))


def _asked_language(arguments: Sequence[str]) -> str | None:
    """Read ahead of click, because the help texts are made before it parses."""
    words = [part for word in takewhile("--".__ne__, arguments) for part in word.split("=", 1)]
    asked = [value for flag, value in pairwise(words) if flag == "--lang" and value in LANGUAGES]
    return asked[-1] if asked else None


def _group() -> click.Group:
    @click.group(
        cls=_Commands,
        invoke_without_command=True,
        add_help_option=False,
        params=common_options(),
        help=_("Three dice games. With no command, open the app where it was left."),
    )
    @click.version_option(__version__, prog_name="dicebox", help=_("Show the version."))
    @click.option(  # `run_command` has taken it already
        "--with", metavar="FILE", expose_value=False, help=_("Run a file that adds a game, first.")
    )
    @click.pass_context
    def dicebox(context: click.Context) -> None:
        if context.invoked_subcommand is None:
            from dicebox_tui.cli.play import open_and_exit

            open_and_exit(None, context.obj)

    return dicebox


def run_group(arguments: Sequence[str]) -> int:
    words = fenced(arguments)
    language = _asked_language(words)
    if language:
        set_language(language)
    try:
        status = _group().main(words, "dicebox", standalone_mode=False, obj=language)
    except click.ClickException as error:
        return fail(usage_problem(error), error.exit_code)
    except click.Abort:
        raise KeyboardInterrupt from None
    return status if isinstance(status, int) else 0
