"""Who goes first when the processors are busy: the referee, then players, then background work."""

import os
from contextlib import suppress
from pathlib import Path

PLAYER_NICENESS = 5
BACKGROUND_NICENESS = 15


def lower_priority(niceness: int) -> None:
    """Lower the priority of this process, which must lead a session of its own."""
    with suppress(OSError):  # it is lower already
        os.setpriority(os.PRIO_PROCESS, 0, niceness)
    # Linux may share the processors among sessions first, whatever their processes' niceness.
    with suppress(OSError):
        Path("/proc/self/autogroup").write_text(str(niceness))
