"""An archive of the data folder, taken while games go on."""

import io
import sqlite3
import tarfile
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import IO

from dicebox.core.errors import SaveError
from dicebox.tables.folders import DataFolder

MOST_READINGS = 200
WORKING_FILES = (".lock", ".dicebox-tmp", "-shm")


def write_backup(data: DataFolder, output: IO[bytes]) -> None:
    """A gzipped tar. The tables come last, so no history holds a game that they have not ended."""
    with tarfile.open(fileobj=output, mode="w:gz", compresslevel=6) as archive:

        def add(path: Path, content: bytes, changed: float | None = None) -> None:
            entry = tarfile.TarInfo(str(path.relative_to(data.path)))
            entry.size, entry.mode, entry.mtime = len(content), 0o600, int(changed or time.time())
            archive.addfile(entry, io.BytesIO(content))

        for path in (data.path / "format.json", data.host_key):
            add(path, path.read_bytes())
        for folder in sorted(data.path.glob("players/*")):
            for path, (content, changed) in _at_one_moment(folder).items():
                add(path, content, changed)
        with tempfile.TemporaryDirectory(dir=data.path, suffix=".dicebox-tmp") as scratch:
            copy = Path(scratch, data.tables.name)
            with (
                closing(sqlite3.connect(data.tables)) as live,
                closing(sqlite3.connect(copy)) as snapshot,
            ):
                live.backup(snapshot)
            copy.chmod(0o600)
            archive.add(copy, copy.name)


def _at_one_moment(folder: Path) -> dict[Path, tuple[bytes, float]]:
    """Two readings that agree show the files as a crash would leave them, and those always open."""
    last = None
    for _ in range(MOST_READINGS):
        before, last = last, None
        with suppress(FileNotFoundError):  # it was replaced or removed as we read
            last = {
                path: (path.read_bytes(), path.stat().st_mtime)
                for path in sorted(folder.rglob("*"))
                if path.is_file() and not path.name.endswith(WORKING_FILES)
            }
            if last == before:
                return last
    raise SaveError("the files of player {player} keep changing: try again", player=folder.name)
