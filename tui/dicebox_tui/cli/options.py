"""The flags that several commands share, and the game that they set up or open."""

import os
from collections.abc import Callable, Iterable
from functools import reduce
from pathlib import Path
from typing import Any, TypeVar

import click

from dicebox import Game, SaveError, Session, SetupError, load, loads, new
from dicebox.core.checks import one_of
from dicebox.core.errors import Message, quote, unknown
from dicebox.core.language import _, translated
from dicebox.core.move import read_number, read_signed
from dicebox.core.names import find_name
from dicebox.core.options import GameOption
from dicebox.saves.files import as_session, is_code
from dicebox.saves.strict import at
from dicebox.spec.registry import KINDS, spec_of
from dicebox_tui.cli.command import LIST_SHAPES, LateFlags, declared_options, flag_of
from dicebox_tui.cli.printing import read_input

F = TypeVar("F", bound=Callable[..., Any])
BotNames = str | dict[str, str] | None


def _together(*options: Callable[[F], F]) -> Callable[[F], F]:
    return lambda command: reduce(lambda made, option: option(made), reversed(options), command)


def _list_option(flag: str, example: str, meaning: str) -> Callable[[F], F]:
    return click.option(flag, multiple=True, metavar=example, help=meaning)


def _declared_flags(*names: str) -> Callable[[F], F]:
    """The flags of the games' options: all of them, or those named."""

    def flags() -> list[click.Parameter]:
        declared = declared_options()
        return [_flag(declared[name]) for name in names or declared]

    return click.option(f"--{names[0] if names else 'declared'}", cls=LateFlags, flags=flags)


def _flag(option: GameOption) -> click.Option:
    spelt, meaning = [flag_of(option)], translated(option.help or option.label)
    if option.shape == "switch" and option.pinned:  # it may be on by default
        return click.Option([f"{spelt[0]}/--no-{spelt[0][2:]}"], default=None, help=meaning)
    if option.shape == "switch":
        return click.Option(spelt, is_flag=True, help=meaning)
    kind, several = int if option.shape == "number" else str, option.shape in LIST_SHAPES
    return click.Option(spelt, type=kind, multiple=several, metavar=option.example, help=meaning)


game_option = click.option("--game", metavar="KIND", help=_("One game of a session."))
seed_option = click.option("--seed", metavar="TEXT", help=_("Decides the dice."))
bots_option = _list_option(
    "--bots",
    "B=BOT",
    _("Bots by name, or one for all: random, casual, expert, champion, or file.py:function."),
)
rule_options = _declared_flags()
events_option = _declared_flags("events")
house_option = _declared_flags("house_rules")
scores_option = _declared_flags("scores")
board_options = _declared_flags("board", "choose_left")
scene_options = _declared_flags("pools", "foes")
format_options = _together(
    click.option("--json", "form", flag_value="json", help=_("Print JSON, for scripts.")),
    click.option("--csv", "form", flag_value="csv", help=_("Print CSV, for a spreadsheet.")),
)
game_options = _together(
    _list_option("--players", "A,B", _("The names, in seat order.")),
    bots_option,
    seed_option,
    click.option("--league", metavar="NAME", help=_("The league that the game counts for.")),
    rule_options,
)


def items(values: tuple[str, ...]) -> list[str]:
    return [item.strip() for value in values for item in value.split(",") if item.strip()]


def _pairs(values: tuple[str, ...]) -> list[tuple[str, str]]:
    pairs = [item.rpartition("=") for item in items(values)]
    for name, _sign, value in pairs:
        if not name:
            raise SetupError("expected NAME=VALUE, not {value}", value=quote(value))
    return [(name.strip(), value.strip()) for name, _sign, value in pairs]


def _bots(values: tuple[str, ...]) -> str | dict[str, str]:
    given = items(values)
    return given[0] if len(given) == 1 and "=" not in given[0] else dict(_pairs(values))


def _board(text: str) -> object:
    """Two rings, or the name of a board that the editor has kept."""
    from dicebox.profile.boards import boards

    kept = {} if set(text) <= set("O#~., \n") else boards()
    name = find_name(text, kept)
    if name is None and kept and "," not in text:
        raise SetupError(unknown(Message("board"), text, kept))
    return text.replace(",", "\n") if name is None else kept[name]


