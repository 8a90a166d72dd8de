"""The files of solved tables that ship with the package: plain arrays, checked before use."""

import io
from collections.abc import Mapping
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

import numpy as np

from dicebox.disk import cache
from dicebox.disk.files import write_atomically
from dicebox.games.decathlon.rules.events import EVENTS
from dicebox_kernels.decathlon.arrays import Floats

FOLDER = Path(__file__).parent
SOLO = FOLDER / "solo.table"
CURVES = {"points": FOLDER / "duels.table", "medals": FOLDER / "championships.table"}  # by scoring
VERSION = 1  # of the tables' meaning

_reader = lru_cache(4)(cache.reader)  # an index of a thousand curves is slow to read


def fingerprint() -> bytes:
    """It changes with any number of any event."""
    events = [(key, shape, getattr(shape, "attempts", None)) for key, shape in EVENTS.items()]
    return sha256(repr((VERSION, events)).encode()).digest()


def write(path: Path, tables: Mapping[str, Floats]) -> None:
    contents = {name: io.BytesIO() for name in sorted(tables)}
    for name, content in contents.items():
        np.save(content, tables[name])
    named = {name: content.getvalue() for name, content in contents.items()}
    write_atomically(path, cache.seal(fingerprint(), named))


def read(path: Path, name: str) -> Floats | None:
    """A table, or `None` if it is missing, stale or damaged."""
    content = _reader(path, fingerprint())(name)
    return None if content is None else np.load(io.BytesIO(content), allow_pickle=False)
