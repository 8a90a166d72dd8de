"""Solved tables on disk. A file that is damaged, or was made for anything else, reads as absent."""

import zlib
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from dicebox.core.errors import SaveError
from dicebox.disk.files import home, write_atomically

MAX_CACHE_BYTES = 64 * 2**20
SUFFIX = ".table"
_SEAL_BYTES = sha256().digest_size


def seal(fingerprint: bytes, content: bytes) -> bytes:
    """A file's bytes: a checksum of the content and of what it was made for, then the content."""
    packed = zlib.compress(content)
    return sha256(fingerprint + packed).digest() + packed


def read_sealed(path: Path, fingerprint: bytes, size: int) -> bytes | None:
    """The content, if the file is whole, was made for this fingerprint and holds `size` bytes."""
    with suppress(OSError, zlib.error):
        if path.is_file() and path.stat().st_size <= 2 * size + 1000:
            sealed = path.read_bytes()
            packed = sealed[_SEAL_BYTES:]
            if sha256(fingerprint + packed).digest() == sealed[:_SEAL_BYTES]:
                content = zlib.decompressobj().decompress(packed, size + 1)
                return content if len(content) == size else None
    return None


def fetch(fingerprint: bytes, size: int) -> bytes | None:
    path = _path(fingerprint)
    content = read_sealed(path, fingerprint, size)
    if content is not None:
        with suppress(OSError):
            path.touch()  # the least recently used go first
    return content


def keep(fingerprint: bytes, content: bytes) -> None:
    """Store the content if the disk allows, and trim the cache to its limit."""
    path = _path(fingerprint)
    with suppress(OSError, SaveError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, seal(fingerprint, content))
        files = {file: file.stat() for file in path.parent.glob(f"*{SUFFIX}")}
        used = 0
        for file in sorted(files, key=lambda file: -files[file].st_mtime_ns):
            used += files[file].st_size
            if used > MAX_CACHE_BYTES:
                file.unlink()


def _path(fingerprint: bytes) -> Path:
    return home() / "cache" / f"{fingerprint.hex()[:32]}{SUFFIX}"
