"""Games saved under a name."""

import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from urllib.parse import unquote

from attrs import frozen

from dicebox import Game, SaveError, Session, dumps, loads
from dicebox.core.errors import Message
from dicebox.core.names import clean_text, printable
from dicebox.saves.disk import as_path
from dicebox.saves.files import as_session
from dicebox_tui.storage.folder import Folder

SAVES_FOLDER = "saves"
MAX_NAME_LENGTH = 60
MAX_LISTED = 200

# What some file system would refuse, hide, or take for a device or another folder.
_UNSAFE = re.compile(r'[%<>:"/\\|?*]|^\.|^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)).', re.I)


@frozen
class Entry:
    path: Path
    name: str
    saved: datetime
    content: Session | SaveError


class SaveStore:
    def __init__(self, folder: Folder) -> None:
        self.folder = folder

    def path_for(self, name: str) -> Path:
        """Where a name saves. Where paths are allowed, one that ends in `.json` is a path."""
        if self.folder.allows_paths and name.strip().lower().endswith(".json"):
            return self.typed_path(name)
        cleaned = clean_text(Message("a name"), name, MAX_NAME_LENGTH)
        stem = _UNSAFE.sub(lambda found: f"%{ord(found[0]):02X}", cleaned)
        return self.folder.path / SAVES_FOLDER / f"{stem}.json"

    def typed_path(self, text: str) -> Path:
        unquoted = text.strip().strip("'\"")  # a file dropped on a terminal comes in quotes
        return as_path(unquoted).absolute()

    def holds(self, path: Path) -> bool:
        with suppress(OSError, ValueError):
            return path.exists()
        return False

    def save(self, game: Game, path: Path) -> None:
        self.folder.write(path, dumps(game).encode())

    def load(self, path: Path) -> Session:
        return as_session(self.folder.read(path, loads))

    def entries(self) -> list[Entry]:
        """The latest saves, newest first."""
        found = []
        for path in (self.folder.path / SAVES_FOLDER).glob("*.json"):
            with suppress(OSError):
                if path.is_file():
                    found.append((path.stat().st_mtime, path))
        return [self._entry(path, time) for time, path in sorted(found, reverse=True)[:MAX_LISTED]]

    def _entry(self, path: Path, time: float) -> Entry:
        content: Session | SaveError
        try:
            content = self.load(path)
        except SaveError as error:
            content = error
        return Entry(path, printable(unquote(path.stem)), datetime.fromtimestamp(time), content)
