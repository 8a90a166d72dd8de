"""A bot in a process of its own, which can be stopped when it takes too long.

The process is a fresh Python on every system, and is sent the bot itself, so a script needs no
`__main__` guard and a lambda or a notebook's function will do. It is no sandbox.
"""

import json
import os
import pickle
import signal
import subprocess
import sys
import time
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Any

from dicebox.analysis.bots import Bot, decoy
from dicebox.analysis.lots import seed_lots
from dicebox.analysis.own_bots import NoSuchModule, load_bot
from dicebox.core.blame import in_one_line
from dicebox.core.errors import DiceboxError, IllegalMove, Message, SetupError, quote
from dicebox.core.game import Game
from dicebox.core.move import MAX_MOVE_LENGTH, Move
from dicebox.core.work import announce
from dicebox.games.own import door
from dicebox.spec.registry import KINDS

LOADING_SECONDS = 30.0
CAN_FORK = sys.platform == "linux"  # macOS's own libraries may crash in a copy
GLANCE = 0.05  # seconds between two looks at whether the person has stopped a bot
START = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer);"
    f"from {__name__} import serve; serve()"
)


class BotFailure(DiceboxError):
    """The bot gave no move."""


def illegal(error: IllegalMove) -> BotFailure:
    return BotFailure(Message("its move was illegal: {why}", why=error.reason))


def names_code(bot: object) -> bool:
    """Whether this is the name of a person's own bot."""
    return isinstance(bot, str) and (":" in bot or bot.endswith(".py"))


class BotProcess:
    """`bot` is a function, or a name for `load_bot`, which only the process loads.

    What it prints is discarded or, if it `prints`, goes to standard error.
    Say that it `forgets` to make `forget` quick.
    """

    def __init__(
        self, bot: str | Bot, label: str, *, prints: bool = False, forgets: bool = False
    ) -> None:
        import cloudpickle

        if isinstance(bot, str) and bot.endswith(".py"):
            bot += ":choose"
        try:
            self._pickled: bytes = cloudpickle.dumps(bot)
        except Exception as error:
            raise SetupError(
                "the bot {name} cannot go to another process: {cause}",
                name=quote(label),
                cause=in_one_line(error),
            ) from error
        self._prints, self._forks = prints, forgets and CAN_FORK
        self._has_played = False
        self._process: subprocess.Popen[bytes] | None = None
        self._replies: SimpleQueue[dict[str, str] | None] = SimpleQueue()
        self._known = 0  # how many moves of this game the process has been told

    @property
    def running(self) -> bool:
        return self._process is not None

    def start(self) -> None:
        announce()
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", START],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if self._prints else subprocess.DEVNULL,
            env={**os.environ, "PYTHONHASHSEED": "0"},  # the order of a set must repeat too
            start_new_session=True,  # so that the processes that it starts can be ended with it
        )
        self._replies = SimpleQueue()
        Thread(target=_listen, args=(self._process.stdout, self._replies), daemon=True).start()
        self._send(sys.path)
        self._send((self._pickled, self._forks))
        self._await_loading()

    def forget(self) -> None:
        """Load it anew, in a process that has met no game."""
        if self._has_played and self._forks:
            self._send(None)
            with suppress(BotFailure):  # it may have died since its last move
                self._await_loading()
        if self._has_played or not self.running:
            self.stop()
            self.start()

    def _await_loading(self) -> None:
        self._has_played = False
        try:
            reply = self._reply(LOADING_SECONDS)
            if "missing" in reply:
                raise NoSuchModule(Message("cannot find the module {name}", name=reply["missing"]))
        except BotFailure as failure:
            self.stop()
            raise BotFailure(Message("it did not load: {cause}", cause=failure.message)) from None

    def begin(self, game: Game) -> None:
        """Tell it of a new game, under a seed that gives nothing of the dice away."""
        self._send(decoy(game))
        self._has_played = True
        self._known = len(game.history)

    def choose(self, game: Game, seconds: float) -> str:
        """What it answers in this game, which has gone on from the one that it was told of."""
        news = [game.history[index] for index in range(self._known, len(game.history))]
        self._send([(str(record.move), record.dice or None) for record in news])
        self._known = len(game.history)
        if "move" not in (reply := self._reply(seconds)):
            raise IllegalMove("{value} is not a move here", value=reply["value"])
        return reply["move"]

    def stop(self) -> int | None:
        """End the process, and give its exit status."""
        process, self._process = self._process, None
        if process is None or process.stdin is None:
            return None
        _end_group(process.pid)
        process.kill()
        with suppress(OSError):
            process.stdin.close()
        return process.wait()

    def _send(self, request: object) -> None:
        assert self._process and self._process.stdin
        with suppress(OSError):  # it has ended, as the lack of a reply will show
            self._process.stdin.write(pickle.dumps(request))
            self._process.stdin.flush()

    def _reply(self, seconds: float) -> dict[str, str]:
        if (reply := self._heard(seconds)) is None:
            raise BotFailure(Message("its process ended, with status {status}", status=self.stop()))
        if "error" in reply:
            raise BotFailure(Message("it raised {error}", error=reply["error"]))
        return reply

    def _heard(self, seconds: float) -> dict[str, str] | None:
        deadline = time.monotonic() + seconds
        try:
            while (left := deadline - time.monotonic()) > 0:
                with suppress(Empty):
                    return self._replies.get(timeout=min(left, GLANCE))
                announce()
            raise BotFailure(Message("it took more than {seconds} s", seconds=f"{seconds:g}"))
        except BaseException:
            self.stop()  # or its late answer would pass for the next one
            raise


