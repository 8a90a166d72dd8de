"""The flags that set up a game, for the commands that start one."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from dicebox import Game, Session, SetupError, load, new
from dicebox.core.checks import one_of
from dicebox.core.errors import Message, quote
from dicebox.core.move import read_number
from dicebox.kinds import KINDS, spec_of
from dicebox.language import _
from dicebox.saves.files import as_session

F = TypeVar("F", bound=Callable[..., Any])


def game_options(command: F) -> F:
    options = (
        click.option(
            "--players", multiple=True, metavar="A,B", help=_("The names, in seat order.")
        ),
        click.option(
            "--bots",
            multiple=True,
            metavar="B=LEVEL",
            help=_("Bots by name, or one level for all: random, casual, expert, champion."),
        ),
        click.option("--seed", metavar="TEXT", help=_("Decides the dice.")),
        click.option(
            "--events",
            multiple=True,
            metavar="100m,discus",
            help=_("Decathlon: the events to play."),
        ),
        click.option(
            "--scoring",
            metavar="points|medals",
            help=_("Decathlon: medals make it a Championship."),
        ),
        click.option(
            "--order", metavar="roll|seats", help=_("How ties for the order of play are settled.")
        ),
        click.option("--board", metavar="OUTER,INNER", help=_("Galilée: a board of your own.")),
        click.option(
            "--choose-left", is_flag=True, default=None, help=_("Galilée: dicebox's house rule.")
        ),
        click.option(
            "--pools", multiple=True, metavar="A=6", help=_("Compte tes 6: each hero's dice.")
        ),
        click.option(
            "--foes", multiple=True, metavar="FOE=2", help=_("Compte tes 6: each foe's hits.")
        ),
        click.option("--rule", metavar="sixes|base", help=_("Compte tes 6: the rule.")),
    )
    for option in reversed(options):
        command = option(command)
    return command


def _items(values: tuple[str, ...]) -> list[str]:
    return [item.strip() for value in values for item in value.split(",") if item.strip()]


def _pairs(values: tuple[str, ...]) -> list[tuple[str, str]]:
    pairs = [item.rpartition("=") for item in _items(values)]
    for name, _sign, value in pairs:
        if not name:
            raise SetupError("expected NAME=VALUE, not {value}", value=quote(value))
    return [(name.strip(), value.strip()) for name, _sign, value in pairs]


def _counts(values: tuple[str, ...]) -> list[tuple[str, int]]:
    return [(name, read_number(number)) for name, number in _pairs(values)]


def _bots(values: tuple[str, ...]) -> str | dict[str, str]:
    items = _items(values)
    return items[0] if len(items) == 1 and "=" not in items[0] else dict(_pairs(values))


_READERS: dict[str, Callable[[Any], Any]] = {
    "players": _items,
    "bots": _bots,
    "events": _items,
    "board": lambda text: text.replace(",", "\n"),
    "pools": _counts,
    "foes": _counts,
}


def given_options(flags: dict[str, Any]) -> dict[str, Any]:
    """The flags that were given, as arguments of `dicebox.new`."""
    given = {name: value for name, value in flags.items() if value not in (None, (), False)}
    return {name: _READERS.get(name, lambda value: value)(value) for name, value in given.items()}


def names_a_file(kind_or_file: str) -> bool:
    path = Path(kind_or_file)
    return kind_or_file not in KINDS and (bool(path.suffix) or len(path.parts) > 1 or path.exists())


def games_from(kind_or_file: str, **flags: Any) -> Any:
    """A new game of a kind, or the game or session in a file."""
    options = given_options(flags)
    if names_a_file(kind_or_file):
        if options:
            flag = next(iter(options)).replace("_", "-")
            raise SetupError("--{flag} sets up a new game, and cannot change a save", flag=flag)
        return load(kind_or_file)
    fewest = spec_of(kind_or_file).game.seats[0]
    numbered = [f"{_('Player')} {number + 1}" for number in range(fewest)]
    return new(kind_or_file, options.pop("players", numbered), **options)


def one_game(value: Game | Session, kind: str | None = None) -> Game:
    """The game of a save: from a session, the one of `kind`, or the only one that has begun."""
    session = as_session(value)
    if kind is not None:
        return session[one_of(Message("game"), kind, session)]
    begun = [game for game in session.values() if game.history] or list(session.values())
    if len(begun) != 1:
        raise SetupError(
            "choose one game of this session with --game: {kinds}", kinds=", ".join(session)
        )
    return begun[0]


def game_from(kind_or_file: str, game: str | None = None, **flags: Any) -> Game:
    return one_game(games_from(kind_or_file, **flags), game)
