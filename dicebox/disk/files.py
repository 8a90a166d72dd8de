"""Files: where they live, and writing them so that a crash cannot tear one."""

import errno
import os
import secrets
import stat
import sys
import time
from contextlib import suppress
from pathlib import Path

from dicebox.core.errors import DiceboxError, Message, SaveError, quote
from dicebox.core.names import printable

# Windows refuses to replace a file while a virus scanner or another program has it open.
RETRY_PAUSES = (0.01, 0.05, 0.1, 0.2, 0.4) if os.name == "nt" else ()  # seconds

_CAUSES = {
    errno.ENOENT: Message("no such file or folder"),
    errno.EACCES: Message("permission denied"),
    errno.EISDIR: Message("it is a folder"),
    errno.ENOSPC: Message("the disk is full"),
    errno.ETIMEDOUT: Message("another program is using it"),
    errno.EROFS: Message("the disk is read-only"),
}


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise SaveError("expected a file's path, not {value}", value=quote(path))
    try:
        return Path(path).expanduser()
    except RuntimeError:  # a name that only begins like a home folder, such as ~backup.json
        return Path(path)


def home() -> Path:
    """The folder for dicebox's data: `DICEBOX_HOME`, or the platform's usual place."""
    if chosen := os.environ.get("DICEBOX_HOME"):
        return as_path(chosen)
    from platformdirs import user_data_path

    return user_data_path("dicebox", appauthor=False)


def cause_of(error: OSError | ValueError) -> Message | str:
    """Why a file could not be used, without its path."""
    if isinstance(error, DiceboxError):
        return error.message
    if not isinstance(error, OSError):
        return Message("that is not a file name")
    denied = os.name == "nt" and error.errno == errno.EACCES
    if denied and error.filename and Path(error.filename).is_dir():
        return _CAUSES[errno.EISDIR]  # Windows has one error for both
    return _CAUSES.get(error.errno or 0) or error.strerror or type(error).__name__


def sync(descriptor: int) -> None:
    """Have a file on the disk itself. On macOS, `fsync` stops at the drive's cache."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):  # some network disks only know `fsync`
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def write_atomically(path: Path, data: bytes) -> None:
    """Replace the file whole and sync it, or leave it as it was and raise a `SaveError`."""
    try:
        _replace(Path(os.path.realpath(path)), data)
    except (OSError, ValueError) as error:
        raise SaveError(
            "cannot write {path}: {cause}", path=printable(str(path)), cause=cause_of(error)
        ) from error


def _swap(draft: Path, path: Path) -> None:
    for pause in RETRY_PAUSES:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)


def _replace(path: Path, data: bytes) -> None:
    mode = path.stat().st_mode if path.exists() else None
    if mode is not None and not stat.S_ISREG(mode):
        path.write_bytes(data)  # a pipe or a device must not be swapped for a file
        return
    draft = path.with_name(f".{secrets.token_hex(6)}.dicebox-tmp")
    try:
        with draft.open("xb") as file:
            if mode is not None:
                draft.chmod(stat.S_IMODE(mode))
            file.write(data)
            file.flush()
            sync(file.fileno())
        _swap(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()
    with suppress(OSError):  # Windows and some network disks cannot sync a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            sync(folder)
        finally:
            os.close(folder)
