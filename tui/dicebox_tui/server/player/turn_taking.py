"""Players' processes take turns at the work that nobody is waiting for.

A new event makes every screen work out the chances to win afresh. All at once, that would take
the processors from the moves being drawn.
"""

import fcntl
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Timer
from typing import TypeVar

from dicebox import DiceboxError
from dicebox.core.work import announce
from dicebox_tui.ui.background import BackgroundWork, Stopped
from dicebox_tui.ui.base_app import BaseApp

T = TypeVar("T")

TURN_SECONDS = 0.5  # after which long work carries on, and lets the next begin
LONGEST_WAIT_SECONDS = 10
POLL_SECONDS = 0.03


@contextmanager
def turn(path: Path) -> Iterator[None]:
    with path.open("rb") as file:
        deadline = time.monotonic() + LONGEST_WAIT_SECONDS
        while time.monotonic() < deadline:
            with suppress(BlockingIOError):
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            announce()
            time.sleep(POLL_SECONDS)
        timer = Timer(TURN_SECONDS, file.close)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()


class TurnTakingWork(BackgroundWork):
    def __init__(self, app: BaseApp, lock: Path) -> None:
        super().__init__(app, app.redraw, app.before_next_key)
        self._lock = lock

    def start(
        self,
        topic: str,
        work: Callable[[], T],
        done: Callable[[T], object],
        failed: Callable[[DiceboxError | Stopped], object],
        *,
        awaited: bool = False,
    ) -> None:
        in_turn = turn(self._lock)(work) if topic.startswith("chances") else work
        super().start(topic, in_turn, done, failed, awaited=awaited)
