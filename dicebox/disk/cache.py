"""Solved tables on disk. A file that is damaged, or was made for anything else, reads as absent."""

import struct
import zlib
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from dicebox.core.errors import SaveError
from dicebox.disk.files import home, write_atomically

MAX_CACHE_BYTES = 64 * 2**20
SUFFIX = ".table"
_SEAL_BYTES = sha256().digest_size
_COUNT = struct.Struct(">I")
_ENTRY = struct.Struct(">8sIII")  # a name's hash; its table's offset, sealed size and size


def seal(fingerprint: bytes, content: bytes) -> bytes:
    """A file's bytes: a checksum of the content and of what it was made for, then the content."""
    packed = zlib.compress(content)
    return sha256(fingerprint + packed).digest() + packed


def read_sealed(path: Path, fingerprint: bytes, size: int) -> bytes | None:
    """The content, if the file is whole, was made for this fingerprint and holds `size` bytes."""
    with suppress(OSError):
        if path.is_file() and path.stat().st_size <= 2 * size + 1000:
            return _unseal(path.read_bytes(), fingerprint, size)
    return None


def _unseal(sealed: bytes, fingerprint: bytes, size: int) -> bytes | None:
    packed = sealed[_SEAL_BYTES:]
    with suppress(zlib.error):
        if sha256(fingerprint + packed).digest() == sealed[:_SEAL_BYTES]:
            content = zlib.decompressobj().decompress(packed, size + 1)
            return content if len(content) == size else None
    return None


def seal_all(fingerprint: bytes, contents: Mapping[str, bytes]) -> bytes:
    """A file of named tables, which are read one at a time: an index, then each table sealed.

    A seal covers its table's name, so a damaged index can lead to no wrong table.
    """
    index, tables = [_COUNT.pack(len(contents))], []
    offset = _COUNT.size + _ENTRY.size * len(contents)
    for name, content in contents.items():
        tables.append(seal(fingerprint + name.encode(), content))
        index.append(_ENTRY.pack(_name_hash(name), offset, len(tables[-1]), len(content)))
        offset += len(tables[-1])
    return b"".join(index + tables)


def read_one(path: Path, fingerprint: bytes, name: str) -> bytes | None:
    """One table of a file that `seal_all` made."""
    with suppress(OSError, ValueError, struct.error), path.open("rb") as file:
        most = path.stat().st_size
        (count,) = _COUNT.unpack(file.read(_COUNT.size))
        index = file.read(min(most, count * _ENTRY.size))
        _hash, offset, sealed_size, size = _ENTRY.unpack_from(index, index.index(_name_hash(name)))
        file.seek(offset)
        return _unseal(file.read(min(most, sealed_size)), fingerprint + name.encode(), size)
    return None


def _name_hash(name: str) -> bytes:
    return sha256(name.encode()).digest()[:8]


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