def read_house_rules(text: str | None) -> tuple[str, ...]:
    """Those of a file, or else those that are kept under that name."""
    from dicebox.disk.files import home
    from dicebox.disk.rules_file import from_file
    from dicebox.games.decathlon.rules.house import read_rules
    from dicebox.profile.folder import Folder
    from dicebox.profile.house_rules import RuleShelf

    if text is not None and not os.path.lexists(text):
        kept = {name: rules for rules, name in RuleShelf(Folder(home())).items()}
        if name := find_name(text, kept):
            return kept[name]
        if not Path(text).suffix:
            cause = unknown(Message("house rules"), text, kept)
            raise SetupError("{cause}; nor is there such a file", cause=cause)
    return read_rules(from_file(text)).lines


_READERS: dict[str, Callable[[Any], object]] = {
    "players": items,
    "bots": _bots,
    "board": _board,
    "house_rules": read_house_rules,
}


def _read(name: str, value: Any) -> object:
    if name in _READERS:
        return _READERS[name](value)
    option = declared_options().get(name)
    if option is None or option.shape not in LIST_SHAPES:
        return value
    if option.shape == "named":
        from dicebox.play.setup import expanded

        return expanded(option, [(typed, read_number(n)) for typed, n in _pairs(value)], ())
    if option.shape == "per-player":
        return [(who, text if option.dice else read_signed(text)) for who, text in _pairs(value)]
    return items(value)


def given_options(flags: dict[str, Any]) -> dict[str, Any]:
    """The flags that were given, as arguments of `dicebox.new`."""
    pinned = {name for name, option in declared_options().items() if option.pinned}
    given = {
        n: v for n, v in flags.items() if v not in (None, ()) and (v is not False or n in pinned)
    }
    return {name: _read(name, v) for name, v in given.items()}


def names_a_save(word: str) -> bool:
    """Whether a word is a file, a share code or `-`, and not the name of a game."""
    if word in KINDS:
        return False
    path = Path(word)
    like_a_path = bool(path.suffix) or len(path.parts) > 1 or os.path.lexists(word)
    return word == "-" or like_a_path or is_code(word)


def read_save(file: str) -> Game | Session:
    try:
        value: Game | Session = loads(read_input()) if file == "-" else load(file)
    except SaveError as error:
        raise at(_("standard input") if file == "-" else "", error.message) from None
    return value


def new_game(kind: str, options: dict[str, Any], bots: Iterable[str] = ()) -> Game:
    """With no `players`, they are those whom the pools, the scores and the `bots` name."""
    fewest = spec_of(kind).game.seats[0]
    players = [f"{_('Player')} {number + 1}" for number in range(fewest)]
    per_player = (o.name for o in declared_options().values() if o.shape == "per-player")
    named = [name for flag in per_player for name, _value in options.get(flag, ())]
    named += [name for name in bots if not find_name(name, named)]
    if not all(find_name(name, players) for name in named):
        spare = [name for name in players[::-1] if not find_name(name, named)]
        players = named + spare[: max(0, fewest - len(named))]
    game: Game = new(kind, **{"players": players, **options})
    return game


def games_from(kind_or_file: str, **flags: Any) -> Game | Session:
    """A new game of a kind, or the game or session of a save."""
    options = given_options(flags)
    if not names_a_save(kind_or_file):
        bots = options.get("bots")
        return new_game(kind_or_file, options, bots if isinstance(bots, dict) else ())
    for name in options:
        flag = name.replace("_", "-")
        raise SetupError("--{flag} sets up a new game, and cannot change a save", flag=flag)
    return read_save(kind_or_file)


def read_bots(typed: tuple[str, ...]) -> BotNames:
    return _bots(typed) if items(typed) else None


def games_and_bots(kind_or_file: str, **flags: Any) -> tuple[Game | Session, BotNames]:
    """A new game or a save, and the bots to seat in it."""
    bots = read_bots(flags.pop("bots"))
    if names_a_save(kind_or_file):
        return games_from(kind_or_file, **flags), bots
    seats = bots if isinstance(bots, dict) else ()
    return new_game(kind_or_file, given_options(flags), seats), bots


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
