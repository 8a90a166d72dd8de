"""Players' processes take turns at the work that nobody is waiting for.

A new event makes every screen work out the chances to win afresh. All at once, that would take
the processors from the moves being drawn.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from threading import Timer
from typing import TypeVar

from dicebox import DiceboxError
from dicebox.core.work import announce
from dicebox.disk.locks import locked
from dicebox_tui.ui.background import BackgroundWork, Stopped
from dicebox_tui.ui.base_app import BaseApp

T = TypeVar("T")

TURN_SECONDS = 0.5  # after which long work carries on, and lets the next begin
LONGEST_WAIT_SECONDS = 10


@contextmanager
def turn(path: Path) -> Iterator[None]:
    with ExitStack() as held:
        with suppress(TimeoutError):
            held.enter_context(locked(path, LONGEST_WAIT_SECONDS, announce))
        timer = Timer(TURN_SECONDS, held.close)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()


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
        saying: str = "",
    ) -> None:
        in_turn = turn(self._lock)(work) if topic.startswith("chances") else work
        super().start(topic, in_turn, done, failed, awaited=awaited, saying=saying)
