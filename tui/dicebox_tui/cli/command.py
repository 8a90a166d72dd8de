"""Click's commands, made to speak the user's language and to read lists as people type them."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import Any

import click

from dicebox.core.errors import Message, quote, unknown
from dicebox.core.language import LANGUAGES, _, translated
from dicebox.core.options import GameOption, options_of
from dicebox.spec.registry import KINDS
from dicebox_tui.cli.printing import print_text

LIST_FLAGS = ("--players", "--player", "--bots")
LIST_SHAPES = ("some", "per-player", "named", "players")  # the games' options that are lists
DICE_FLAGS = ("--threw", "--then")


def declared_options() -> dict[str, GameOption]:
    """The options of all the games, by name. Games that share a name share its flag."""
    return {o.name: o for spec in KINDS.values() for o in options_of(spec.game.options_type)}


def flag_of(option: GameOption) -> str:
    return f"--{option.name.replace('_', '-')}"


class LateFlags(click.Option):
    """Holds the place of flags that are made when the command runs, once every game is known."""

    def __init__(self, names: Any, flags: Callable[[], list[click.Parameter]]) -> None:
        super().__init__(names)
        self.flags = flags


def _placeholders(text: str) -> str:
    words = {
        "ADDRESS": _("ADDRESS"),
        "BOT": _("BOT"),
        "COMMAND": _("COMMAND"),
        "FILE": _("FILE"),
        "FOE": _("FOE"),
        "FOLDER": _("FOLDER"),
        "HOST": _("HOST"),
        "INNER": _("INNER"),
        "KIND": _("KIND"),
        "KIND_OR_FILE": _("KIND_OR_FILE"),
        "MARK": _("MARK"),
        "MOVE": _("MOVE"),
        "OUTER": _("OUTER"),
        "POOL": _("POOL"),
        "TEXT": _("TEXT"),
        "TOPIC": _("TOPIC"),
    }
    return re.sub(r"[A-Z_]{3,}", lambda word: words.get(word[0], word[0]), text)


class _Formatter(click.HelpFormatter):
    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        super().write_usage(prog, _placeholders(args), f"{_('Usage:')} ")

    def write_heading(self, heading: str) -> None:
        headings = {"Options": _("Options:"), "Commands": _("Commands:")}
        self.write(f"{headings.get(heading, heading)}\n")

    def write_dl(
        self, rows: Iterable[tuple[str, str]], col_max: int = 30, col_spacing: int = 2
    ) -> None:
        super().write_dl([(_placeholders(term), text) for term, text in rows], col_max, col_spacing)


class TranslatedContext(click.Context):
    formatter_class = _Formatter


def _print_help(context: click.Context, _option: click.Parameter, asked: bool) -> None:
    if asked and not context.resilient_parsing:
        print_text(context.get_help())
        context.exit()


def common_options() -> list[click.Parameter]:
    """`--lang` is declared for the help and for checking; `run_command` has applied it already."""
    language = _("The language, in place of the locale's.")
    holder = click.Command(None)
    click.option("--lang", type=click.Choice(LANGUAGES), expose_value=False, help=language)(holder)
    click.help_option("-h", "--help", help=_("Show this help."), callback=_print_help)(holder)
    return holder.params


class Subcommand(click.Command):
    """A plain command, with the common options."""

    context_class = TranslatedContext
    allow_extra_args = True  # to refuse them in our own words

    def __init__(self, plain: click.Command) -> None:
        params = (each.flags() if isinstance(each, LateFlags) else [each] for each in plain.params)
        super().__init__(
            plain.name,
            callback=plain.callback,
            params=[*chain.from_iterable(params), *common_options()],
            help=plain.help,
            short_help=plain.short_help or plain.help,
            add_help_option=False,
        )

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        extra = super().parse_args(ctx, rejoined(args))
        if extra and not ctx.resilient_parsing:
            ctx.fail(
                _(
                    "{word} is one word too many: put commas between the items of a list, and"
                    ' quotes around spaces, as in --players "Ada Lovelace,Bo"',
                    word=quote(extra[0]),
                )
            )
        return extra


def rejoined(words: Sequence[str]) -> list[str]:
    """The words, with `--players Ada, Bo` and `--threw 5 5 3` each put back into one value."""
    joined: list[str] = []
    lists = [
        *LIST_FLAGS,
        *(flag_of(o) for o in declared_options().values() if o.shape in LIST_SHAPES),
    ]
    flag = ""  # whose value the last word is
    for word in words:
        last = joined[-1] if joined else ""
        comma = last.endswith(",") or word.startswith(",")
        listed = flag in lists and comma and not word.startswith("-") and word not in KINDS
        if listed or (flag in DICE_FLAGS and re.fullmatch(r"[0-9,]+", word)):
            joined[-1] += f" {word}"
            continue
        if _is_threw(word) and any(map(_is_threw, joined)):  # click would keep only the last
            word = word.replace("--threw", "--then")
        joined.append(word)
        flag = word.partition("=")[0] if word.startswith("--") and "=" in word else last
    return joined


def fenced(arguments: Sequence[str]) -> list[str]:
    """The words of `move --listed`, with `--` after the save, since a stranger may type the rest.

    Only `--code` is still an option there, and `--listed` itself if it has not come yet.
    """
    if "move" not in arguments or "--listed" not in arguments:
        return list(arguments)
    words = rejoined(arguments)
    save = words.index("move") + 1
    while save < len(words) and re.match("-.", words[save]) and words[save] != "--":
        save += 2 if words[save] in ("--bots", "--game", "--lang") else 1
    if save >= len(words) or words[save] == "--":
        return words
    head, rest = words[:save], words[save + 1 :]
    end = rest.index("--") if "--" in rest[:-1] else len(rest)  # the script's own fence
    moves = rest[:end]
    for flag in ("--listed", "--code"):
        if flag in moves and flag not in head:
            head.append(moves.pop(moves.index(flag)))
    return [*head, "--", words[save], *moves, *rest[end + 1 :]]


def _is_threw(word: str) -> bool:
    return word.partition("=")[0] == "--threw"


def usage_problem(error: click.ClickException) -> str:
    """What is wrong with a command line. Click would say it in English."""
    context = error.ctx if isinstance(error, click.UsageError) else None
    options = context.command.get_params(context) if context else []
    if isinstance(error, click.NoSuchOption):
        flags = [flag for option in options for flag in option.opts if flag.startswith("--")]
        return translated(unknown(Message("option"), error.option_name, flags))
    if isinstance(error, click.BadOptionUsage):
        flag = error.option_name
        if "does not take" in error.message:
            return _("{flag} takes no value", flag=flag)
        return _("{flag} needs a value; --help says more", flag=flag)
    if isinstance(error, click.MissingParameter) and error.param:
        name = _placeholders(error.param.human_readable_name)
        return _("{name} is missing; --help says more", name=name)
    if isinstance(error, click.BadParameter) and error.param:
        return _bad_value(error.param)
    return error.format_message()


def _bad_value(option: click.Parameter) -> str:
    flag, kind = option.opts[-1], option.type
    if isinstance(kind, click.Choice):
        return _("{flag} takes one of these: {valid}", flag=flag, valid=", ".join(kind.choices))
    if isinstance(kind, click.IntRange):
        return _(
            "{flag} takes a whole number from {low} to {high}",
            flag=flag,
            low=kind.min,
            high=kind.max,
        )
    if kind is click.INT:
        return _("{flag} takes a whole number", flag=flag)
    return _("the value of {flag} cannot be used", flag=flag)
