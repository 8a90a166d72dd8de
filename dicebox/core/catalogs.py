"""A package's `.po` files, as one gettext catalog.

The compiled catalog names the sources that it was made from, so a stale one is never used. A wheel
comes with it, and a clone compiles it on first use. The wheel's build runs this file by itself, so
it imports nothing of dicebox.
"""

import io
import os
import struct
from contextlib import suppress
from gettext import GNUTranslations
from hashlib import sha256
from pathlib import Path


def load_catalog(package: Path, language: str) -> GNUTranslations:
    sources = sorted(_sources(package, f"{language}.po"))
    digest = sha256(b"\0".join(map(Path.read_bytes, sources))).hexdigest()
    path = package / f"{language}.mo"
    with suppress(OSError, ValueError, LookupError, struct.error), path.open("rb") as file:
        catalog = GNUTranslations(file)
        if catalog.info()["x-sources"] == digest:
            return catalog
    compiled = _compile(sources, digest)
    with suppress(OSError):  # where nothing can be written, each run compiles its own
        draft = path.with_suffix(f".{os.urandom(4).hex()}.mo")
        try:
            draft.write_bytes(compiled)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    return GNUTranslations(io.BytesIO(compiled))


def _sources(package: Path, name: str) -> list[Path]:
    found = []
    for folder, folders, files in os.walk(package):
        folders[:] = set(folders) - {"__pycache__"}  # half of the files, and of the time
        if name in files:
            found.append(Path(folder, name))
    return found


def _compile(sources: list[Path], digest: str) -> bytes:
    import polib

    whole = polib.POFile()
    for source in sources:
        part = polib.pofile(str(source), encoding="utf-8")
        whole.extend(part)
        whole.metadata |= part.metadata
    whole.metadata["X-Sources"] = digest
    compiled: bytes = whole.to_binary()  # without the fuzzy and the untranslated
    return compiled
