"""Seating a person's own bots at their screen, where no failure of one may end the game."""

import ctypes
from collections.abc import Mapping
from concurrent.futures import Future, wait
from functools import partial
from threading import Thread

from dicebox.analysis.blame import in_one_line
from dicebox.analysis.bots import Bot, Bots, ask, seat_bots
from dicebox.core.errors import DiceboxError, IllegalMove, Message, SetupError, quote
from dicebox.core.game import Game
from dicebox.core.move import Move
from dicebox.core.names import find_name
from dicebox.core.setup import check_player
from dicebox.core.work import announce
from dicebox.saves.aids import own_bot_seats, with_own_bots
from dicebox.saves.session import Session

GLANCE = 0.05  # seconds between two looks at whether the person has stopped a bot


def seated(games: Session, bots: Bots) -> tuple[Session, dict[str, Bot]]:
    """The games with these bots in their seats, and the functions for `Match.seat_own`."""
    everyone = dict.fromkeys(name for game in games.values() for name in game.players)
    for name in bots if isinstance(bots, Mapping) else ():
        check_player(name, everyone)
    functions: dict[str, Bot] = {}
    for game in games.values():
        here = bots
        if isinstance(bots, Mapping):
            here = {name: bot for name, bot in bots.items() if find_name(name, game.players)}
        given = seat_bots(game, here)
        own = {name: bot for name, bot in given.items() if callable(bot)}
        built_in = {name: bot for name, bot in given.items() if isinstance(bot, str)}
        game = game.with_bots(built_in)
        games = games.with_game(with_own_bots(game, {*own_bot_seats(game), *own}))
        functions |= {name: partial(_guarded, bot) for name, bot in own.items()}
    return games, functions


def waiting_for(games: Session, bots: Bots) -> Session:
    """Those of a person's games that have a seat waiting for one of these bots."""
    waiting = [name for game in games.values() for name in own_bot_seats(game)]
    if not isinstance(bots, Mapping):
        raise SetupError("name the seat of each bot, or give a game to play")
    for name in bots:
        if not find_name(name, waiting):
            raise SetupError(
                "no seat named {name} waits for its bot: give a game to play", name=quote(name)
            )
    return Session(
        game
        for game in games.values()
        if any(find_name(name, own_bot_seats(game)) for name in bots)
    )


def _guarded(bot: Bot, game: Game) -> Move:
    """The bot's move, from a thread that a listener can stop and that holds up no exit."""
    answer: Future[Move] = Future()

    def think() -> None:
        try:
            answer.set_result(ask(bot, game))
        except BaseException as error:
            answer.set_exception(error)

    thread = Thread(target=think, daemon=True)
    thread.start()
    try:
        while not wait([answer], GLANCE).done:
            announce()
    finally:
        if not answer.done():  # the only way to end a thread that loops
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(thread.ident or 0), ctypes.py_object(SystemExit)
            )
    if (error := answer.exception()) is None:
        return answer.result()
    cause: Message | str = in_one_line(error)
    if isinstance(error, IllegalMove):
        cause = Message("its move was illegal: {why}", why=error.reason)
    raise DiceboxError(Message("{name}'s bot failed: {cause}", name=game.turn, cause=cause))
