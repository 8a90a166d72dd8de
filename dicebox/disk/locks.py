"""Keeping other processes out of a file. On a disk with no locks, they go without."""

import errno
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

POLL_SECONDS = 0.02


@contextmanager
def locked(
    path: Path, seconds: float, meanwhile: Callable[[], object] = lambda: None
) -> Iterator[None]:
    """Hold the lock file `path`, or raise `TimeoutError`. `meanwhile` may raise to stop waiting."""
    deadline = time.monotonic() + seconds
    with ExitStack() as held:
        while _is_taken(path, held):
            if time.monotonic() >= deadline:
                raise TimeoutError(errno.ETIMEDOUT, os.strerror(errno.ETIMEDOUT))
            meanwhile()
            time.sleep(POLL_SECONDS)
        yield


def _is_taken(path: Path, held: ExitStack) -> bool:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        held.enter_context(_lock(path))
    except (BlockingIOError, TimeoutError):
        return True
    except (OSError, ImportError, NotImplementedError):
        pass  # a folder that cannot be written says so at the first write
    return False


@contextmanager
def _lock(path: Path) -> Iterator[None]:
    if sys.platform == "win32":
        from filelock import FileLock

        with FileLock(path, 0, thread_local=False):
            yield
    else:  # the lock that filelock takes, without an import that the first frame would wait for
        import fcntl

        descriptor = os.open(path, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o666)
        with os.fdopen(descriptor, "rb", buffering=0) as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            try:
                yield
            finally:
                fcntl.flock(file, fcntl.LOCK_UN)  # a forked child may still have the file open
