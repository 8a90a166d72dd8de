"""The `dicebox` command."""

import io
import sys
import traceback
from collections.abc import Sequence
from importlib import import_module
from itertools import pairwise

import click

from dicebox import DiceboxError
from dicebox.core.checks import one_of
from dicebox.core.errors import Message, unknown
from dicebox.core.names import printable
from dicebox.language import LANGUAGES, _, say, set_language
from dicebox.saves.disk import home

# Each module has a `command`, and is loaded only when it is wanted.
COMMANDS = {
    "play": "play",
    "show": "show",
    "rules": "rules",
    "odds": "analysis.odds",
    "simulate": "analysis.simulate",
    "review": "analysis.review",
    "serve": "serve",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        module = COMMANDS[one_of(Message("command"), cmd_name, COMMANDS)]
        command: click.Command = import_module(f"{__name__}.{module}").command
        if all(option.name != "lang" for option in command.params):
            command.params.append(_language_option())
        return command


def _language_option() -> click.Option:
    """Declared for the help and for checking; `main` has applied it already."""
    help_text = _("The language, in place of the locale's.")
    return click.Option(
        ["--lang"], type=click.Choice(LANGUAGES), expose_value=False, help=help_text
    )


def _asked_language(arguments: Sequence[str]) -> str | None:
    """Read ahead of click, because the help texts are made before it parses."""
    words = [part for word in arguments for part in word.split("=", 1)]
    asked = [value for flag, value in pairwise(words) if flag == "--lang" and value in LANGUAGES]
    return asked[-1] if asked else None


def _group() -> click.Group:
    @click.group(
        cls=_Commands,
        invoke_without_command=True,
        context_settings={"help_option_names": ["-h", "--help"]},
        params=[_language_option()],
        help=_("Three dice games. With no command, open the app where it was left."),
    )
    @click.version_option(package_name="dicebox-games", prog_name="dicebox")
    @click.pass_context
    def dicebox(context: click.Context) -> None:
        if context.invoked_subcommand is None:
            import_module(f"{__name__}.play").open_and_exit(None, context.obj)

    return dicebox


def _fail(message: str, status: int) -> int:
    click.echo(f"dicebox: {printable(' '.join(message.split()))}", err=True)
    return status


def _report_crash(error: Exception) -> str:
    path = home() / "crash.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(traceback.format_exception(error)), encoding="utf-8")
    except OSError:
        return _("internal error: {error}", error=repr(error))
    return _("internal error: {error}; the details are in {path}", error=repr(error), path=path)


def run_command(arguments: Sequence[str]) -> int:
    """Run a command line, and return its exit status. An error is one line, never a traceback."""
    language = _asked_language(arguments)
    if language:
        set_language(language)
    try:
        status = _group().main(list(arguments), "dicebox", standalone_mode=False, obj=language)
    except DiceboxError as error:
        return _fail(say(error), 1)
    except click.MissingParameter as error:
        name = error.param.human_readable_name if error.param else ""
        return _fail(_("{name} is missing; --help says more", name=name), error.exit_code)
    except click.NoSuchOption as error:
        options = error.ctx.command.get_params(error.ctx) if error.ctx else []
        flags = [flag for option in options for flag in option.opts if flag.startswith("--")]
        return _fail(say(unknown(Message("option"), error.option_name, flags)), error.exit_code)
    except click.ClickException as error:
        return _fail(error.format_message(), error.exit_code)
    except (click.Abort, KeyboardInterrupt):
        return _fail(_("stopped"), 130)
    except OSError as error:
        return _fail(error.strerror or str(error), 1)
    except Exception as error:
        return _fail(_report_crash(error), 70)
    return status if isinstance(status, int) else 0


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    sys.exit(run_command(sys.argv[1:]))
