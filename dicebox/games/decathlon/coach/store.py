"""Solved tables, in the package's files and in the cache: plain arrays, checked before use."""

import io
from collections.abc import Mapping
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

import numpy as np
from attrs import astuple

from dicebox.core.work import checkpoint
from dicebox.disk import cache
from dicebox.disk.files import write_atomically
from dicebox.games.decathlon.coach.sizes import Shapes
from dicebox.games.decathlon.rules.events import EVENTS, HONOURS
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


def mark(name: str, events: Shapes) -> bytes:
    """What a table in the cache was made for: every number of these events, and no key or title."""
    numbers = [(type(shape).__name__, astuple(shape)) for shape in events]
    return sha256(repr((VERSION, name, numbers, HONOURS)).encode()).digest()


def write(path: Path, tables: Mapping[str, Floats]) -> None:
    named = {name: _bytes(tables[name]) for name in sorted(tables)}
    write_atomically(path, cache.seal(fingerprint(), named))


def read(path: Path, name: str) -> Floats | None:
    """A table, or `None` if it is missing, stale or damaged."""
    return _array(_reader(path, fingerprint())(name))


def keep(made_for: bytes, table: Floats) -> None:
    if cache.keep(made_for, _bytes(table)):
        checkpoint()


def fetch(made_for: bytes) -> Floats | None:
    return _array(cache.fetch(made_for))


def _bytes(table: Floats) -> bytes:
    np.save(content := io.BytesIO(), table)
    return content.getvalue()


def _array(content: bytes | None) -> Floats | None:
    return None if content is None else np.load(io.BytesIO(content), allow_pickle=False)