def _end_group(pid: int) -> None:
    """End a bot's process together with those that it started, where the system can."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(pid, signal.SIGKILL)


def _listen(stream: IO[bytes], replies: "SimpleQueue[dict[str, str] | None]") -> None:
    with stream, suppress(ValueError):
        for line in stream:
            replies.put(json.loads(line))
    replies.put(None)


# What follows runs in the bot's process.


def serve() -> None:
    """Load a bot, and then answer each list of moves with the next one."""
    pickled, forks = pickle.load(sys.stdin.buffer)
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", buffering=1)
    nowhere = os.open(os.devnull, os.O_RDWR)  # a bot may print, or wait for input
    os.dup2(nowhere, 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr  # which can print any character
    door.keep_problems()  # the first process has told them
    for spec in KINDS.known.values():  # a bot that asks the coach should not load it on the clock
        spec.coach()
    import numpy.random  # noqa: F401  (once, and not in each copy)

    if forks:
        _go_on_in_copies()
    pid = os.getpid()
    if sys.platform != "win32":  # a copy that held the pipe open would hide this process's end
        os.register_at_fork(after_in_child=lambda: os.dup2(nowhere, outgoing.fileno()))
    requests: SimpleQueue[Any] = SimpleQueue()
    Thread(target=_receive, args=(incoming, requests), daemon=True).start()

    def reply(**fields: str) -> None:
        if os.getpid() != pid:  # the bot forked, and both copies came back
            os._exit(0)
        print(json.dumps(fields), file=outgoing)

    seed_lots("loading")
    try:
        bot = pickle.loads(pickled)
        bot = load_bot(bot) if isinstance(bot, str) else bot
    except NoSuchModule as error:
        return reply(missing=str(error.message.values["name"]))
    except BaseException as error:
        return reply(error=in_one_line(error))
    reply()
    assert callable(bot)
    while True:
        if isinstance(request := requests.get(), Game):
            game = request
            seed_lots(game.seed)
            continue
        for move, dice in request:
            game = game.play(move, dice)
        try:
            answer = bot(decoy(game))
            if isinstance(answer, Move | str):
                reply(move=str(answer)[: MAX_MOVE_LENGTH + 1])
            else:
                reply(value=quote(answer))
        except BaseException as error:
            reply(error=in_one_line(error))


def _go_on_in_copies() -> None:
    """Return in a copy of this process, and in a new one each time that it is told to forget.

    That spares Python's start. No bot is loaded yet, so the copies share nothing of it.
    """
    assert sys.platform == "linux"
    signal.signal(signal.SIGUSR1, signal.SIG_IGN)
    while copy := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(copy, 0)[1])
        if status != -signal.SIGUSR1:  # the bot has died, and this process ends in the same way
            if status < 0:
                os.kill(os.getpid(), -status)
            os._exit(status)
    signal.signal(signal.SIGUSR1, signal.SIG_DFL)


def _receive(stream: IO[bytes], requests: "SimpleQueue[Any]") -> None:
    try:
        while (request := pickle.load(stream)) is not None:
            requests.put(request)
        assert sys.platform == "linux"
        os.killpg(0, signal.SIGUSR1)  # this copy ends, with the processes that the bot started
    finally:
        _end_group(0)  # dicebox has gone, and a bot that loops must not outlive it
        os._exit(1)
