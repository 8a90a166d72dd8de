"""`dicebox new` and `dicebox move`, by which a script drives a game."""

from typing import Any

import click

from dicebox import Game, Session, SetupError, dumps, share
from dicebox.analysis.bots import Bots
from dicebox.core.errors import quote
from dicebox.core.language import _
from dicebox.play.match import Match, refuse
from dicebox.play.own_seats import seated
from dicebox.spec.registry import KINDS, spec_of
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
    help=_("Print the save of a new game ({kinds}).", kinds=", ".join(KINDS)),
)
@click.argument("kind")
@options.game_options
@code_option
def new(kind: str, code: bool, **flags: Any) -> None:
    game, bots = options.games_and_bots(spec_of(kind).game.kind, **flags)
    _print_save(_match(options.one_game(game), bots).game, code)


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
@options.bots_option
@options.game_option
@code_option
def move(
    file: str,
    moves: tuple[str, ...],
    listed: bool,
    bots: tuple[str, ...],
    game: str | None,
    code: bool,
) -> None:
    if listed and (flag := next((text for text in moves if text.startswith("-")), None)):
        raise SetupError(
            "{word} is not a move: with --listed, options go before the save", word=quote(flag)
        )
    save = options.read_save(file)
    match = _match(options.one_game(save, game), options.read_bots(bots))
    _let_bots_play(match)
    for text in moves:
        refuse(match.why_bot_waits)
        match.play(match.game.check(text, listed=listed))
        _let_bots_play(match)
    _print_save(match.game, code, save)


def _match(game: Game, bots: Bots) -> Match:
    games, own = seated(Session([game]), bots, prints=True)
    match = Match(games[game.kind])
    match.seat_own(own)
    return match


def _let_bots_play(match: Match) -> None:
    if match.game.turn in match.bots:
        match.publish(match.bot_work(hurry=True)())
