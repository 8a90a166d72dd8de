"""The time that a person's own bot has for a move."""

import ctypes
import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from numbers import Real
from threading import Event, Lock, Thread, get_ident
from typing import TypeVar

from attrs import Factory, frozen

from dicebox.analysis.bots import Bot, bot_label
from dicebox.core.errors import DiceboxError, SetupError, quote
from dicebox.core.game import Game
from dicebox.core.language import _, current_language, speaking
from dicebox.core.move import Move

T = TypeVar("T")

DEFAULT_SECONDS, MAX_SECONDS = 60.0, 3600
QUIET_SECONDS, QUIET_MOVES = 5.0, 20_000  # a longer move is told, and so is a longer game


def check_seconds(seconds: float) -> float:
    if isinstance(seconds, bool) or not isinstance(seconds, Real) or not 0 < seconds <= MAX_SECONDS:
        raise SetupError(
            "the time for a move must be above 0 and at most {most} seconds, not {value}",
            most=MAX_SECONDS,
            value=quote(seconds),
        )
    return float(seconds)


@frozen
class TimeLimit:
    """It carries the caller's language, for the words of a worker in another process."""

    seconds: float
    language: str = Factory(current_language)

    @contextmanager
    def watching(self) -> Iterator["Watchdog"]:
        watchdog, done = Watchdog(self), Event()
        Thread(target=watchdog.watch, args=(done,), daemon=True).start()
        try:
            yield watchdog
        finally:
            done.set()


class _Overdue(BaseException):
    """No `Exception`, which a bot's loop might catch."""


class Watchdog:
    """Times bots in the thread that made it, where they keep their state and a debugger works."""

    def __init__(self, limit: TimeLimit) -> None:
        self._limit, self._thread, self._lock = limit, get_ident(), Lock()
        self._call: tuple[str, float] | None = None  # who is thinking, and since when
        self._told = False

    def timed(self, bot: str | Bot) -> str | Bot:
        if isinstance(bot, str):
            return bot

        def choose(game: Game) -> Move | str:
            if len(game.history) > QUIET_MOVES:
                self._tell(choose.__name__)
            return self.run(choose.__name__, lambda: bot(game))

        choose.__name__ = bot_label(bot)
        return choose

    def run(self, name: str, work: Callable[[], T]) -> T:
        try:
            try:
                self._call = name, time.monotonic()
                return work()
            finally:
                with self._lock:  # so that no late interruption lands outside
                    self._call = None
        except _Overdue as stop:
            raise DiceboxError(
                "the bot {name} was stopped after {seconds} s without an answer: mend it, or allow"
                " more seconds",
                name=quote(name),
                seconds=f"{self._limit.seconds:g}",
            ).with_traceback(stop.__traceback__) from None

    def watch(self, done: Event) -> None:
        seconds = self._limit.seconds
        while not done.wait(min(1.0, seconds)):
            with self._lock:
                if self._call is None:
                    continue
                name, waited = self._call[0], time.monotonic() - self._call[1]
                if waited > seconds:  # the only way to interrupt any thread, on any system
                    thread, stop = ctypes.c_ulong(self._thread), ctypes.py_object(_Overdue)
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, stop)
            if waited > QUIET_SECONDS:
                self._tell(name)

    def _tell(self, name: str) -> None:
        if not self._told:
            self._told = True
            with speaking(self._limit.language):
                words = _("Still waiting for the bot {name} (ctrl+c stops).", name=quote(name))
            logging.getLogger(__name__).warning(words)
