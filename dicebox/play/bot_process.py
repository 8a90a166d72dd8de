"""A bot in a process of its own, which can be stopped when it takes too long.

The process is a fresh Python on every system, and is sent the bot itself, so a script needs no
`__main__` guard and a lambda or a notebook's function will do. It is no sandbox.
"""

import json
import os
import pickle
import random
import signal
import subprocess
import sys
import time
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Any

from dicebox.analysis.blame import in_one_line
from dicebox.analysis.bots import Bot, decoy
from dicebox.analysis.own_bots import NoSuchModule, load_bot
from dicebox.core.errors import DiceboxError, IllegalMove, Message, SetupError, quote
from dicebox.core.game import Game
from dicebox.core.move import MAX_MOVE_LENGTH, Move
from dicebox.core.work import announce
from dicebox.spec.registry import KINDS

LOADING_SECONDS = 30.0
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
    """

    def __init__(self, bot: str | Bot, label: str, *, prints: bool = False) -> None:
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
        self._prints = prints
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
        self._send(self._pickled)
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
    pickled, pid = pickle.load(sys.stdin.buffer), os.getpid()
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", buffering=1)
    nowhere = os.open(os.devnull, os.O_RDWR)  # a bot may print, or wait for input
    os.dup2(nowhere, 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr  # which can print any character
    if sys.platform != "win32":  # a copy that held the pipe open would hide this process's end
        os.register_at_fork(after_in_child=lambda: os.dup2(nowhere, outgoing.fileno()))
    requests: SimpleQueue[Any] = SimpleQueue()
    Thread(target=_receive, args=(incoming, requests), daemon=True).start()

    def reply(**fields: str) -> None:
        if os.getpid() != pid:  # the bot forked, and both copies came back
            os._exit(0)
        print(json.dumps(fields), file=outgoing)

    for spec in KINDS.values():  # a bot that asks the coach should not load it on the clock
        if spec.coach:
            spec.coach()
    _seed_generators("loading")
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
            _seed_generators(game.seed)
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


def _receive(stream: IO[bytes], requests: "SimpleQueue[Any]") -> None:
    try:
        while True:
            requests.put(pickle.load(stream))
    finally:
        _end_group(os.getpid())  # dicebox has gone, and a bot that loops must not outlive it
        os._exit(1)


def _seed_generators(seed: str) -> None:
    import numpy as np

    random.seed(seed)
    np.random.seed(random.getrandbits(32))
