"""Solved tables on disk. A file that is damaged, or was made for anything else, reads as absent."""

import io
import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from dicebox.core.errors import SaveError
from dicebox.disk.files import home, write_atomically
from dicebox.disk.locks import locked

MAX_CACHE_BYTES = 64 * 2**20
MAX_CACHE_FILES = 2000  # each is looked at when one is added
SUFFIX = ".table"
SOLE = "table"  # its name in a file that holds only one


def seal(fingerprint: bytes, tables: Mapping[str, bytes]) -> bytes:
    """A zip file of named tables, whose comment says what they were made for."""
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        archive.comment = fingerprint.hex().encode()
        for name, content in tables.items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)  # undated, so always the same
    return file.getvalue()


def reader(path: Path, fingerprint: bytes) -> Callable[[str], bytes | None]:
    """What gives a file's tables by name. It holds no file open, so a process may fork."""
    archive = None
    with suppress(Exception):  # damage makes `zipfile` raise errors of many unrelated kinds
        archive = ZipFile(io.BytesIO(path.read_bytes())) if path.is_file() else None

    def read(name: str) -> bytes | None:
        with suppress(Exception):
            if archive and archive.comment == fingerprint.hex().encode():
                return archive.read(name)
        return None

    return read


def fetch(fingerprint: bytes) -> bytes | None:
    path = _path(fingerprint)
    content = reader(path, fingerprint)(SOLE)
    if content is not None:
        with suppress(OSError):
            path.touch()  # the least recently used go first
    return content


def keep(fingerprint: bytes, content: bytes) -> bool:
    """Store the content, trim the cache to its limit, and say whether the disk allowed it."""
    path = _path(fingerprint)
    with suppress(OSError, SaveError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, seal(fingerprint, {SOLE: content}))
        files = {file: file.stat() for file in path.parent.glob(f"*{SUFFIX}")}
        used = 0
        for newer, file in enumerate(sorted(files, key=lambda file: -files[file].st_mtime_ns)):
            used += files[file].st_size
            if used > MAX_CACHE_BYTES or newer >= MAX_CACHE_FILES:
                file.unlink()
        return True
    return False


@contextmanager
def sole_solver(fingerprint: bytes, meanwhile: Callable[[], object]) -> Iterator[None]:
    """Wait while another process solves this table. Where no lock can be had, go ahead."""
    path = _path(fingerprint).with_suffix(".lock")
    with locked(path, math.inf, meanwhile):
        try:
            yield
        finally:
            with suppress(OSError):  # whoever comes later finds the table, and needs no lock
                path.unlink()


def _path(fingerprint: bytes) -> Path:
    return home() / "cache" / f"{fingerprint.hex()[:32]}{SUFFIX}"
