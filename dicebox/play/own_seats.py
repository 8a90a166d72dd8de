"""Seating a person's own bots at their screen, where no failure of one may end the game."""

import ctypes
import math
import weakref
from collections.abc import Mapping
from concurrent.futures import Future, wait
from functools import cache, partial
from threading import Lock, Thread

from attrs import evolve

from dicebox.analysis.bots import Bot, Bots, ask, seat_bots
from dicebox.core.blame import in_one_line
from dicebox.core.errors import DiceboxError, IllegalMove, Message, SetupError, quote
from dicebox.core.game import Game
from dicebox.core.move import Move
from dicebox.core.names import find_name
from dicebox.core.setup import check_player
from dicebox.core.work import announce
from dicebox.play.bot_process import GLANCE, BotFailure, BotProcess, illegal, names_code
from dicebox.saves.aids import handed_over, own_bot_seats
from dicebox.saves.session import Session


def seated(games: Session, bots: Bots, *, prints: bool = False) -> tuple[Session, dict[str, Bot]]:
    """The games with these bots in their seats, and the functions for `Match.seat_own`.

    A bot given by its file's name runs in a process of its own. A function stays in this one,
    since its owner may want what it keeps.
    """
    everyone = dict.fromkeys(name for game in games.values() for name in game.players)
    if bots is None:
        return games, {}
    by_name = bots if isinstance(bots, Mapping) else dict.fromkeys(everyone, bots)
    for name in by_name:
        check_player(name, everyone)
    apart = cache(partial(_Apart, prints=prints))
    loaded = {name: apart(bot) if names_code(bot) else bot for name, bot in by_name.items()}
    functions: dict[str, Bot] = {}
    for game in games.values():
        given = seat_bots(game, {n: b for n, b in loaded.items() if find_name(n, game.players)})
        own = {name: bot for name, bot in given.items() if callable(bot)}
        built_in = {name: bot for name, bot in given.items() if isinstance(bot, str)}
        games = games.with_game(handed_over(game, built_in, {*own_bot_seats(game), *own}))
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
    try:
        move = bot(game) if isinstance(bot, _Apart) else _in_a_thread(bot, game)
        if evolve(move, note=None) in game.moves:  # a note alone would never end its turn
            return move
        failure = illegal(
            IllegalMove("{value} is not among the listed moves", value=quote(move.text))
        )
    except IllegalMove as error:
        failure = illegal(error)
    except BotFailure as error:
        failure = error
    raise DiceboxError("{name}'s bot failed: {cause}", name=game.turn, cause=failure.message)


class _Apart:
    """A bot in its own process. After a failure it is loaded anew, so its file can be mended."""

    def __init__(self, name: str, *, prints: bool) -> None:
        self._process, self._busy = BotProcess(name, name, prints=prints), Lock()
        weakref.finalize(self, self._process.stop)
        try:
            self._process.start()
        except BotFailure as failure:
            raise SetupError("{place}: {cause}", place=name, cause=failure.message) from None

    def __call__(self, game: Game) -> Move:
        with self._busy:  # it may have a seat in several games
            try:
                if not self._process.running:
                    self._process.start()
                self._process.begin(game)
                return game.check(self._process.choose(game, math.inf), listed=True)
            except DiceboxError:
                self._process.stop()
                raise


def _in_a_thread(bot: Bot, game: Game) -> Move:
    """The bot's move, from a thread that a listener can stop and that holds up no exit."""
    answer: Future[Move] = Future()

    def think() -> None:
        try:
            answer.set_result(ask(bot, game))
        except IllegalMove as error:
            answer.set_exception(error)
        except BaseException as error:
            answer.set_exception(BotFailure(Message("it raised {error}", error=in_one_line(error))))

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
    return answer.result()
