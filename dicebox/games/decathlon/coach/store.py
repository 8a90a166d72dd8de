"""The files of solved tables that ship with the package: plain arrays, checked before use."""

import hashlib
import io
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from dicebox.disk.files import write_atomically
from dicebox.games.decathlon.rules.events import EVENTS
from dicebox_kernels.decathlon.arrays import Floats

FOLDER = Path(__file__).parent
SOLO = FOLDER / "solo.npz"
CURVES = {"points": FOLDER / "duels.npz", "medals": FOLDER / "championships.npz"}  # by scoring
VERSION = 1  # of the tables' meaning


def fingerprint() -> bytes:
    """It changes with any number of any event."""
    events = [(key, shape, getattr(shape, "attempts", None)) for key, shape in EVENTS.items()]
    return hashlib.sha256(repr((VERSION, events)).encode()).hexdigest().encode()


def write(path: Path, tables: Mapping[str, Floats]) -> None:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.comment = fingerprint()
        for name, table in sorted(tables.items()):
            data = io.BytesIO()
            np.save(data, table)
            archive.writestr(zipfile.ZipInfo(f"{name}.npy"), data.getvalue(), zipfile.ZIP_DEFLATED)
    write_atomically(path, packed.getvalue())


def read(path: Path, name: str) -> Floats | None:
    """A table, or `None` if it is missing, stale or fails the archive's checksum."""
    try:
        with zipfile.ZipFile(path) as archive:
            member = archive.getinfo(f"{name}.npy")
            if archive.comment != fingerprint() or member.compress_type != zipfile.ZIP_DEFLATED:
                return None
            table: Floats = np.load(io.BytesIO(archive.read(member)), allow_pickle=False)
    except (OSError, EOFError, KeyError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error):
        return None
    return table
