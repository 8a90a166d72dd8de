"""The one place that takes locks. On a disk with none, `locked` goes without."""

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


def has_locks(probe: Path) -> bool:
    """Whether the disk that holds the lock file `probe` gives the kind that SQLite takes."""
    if sys.platform != "win32":
        import fcntl

        try:
            with probe.open("ab") as file:
                fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            return error.errno not in (errno.ENOLCK, errno.ENOSYS, errno.ENOTSUP, errno.EINVAL)
    return True


def _is_taken(path: Path, held: ExitStack) -> bool:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        held.enter_context(strictly_locked(path))
    except (BlockingIOError, TimeoutError):
        return True
    except (OSError, ImportError, NotImplementedError):
        pass  # a folder that cannot be written says so at the first write
    return False


@contextmanager
def strictly_locked(path: Path, *, wait: bool = False) -> Iterator[None]:
    """Hold a lock or raise an `OSError`, for those who must not go without."""
    if sys.platform == "win32":
        from filelock import FileLock

        with FileLock(path, -1 if wait else 0, thread_local=False):
            yield
    else:  # the lock that filelock takes, without an import that the first frame would wait for
        import fcntl

        descriptor = os.open(path, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o666)
        with os.fdopen(descriptor, "rb", buffering=0) as file:
            fcntl.flock(file, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
            try:
                yield
            finally:
                fcntl.flock(file, fcntl.LOCK_UN)  # a forked child may still have the file open
