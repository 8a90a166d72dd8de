"""`dicebox new` and `dicebox move`, by which a script drives a game."""

from typing import Any

import click

from dicebox import Game, Session, autoplay, dumps, share
from dicebox.core.language import _
from dicebox_tui.cli import options
from dicebox_tui.cli.printing import print_text

code_option = click.option(
    "--code", is_flag=True, help=_("Print a one-line share code in place of the save.")
)


def _print_save(game: Game, code: bool, save: Game | Session | None = None) -> None:
    whole = save.with_game(game) if isinstance(save, Session) else game
    print_text(share(game) if code else dumps(whole).rstrip("\n"))


@click.command(
    "new",
    short_help=_("Print the save of a new game."),
    help=_("Print the save of a new game (decathlon, galilee, sixes)."),
)
@click.argument("kind")
@options.game_options
@code_option
def new(kind: str, code: bool, **flags: Any) -> None:
    given = options.given_options(flags)
    bots = given.get("bots")
    _print_save(options.new_game(kind, given, bots if isinstance(bots, dict) else ()), code)


@click.command(
    "move",
    short_help=_("Print a save after some moves and the bots' replies."),
    help=_(
        "Print a save after some moves and the bots' replies. FILE may be a share code, or - for"
        ' standard input, and is not changed. Quote a move of several words: "keep 2 4".'
    ),
)
@click.argument("file")
@click.argument("moves", nargs=-1, metavar="[MOVE]...")
@click.option(
    "--listed",
    is_flag=True,
    help=_("Refuse marks, the game master's moves and all else that is not listed as legal."),
)
@options.game_option
@code_option
def move(file: str, moves: tuple[str, ...], listed: bool, game: str | None, code: bool) -> None:
    save = options.read_save(file)
    played = _replied(options.one_game(save, game))
    for text in moves:
        played = _replied(played.play(played.check(text, listed=listed)))
    _print_save(played, code, save)


def _replied(game: Game) -> Game:
    return autoplay(game) if game.turn in game.bots else game
